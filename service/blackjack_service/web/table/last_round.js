// The latest settled round, kept beside the felt while the next is played.

import { byId, headings, html, putOnce, write } from "../dom.js";
import { dealersResult, isCharlie, outcomeOf } from "../felt/results.js";
import { reviewedRound, showReview } from "../panels/review.js";
import { figure, nameOf, signed } from "../words.js";
import { latestRound } from "./history.js";
import { myBox, playerPath, seat } from "./seat.js";

export function showLastRound({ scene }) {
  const { last_round: round, rules } = scene.table;
  byId("last-round").hidden = !round;
  if (!round) return;
  write("last-round-title", `Round ${round.number}`);
  putOnce(byId("results"), round, () => [
    html("p", { class: "aside" }, dealersResult(round.dealer, rules)),
    html("table", {}, headings(["Player", "Held", "Bet", "Net"]), html("tbody", {}, round.boxes.map(row))),
  ]);
}

// The service reviews a player's latest round. So a review is asked for before their next is dealt, and then stays.
export function showOwnReview(state) {
  const { table, round: onFelt } = state.scene;
  const round = latestRound(state);
  if (!seat.id) showReview(null);
  else if (round && !myBox(table.round)) {
    showReview(myBox(round).history.length ? { path: playerPath(), round: round.number, rules: table.rules, dealer: round.dealer } : null);
  }
  byId("mistakes").hidden = onFelt?.number !== reviewedRound();
}

const held = (hand) => (["win", "lose", "push"].includes(hand.outcome) && !isCharlie(hand) ? hand.total : outcomeOf(hand));

const row = (box) =>
  html("tr", {},
    html("td", {}, html("bdi", {}, nameOf(box))),
    html("td", {}, box.hands.map(held).join(", ")),
    html("td", {}, figure(box.bet)),
    html("td", {}, box.net_chips ? signed(box.net_chips) : "tie"));
