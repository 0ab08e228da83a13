// Every seat: its box, and a plate with the player's name and chips.

import { byId, html, put } from "../dom.js";
import { badge, showHands } from "../felt/hands.js";
import { figure, nameOf, signed } from "../words.js";
import { boxOf, myPlayer } from "./seat.js";

const places = () => [...byId("cloth").querySelectorAll(".seat")];

function addPlace(number) {
  const place = html("div", { class: "seat", role: "group", "data-seat": number },
    html("div", { class: "hands" }), html("div", { class: "plate" }), html("div", { class: "state" }));
  byId("cloth").append(place);
}

export function showSeats({ scene }) {
  const { table, round, phase } = scene;
  const me = myPlayer(table);
  while (places().length < table.seats) addPlace(places().length + 1);
  places().forEach((place, index) => {
    const player = table.players.find(({ seat }) => seat === index + 1);
    const mine = player === me;
    const box = boxOf(round, player?.number);
    const onTurn = phase === "current" && table.turn === index + 1;
    place.classList.toggle("mine", mine);
    place.classList.toggle("empty", !player);
    place.classList.toggle("away", Boolean(player?.sitting_out || player?.left));
    place.setAttribute("aria-current", onTurn);
    place.setAttribute("aria-label", `Seat ${index + 1}${mine ? ", yours" : ""}${onTurn ? ", on turn" : ""}`);
    const [hands, plate, state] = place.children;
    showHands(hands, round?.number, box ?? { hands: [], insurance: null }, table.rules, { bet: box?.bet });
    put(plate, player ? nameAndChips(player, mine) : "Free seat");
    put(state, player && stateOf(player, box, phase));
  });
  arrange(table.players, me);
}

// Free seats invite a watcher. To a player they would only push their own box into a corner.
function arrange(players, me) {
  const others = players.filter((player) => player !== me).length;
  for (const place of places()) place.hidden = others < players.length && place.classList.contains("empty");
  const shown = places().filter((place) => !place.hidden);
  // How far up the table's curve a seat lies, from 0 in the middle to 1 at the ends of a full table.
  shown.forEach((place, index) => place.style.setProperty("--rise", ((index - (shown.length - 1) / 2) / 3) ** 2));
  byId("cloth").style.setProperty("--seats", shown.length);
  byId("cloth").dataset.others = others;
}

function nameAndChips(player, mine) {
  return [
    html("span", { class: "name", title: nameOf(player) }, html("bdi", {}, nameOf(player)), mine && " (you)"),
    html("span", { class: "chips" }, figure(player.chips), html("span", { class: "visually-hidden" }, " chips")),
  ];
}

// Every hand's stake and any insurance, in chips.
const atStake = ({ bet, hands, insurance }) => bet * hands.reduce((sum, { stake }) => sum + stake, insurance?.stake ?? 0);

function stateOf(player, box, phase) {
  const stake = (amount, name) => html("span", { class: "stake" }, html("span", { class: "visually-hidden" }, `${name} `), figure(amount));
  if (player.left) return "left";
  if (box && !box.result) return stake(atStake(box), "bet");
  if (player.bet !== null && phase !== "behind") return stake(player.bet, "next bet");
  if (box) return badge(box.net_chips ? signed(box.net_chips) : "tie", box.net_chips);
  if (player.timed_out) return "timed out";
  return player.sitting_out ? "sits out" : "";
}
