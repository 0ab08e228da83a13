// The latest settled round, kept beside the felt while the next is played.

import { byId, headings, html, put, write } from "../dom.js";
import { dealersResult, OUTCOMES } from "../felt/results.js";
import { showReview } from "../panels/review.js";
import { figure, signed } from "../words.js";
import { myBox, nameOf, playerPath } from "./seat.js";

let shown = null;

export function showLastRound({ last_round: round, round: live, rules }) {
  if (!round || round.number === shown) return;
  shown = round.number;
  byId("last-round").hidden = false;
  write("last-round-title", `Round ${round.number}`);
  put(byId("results"),
    html("p", { class: "aside" }, dealersResult(round.dealer, rules)),
    html("table", {}, headings(["Player", "Held", "Bet", "Net"]), html("tbody", {}, round.boxes.map(row))));
  // The service reviews a player's latest round, so one that is over must be asked for at once.
  const box = myBox(round);
  if (box && !myBox(live)) showReview(box.history.length ? { path: playerPath(), title: `Review of round ${round.number}`, rules } : null);
}

const held = ({ total, outcome }) => (["win", "lose", "push"].includes(outcome) ? total : OUTCOMES[outcome]);

const row = (box) =>
  html("tr", {},
    html("td", {}, html("bdi", {}, nameOf(box))),
    html("td", {}, box.hands.map(held).join(", ")),
    html("td", {}, figure(box.bet)),
    html("td", {}, box.net_chips ? signed(box.net_chips) : "tie"));
