// The best chart for some rules. It is asked for only while its panel is open.

import { call } from "../api.js";
import { byId, headings, html, put } from "../dom.js";
import { failure } from "../felt/retry.js";
import { EXACT_CARDS, labelOf, MOVES } from "../words.js";

const COLUMNS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "A", "none"];

let wanted = null; // the body of POST /odds, as JSON
let charted = null;

export function chartRules({ preset, rules }) {
  wanted = JSON.stringify({ preset, rules });
  load();
}

export const startChart = () => byId("chart").addEventListener("toggle", load);

async function load() {
  if (!byId("chart").open || charted === wanted) return;
  const asked = (charted = wanted);
  put(byId("grid"), html("p", {}, "Working it out…"));
  try {
    const odds = await call("POST", "odds", { body: JSON.parse(asked), aside: true });
    if (charted === asked) showChart(odds);
  } catch (error) {
    if (charted !== asked) return;
    charted = null;
    put(byId("grid"), error.code === "rules_clash"
      ? html("p", {}, "These rules have no chart. See what is marked under Options.")
      : html("p", {}, failure(error, load)));
  }
}

function edge({ ev, exact }) {
  const size = `${exact ? "" : "about "}${Math.abs(100 * ev).toFixed(3)}%`;
  return ev > 0
    ? `Under best play you are ahead: on average you win ${size} of your bet.`
    : `Under best play the house edge is ${size}: on average you lose that much of your bet.`;
}

function showChart(odds) {
  put(byId("grid"),
    html("p", {}, edge(odds)),
    chartLegend(odds.chart),
    chartTable(odds.chart, chartCell),
    odds.rules.deal === "standard" && html("small", {}, "Columns are the dealer's card. A small letter is the move if the first is not open. "),
    odds.rules.decks !== null && html("small", {}, `The chart is for a full shoe. ${EXACT_CARDS}`));
}

// `cellOf` is given a cell's moves, its row and its column.
export function chartTable(chart, cellOf) {
  const columns = COLUMNS.filter((column) => Object.values(chart).some((cells) => column in cells));
  const rows = Object.entries(chart).map(([row, cells]) =>
    html("tr", {}, html("th", { scope: "row" }, row), columns.map((column) => (cells[column] ? cellOf(cells[column], row, column) : html("td", {})))));
  return html("table", { class: columns.length === 1 && "narrow" },
    headings(["Hand", ...columns.map((column) => (column === "none" ? "Move" : column))]),
    html("tbody", {}, rows));
}

export function chartLegend(chart, otherMoves) {
  const used = new Set([...Object.values(chart).flatMap(Object.values).map(([first]) => first), ...(otherMoves ?? [])]);
  return html("p", { class: "legend" }, [...used].map((move) =>
    html("span", {}, html("span", { "data-move": move }, MOVES[move].letter), ` ${labelOf(move)}`)));
}

// Printed charts keep Ph for "split only if you may double afterwards", so a split is plain P.
export function lettersOf(moves) {
  const [first, ...others] = moves.slice(0, moves.indexOf("split") + 1 || undefined).map((move) => MOVES[move].letter);
  return first + others.join("").toLowerCase();
}

export function chartCell(moves) {
  const words = moves.map(labelOf).join(", or else ");
  return html("td", { "data-move": moves[0], title: words, "aria-label": words }, lettersOf(moves));
}
