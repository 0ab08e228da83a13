// The review of a game, and the best chart.

import { byId, html } from "./dom.js";
import { totalOf, wordsFor } from "./words.js";

const COLUMNS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "A", "none"];

const label = (move) => wordsFor(move).label;
const heads = (names) => html("thead", {}, html("tr", {}, names.map((name) => html("th", { scope: "col" }, name))));

export function showReview(review) {
  byId("review").hidden = !review?.decisions.length;
  if (!review) return;
  const rows = review.decisions.map((decision) =>
    html("tr", { class: decision.cost > 0 && "mistake" },
      [totalOf(decision), label(decision.move), label(decision.best), decision.cost ? decision.cost.toFixed(3) : "none"]
        .map((text) => html("td", {}, text))));
  const verdict = review.regret
    ? `Whatever the cards did, these moves gave up ${review.regret.toFixed(3)} of a bet on average.`
    : "Every move was the best one.";
  byId("decisions").replaceChildren(
    html("table", {}, heads(["Total", "Your move", "Best", "Cost"]), html("tbody", {}, rows)),
    html("p", {}, verdict));
}

export function showChart({ chart, ev, exact }) {
  const columns = COLUMNS.filter((column) => Object.values(chart).some((cells) => column in cells));
  const rows = Object.entries(chart).map(([row, cells]) =>
    html("tr", {}, html("th", { scope: "row" }, row), columns.map((column) => cell(cells[column]))));
  const used = new Set(Object.values(chart).flatMap(Object.values).map(([first]) => first));
  byId("grid").replaceChildren(
    html("p", {}, `Under best play the house edge is ${exact ? "" : "about "}${(-100 * ev).toFixed(3)}%.`),
    html("p", {}, [...used].flatMap((move) =>
      [html("span", { "data-move": move }, wordsFor(move).letter), `\u00a0${label(move).replaceAll(" ", "\u00a0")} `])),
    html("table", { class: columns.length === 1 && "narrow" },
      heads(["Hand", ...columns.map((column) => (column === "none" ? "Move" : column))]),
      html("tbody", {}, rows)),
    columns.length > 1
      ? html("small", {}, "Columns are the dealer's card. A small letter is the move if the first is not open.")
      : "");
}

function cell(moves) {
  if (!moves) return html("td", {});
  const words = moves.map(label).join(", or else ");
  // Printed charts keep Ph for "split only if you may double afterwards", so a split is plain P.
  const [first, ...others] = moves.slice(0, moves.indexOf("split") + 1 || undefined).map((move) => wordsFor(move).letter);
  return html("td", { "data-move": moves[0], title: words, "aria-label": words }, first + others.join("").toLowerCase());
}

export const showChartNote = (text) => byId("grid").replaceChildren(html("p", {}, text));
