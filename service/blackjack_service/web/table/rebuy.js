// More chips: one press for a player who cannot make the smallest bet, and a dialog for any amount.

import { byId, write } from "../dom.js";
import { buttonFor } from "../felt/buttons.js";
import { notice } from "../felt/messages.js";
import { figure, typedNumber } from "../words.js";
import { myPlayer } from "./seat.js";
import { state } from "./state.js";

const largestRebuy = (table) => myPlayer(table)?.max_rebuy ?? 0;

const usualRebuy = (table) => Math.min(largestRebuy(table), table.buy_in);

// Neither depends on the others' play, so both stay while a round goes on without this player.
export function showRebuy({ scene: { table } }) {
  const [me, most] = [myPlayer(table), largestRebuy(table)];
  const isBroke = most > 0 && me.chips < table.min_bet;
  if (!isBroke && document.activeElement === byId("rebuy")) buttonFor("bet").focus({ preventScroll: true });
  byId("rebuy").hidden = !isBroke;
  write("rebuy", `Rebuy ${figure(usualRebuy(table))}`);
  byId("add-chips").hidden = !me;
  byId("add-chips").classList.toggle("closed", !most);
  byId("add-chips").setAttribute("aria-disabled", !most);
  write("top-up-range", figure(most));
  if (!most) byId("top-up").close();
}

export function startRebuy(rebuy) {
  const dialog = byId("top-up");
  byId("rebuy").addEventListener("click", () => rebuy(usualRebuy(state.table)));
  byId("add-chips").addEventListener("click", () => offerTopUp(state.scene.table));
  byId("cancel-top-up").addEventListener("click", () => dialog.close());
  dialog.querySelector("form").addEventListener("submit", (event) => {
    event.preventDefault();
    dialog.close();
    rebuy(typedNumber(byId("top-up-amount").value) ?? usualRebuy(state.table));
  });
}

function offerTopUp(table) {
  if (!largestRebuy(table)) {
    return notice(myPlayer(table).actions.includes("bet")
      ? `This table allows a top-up to ${figure(table.max_buy_in)} chips, and you have no room for more.`
      : "You can add chips when you have no bet on the table.");
  }
  byId("top-up-amount").value = usualRebuy(table);
  byId("top-up").showModal();
  byId("top-up-amount").select();
}
