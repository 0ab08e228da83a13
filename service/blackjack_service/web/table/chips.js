// The chips to bet with. Taps add up to a bet; with none, the Bet button repeats the last one.

import { button, byId, put } from "../dom.js";
import { buttonFor } from "../felt/buttons.js";
import { notice } from "../felt/messages.js";
import { figure } from "../words.js";
import { myBox, myPlayer, seat } from "./seat.js";
import { state, update } from "./state.js";

const DENOMINATIONS = [5, 10, 25, 50, ...[2, 3, 4, 5, 6, 7, 8, 9].flatMap((power) => [10 ** power, 5 * 10 ** power])];
const LARGER_CHIPS = 4;

const short = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

// A player who is in the round waits for its result. The others go on betting while the dealer draws.
export const mayBet = ({ table, scene }) => Boolean(myPlayer(table)?.actions.includes("bet")) && !(scene.phase === "drawing" && myBox(scene.round));

const largestBet = (table) => Math.min(table.max_bet, Math.floor(myPlayer(table).chips));

export const amountToBet = ({ table, tapped }) => Math.max(table.min_bet, Math.min(largestBet(table), tapped || seat.lastBet));

// The smallest bet, then an even spread of the chips up to the largest bet that a full stack can make.
function chipsFor({ min_bet, max_bet, max_buy_in }) {
  const larger = DENOMINATIONS.filter((value) => value > min_bet && value <= Math.min(max_bet, max_buy_in));
  const step = Math.max(1, (larger.length - 1) / (LARGER_CHIPS - 1));
  return [min_bet, ...larger.slice(0, LARGER_CHIPS).map((_, index) => larger[Math.round(index * step)])];
}

export function showChips(state) {
  const isOpen = mayBet(state);
  if (!byId("chips").children.length) {
    put(byId("chips"), chipsFor(state.table).map((value, index) =>
      button(short.format(value), () => tap(value), { class: "chip", "aria-label": `Add ${short.format(value)}`, "aria-keyshortcuts": index + 1 })));
  }
  if (!isOpen && byId("betting").contains(document.activeElement)) buttonFor("bet").focus({ preventScroll: true });
  byId("betting").hidden = !isOpen;
  byId("sit-out").setAttribute("aria-disabled", Boolean(myPlayer(state.table)?.sitting_out));
  const label = buttonFor("bet").querySelector(".label");
  const text = isOpen ? `Bet ${inBrief(amountToBet(state))}` : "Bet";
  label.setAttribute("aria-live", state.tapped ? "polite" : "off");
  if (label.textContent !== text) label.textContent = text;
}

const inBrief = (amount) => (amount < 100_000 ? figure(amount) : short.format(amount));

function tap(value) {
  const most = largestBet(state.table);
  if (state.tapped + value > most) notice(`The most that you can bet is ${figure(most)}.`);
  update({ tapped: Math.min(state.tapped + value, most) });
}

export const startChips = () => byId("clear").addEventListener("click", () => update({ tapped: 0 }));
