// What can be asked. A topic is one form of a chart's cell, or one index. Every move and cost is the service's.

/** @import { Cell, CellForm, ExampleHand, Index } from "blackjack-api" */

import { pickAny, pickByWeight } from "./chance.js";

/**
 * @typedef {object} Question
 * @property {Topic} topic
 * @property {ExampleHand} example
 * @property {string[]} moves
 * @property {string} best
 * @property {Record<string, number>} costs
 * @property {number} [count] Only for an index.
 * @property {{ threshold: number, from?: string, below?: string }} [sides] The moves on either side of it.
 */

/**
 * @typedef {object} Topic
 * @property {string} key Names it in the saved progress.
 * @property {string} row
 * @property {string} column
 * @property {CellForm} [form]
 * @property {Index} [index]
 * @property {(move: string) => number} lossOf What that mistake loses in an average game.
 * @property {number} likelyLoss The same for a topic that the player has not yet missed.
 * @property {() => Question} pose
 */

const BLUNDER = 0.2; // in bets. Learners seldom make a mistake that costs much more than this
const WEIGHT_BESIDE_INDEX = 3; // of the index itself and the count below it, against the others

/** @param {{ row: string, column: string }} place */
export const cellKey = ({ row, column }) => `${row} v ${column}`;

/** @param {Index} index */
export const thresholdOf = ({ play }) => /** @type {number} */ (play.from ?? play.below);

/**
 * A hand from a split needs explaining, so one is asked about only where there is no other.
 * @template {{ examples: ExampleHand[] }} Form
 * @param {Form[]} forms
 */
function plainest(forms) {
  const unsplit = forms.filter(({ examples }) => examples[0].hands === 1);
  return unsplit.length ? unsplit : forms;
}

/** @param {Cell[]} cells */
export const chartTopics = (cells) => cells.flatMap((cell) => plainest(cell.forms).map((form) => chartTopic(cell, form)));

/**
 * @param {Cell} cell
 * @param {CellForm} form
 * @returns {Topic}
 */
function chartTopic({ row, column }, form) {
  const { moves, best, costs, frequency, examples } = form;
  /** @type {Topic} */
  const topic = {
    key: `${cellKey({ row, column })}: ${moves}`,
    row,
    column,
    form,
    lossOf: (move) => frequency * (costs[move] ?? 0),
    likelyLoss: frequency * Object.values(costs).reduce((sum, cost) => sum + cost * Math.exp(-cost / BLUNDER), 0),
    pose: () => ({ topic, example: pickAny(examples), moves, best, costs }),
  };
  return topic;
}

/**
 * @param {Index[]} indices With `near`.
 * @param {Cell[]} cells
 * @param {string} countKey Tells this count's progress from another's.
 */
export const indexTopics = (indices, cells, countKey) => indices.flatMap((index) => indexTopic(index, cells, countKey) ?? []);

/**
 * @param {Index} index
 * @param {Cell[]} cells
 * @param {string} countKey
 * @returns {Topic | null} Null if no hand that can be dealt changes its move at this index.
 */
function indexTopic(index, cells, countKey) {
  const { row, column } = index.play;
  const cellForms = cells.find((cell) => cellKey(cell) === cellKey(index.play))?.forms ?? [];
  const forms = plainest(cellForms.flatMap((form) => {
    const near = index.near?.find(({ moves }) => String(moves) === String(form.moves));
    return near?.by_count.length ? [{ ...form, by_count: near.by_count }] : [];
  }));
  if (!forms.length) return null;
  const threshold = thresholdOf(index);
  /** @type {Topic} */
  const topic = {
    key: `${cellKey(index.play)}: ${index.play.moves} at ${threshold} by ${countKey}`,
    row,
    column,
    index,
    lossOf: () => Math.abs(index.gain),
    likelyLoss: Math.abs(index.gain),
    pose() {
      const { moves, examples, by_count } = pickByWeight(forms, ({ frequency }) => frequency);
      const atCount = pickByWeight(by_count, ({ count }) => (count === threshold || count === threshold - 1 ? WEIGHT_BESIDE_INDEX : 1));
      const [from, below] = [threshold, threshold - 1].map((count) => by_count.find((each) => each.count === count)?.best);
      return { topic, example: pickAny(examples), moves, ...atCount, sides: { threshold, from, below } };
    },
  };
  return topic;
}

/**
 * A move that is worth as much as the best one is right too.
 * @param {{ question: Question, move: string }} answer
 */
export const isRight = ({ question, move }) => question.costs[move] === 0;
