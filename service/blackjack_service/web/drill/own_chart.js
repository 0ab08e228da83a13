// The chart that the player's latest answers make, and what the service says that it costs.

/** @import { Grade } from "blackjack-api" */
/** @import { Progress } from "./progress.js" */
/** @import { Course, State } from "./state.js" */

import { call } from "../api.js";
import { byId, html, putOnce, write } from "../dom.js";
import { failure } from "../felt/retry.js";
import { chartCell, chartLegend, chartTable } from "../panels/chart.js";
import { capitalised, labelOf } from "../words.js";
import { state, update } from "./state.js";
import { cellKey } from "./topics.js";
import { cellInWords, indexInWords, moveInWords, smallFigure } from "./words.js";

/** @typedef {Record<string, Record<string, string[]>>} Chart */

/**
 * The best chart, with each form's latest answer put ahead of the right move if it was wrong.
 * @param {Course} course
 * @param {Progress} progress
 */
function ownChart({ odds, topics }, progress) {
  /** @type {Chart} */
  const chart = structuredClone(odds.chart);
  const mistakes = topics.flatMap(({ key, row, column, form }) => {
    const move = progress[key]?.recent[0];
    return move && form ? [{ row, column, move, open: /** @type {string[]} */ (form.moves) }] : [];
  });
  // A form with more moves open comes later, since its mistake may have to go in front.
  for (const { row, column, move, open } of mistakes.sort((a, b) => a.open.length - b.open.length)) {
    const others = chart[row][column].filter((each) => each !== move);
    const place = Math.max(others.findIndex((each) => open.includes(each)), 0);
    chart[row][column] = [...others.slice(0, place), move, ...others.slice(place)];
  }
  return chart;
}

// Asks for the grade of the player's chart, unless it is the one that was last graded.
export async function regrade() {
  const { course, progress, grading } = state;
  if (!course) return;
  const chart = ownChart(course, progress);
  const asked = { chart: JSON.stringify(chart) };
  if (asked.chart === grading?.chart && !grading.fault) return;
  if (asked.chart === JSON.stringify(course.odds.chart)) return update({ grading: null });
  update({ grading: asked });
  /** @type {Promise<Grade>} */
  const reply = call("POST", "grades", { body: { rules: course.odds.rules, chart }, aside: true });
  const outcome = await reply.then((grade) => ({ grade }), (fault) => ({ fault }));
  if (state.grading === asked) update({ grading: { ...asked, ...outcome } });
}

/** @param {State} state */
export function showOwnChart({ course, progress, grading, count }) {
  const met = new Set(course?.topics.filter(({ key }) => progress[key]).map(cellKey));
  putOnce(byId("cost"), [course?.progressKey, met.size > 0, grading?.chart, Boolean(grading?.grade), Boolean(grading?.fault)], () => course && costInWords(course, met, grading));
  write("coverage", course && met.size ? coverageInWords(course, met) : "");
  byId("start-again").hidden = !course || !Object.keys(progress).length;
  putOnce(byId("own-grid"), [course?.progressKey, met.size, grading?.chart], () => course && grid(course, ownChart(course, progress), met));
  const missed = (count?.topics ?? []).flatMap(({ key, index }) => (index && progress[key]?.recent[0] ? [index] : []));
  putOnce(byId("own-indices"), missed.map(({ play }) => play), () => missed.length > 0 && [
    html("h3", {}, "Indices that you last missed"),
    html("ul", {}, missed.map((index) => html("li", {}, `${capitalised(cellInWords(index.play))}: ${indexInWords(index)}`))),
  ]);
}

/**
 * @param {Course} course
 * @param {Set<string>} met
 * @param {State["grading"]} grading
 */
function costInWords({ odds }, met, grading) {
  if (!grading) return met.size ? "Your latest answers have no mistake." : "It fills in as you answer, and shows what your mistakes cost.";
  if (grading.fault) return ["The cost of your mistakes did not load. ", ...failure(grading.fault, regrade)];
  if (!grading.grade) return "Working out what your mistakes cost…";
  const [worst] = grading.grade.mistakes;
  if (!worst) return "Your mistakes cost next to nothing, since those hands hardly ever come up.";
  const cost = smallFigure(100 * (odds.chart_ev - grading.grade.ev), 2);
  return `Your mistakes cost ${cost}% of each bet. The worst is ${moveInWords(worst, worst.move)}.`;
}

/**
 * @param {Course} course
 * @param {Set<string>} met
 */
function coverageInWords({ cells }, met) {
  /** @param {Course["cells"]} some */
  const frequency = (some) => some.flatMap(({ forms }) => forms).reduce((sum, form) => sum + form.frequency, 0);
  if (met.size === cells.length) return `That covers all ${cells.length} cells, by your latest answer in each.`;
  const share = Math.floor((100 * frequency(cells.filter((cell) => met.has(cellKey(cell))))) / frequency(cells));
  return `That covers ${met.size} of ${cells.length} cells, where ${share}% of decisions are made. The others count as right until they are asked.`;
}

/**
 * @param {Course} course
 * @param {Chart} chart
 * @param {Set<string>} met
 */
function grid({ odds, cells }, chart, met) {
  const formsOf = new Map(cells.map((cell) => [cellKey(cell), cell.forms]));
  const rows = Object.entries(chart).filter(([row]) => cells.some((cell) => cell.row === row));
  /** @type {(moves: string[], row: string, column: string) => HTMLElement} */
  function cell(moves, row, column) {
    const forms = formsOf.get(cellKey({ row, column }));
    if (!forms) return html("td", {});
    if (!met.has(cellKey({ row, column }))) return html("td", { class: "unasked", title: "Not asked yet" });
    const best = odds.chart[row][column];
    if (String(moves) === String(best)) return chartCell(best);
    const alwaysOpen = moves.findIndex((move) => forms.every((form) => move in form.costs));
    const shown = chartCell(moves.slice(0, alwaysOpen + 1 || undefined));
    const words = `You: ${shown.title}. Right: ${best.map(labelOf).join(", or else ")}.`;
    shown.classList.add("missed");
    for (const attribute of ["title", "aria-label"]) shown.setAttribute(attribute, words);
    return shown;
  }
  return [chartTable(Object.fromEntries(rows), cell), chartLegend(chart, []), html("small", {}, "A red, underlined cell shows your wrong move.")];
}
