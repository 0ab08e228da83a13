// The strategy card. It is shown only in print.

/** @import { Index, Rules } from "blackjack-api" */
/** @import { Count, Course, State } from "./state.js" */

import { byId, html, putOnce } from "../dom.js";
import { inBrief } from "../felt/placard.js";
import { chartCell, chartLegend, chartTable, lettersOf } from "../panels/chart.js";
import { choiceOf, whyNoEffect } from "../rules.js";
import { figure, signed } from "../words.js";
import { cellKey, thresholdOf } from "./topics.js";
import { howToCount } from "./words.js";

/** @param {State} state */
export function showCard({ course, count, countFault, countProgress, ruleOptions }) {
  const lacksIndices = countProgress !== null || Boolean(countFault);
  const key = [course?.progressKey, count && { ...count, topics: null, indices: count.indices.map(({ play }) => play) }, ruleOptions !== null, lacksIndices];
  putOnce(byId("card"), key, () => (course
    ? [...card(course, count, ruleOptions), lacksIndices && html("p", {}, html("b", {}, "Your indices were not ready, so this card lacks them."))]
    : html("p", {}, "There is no chart to print yet.")));
}

/**
 * @param {Course} course
 * @param {Count | null} count
 * @param {State["ruleOptions"]} ruleOptions
 */
function card({ odds: { chart, rules } }, count, ruleOptions) {
  const indices = count?.indices ?? [];
  /** @type {(moves: string[], row: string, column: string) => HTMLElement} */
  function cell(moves, row, column) {
    const shown = chartCell(moves);
    shown.append(...indices.filter(({ play }) => cellKey(play) === cellKey({ row, column })).map(indexMark));
    return shown;
  }
  return [
    html("h2", {}, `Blackjack strategy${count ? ` with ${count.name}` : ""}`),
    html("p", {}, rulesInWords(rules, ruleOptions).join(" · ")),
    chartTable(chart, cell),
    chartLegend(chart, indices.flatMap(({ play }) => play.moves)),
    rules.deal === "standard" && html("p", {}, "Columns are the dealer's card. A small letter is the move if the first is not open."),
    count && countInWords(count, rules),
  ];
}

/** @param {Index} index Such as "S≥+2". */
const indexMark = (index) =>
  html("span", { class: "index" }, `${lettersOf(index.play.moves)}${index.play.below === undefined ? "≥" : "<"}${signed(thresholdOf(index))}`);

/**
 * @param {Rules & Record<string, unknown>} rules
 * @param {State["ruleOptions"]} options
 * @returns {string[]}
 */
function rulesInWords(rules, options) {
  if (!options) return inBrief(rules).map(String);
  const inEffect = Object.entries(options).filter(([, option]) => !whyNoEffect(option, rules).length);
  return inEffect.map(([name, option]) => `${option.title}: ${choiceOf(option, rules[name]).label}`);
}

/**
 * @param {Count} count
 * @param {Rules} rules
 */
function countInWords(count, rules) {
  const tags = Object.entries(count.tags).map(([value, tag]) => `${value}: ${signed(tag)}`).join(", ");
  const ramp = Object.entries(count.ramp ?? {}).sort(([a], [b]) => Number(a) - Number(b));
  const bets = ramp.length ? `the bets ${ramp.map(([from, bet]) => `${figure(bet)} from ${signed(Number(from))}`).join(", ")}` : "flat bets";
  return [
    html("p", {}, "A box is an index: S≥+2 is stand from +2 up, and H<0 is hit below 0. If two apply, play the first whose move is open. A total's indices also hold for a pair that is not split."),
    html("p", {}, `${count.name} adds ${tags}. ${howToCount(count, rules.decks ?? 1)} These indices gain most with ${bets}.`),
  ];
}
