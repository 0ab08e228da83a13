// All that the drill shows, in one value. Every change draws the page again from it.

/** @import { Cell, Grade, Index, Odds } from "blackjack-api" */
/** @import { Progress } from "./progress.js" */
/** @import { Question, Topic } from "./topics.js" */

import { storeOf } from "../store.js";

/**
 * What there is to learn under one set of rules.
 * @typedef {object} Course
 * @property {Odds} odds
 * @property {Cell[]} cells
 * @property {Topic[]} topics
 * @property {string} progressKey
 */

/**
 * The player's count, and the indices that they chose.
 * @typedef {object} Count
 * @property {string} name
 * @property {Record<string, number>} tags
 * @property {string} rounding
 * @property {Record<string, number> | undefined} ramp
 * @property {Index[]} indices
 * @property {Topic[]} topics
 */

/**
 * @typedef {object} State
 * @property {Course | null} course
 * @property {unknown} courseFault
 * @property {"chart" | "indices"} mode
 * @property {Count | null} count
 * @property {unknown} countFault
 * @property {number | null} countProgress From 0 to 1, while the indices are worked out.
 * @property {Progress} progress
 * @property {string} storageNote
 * @property {Question | null} question
 * @property {{ question: Question, move: string } | null} answer The latest.
 * @property {string[]} latestCells Those of the last few questions.
 * @property {{ right: number, asked: number }} score Of this visit.
 * @property {{ chart: string, grade?: Grade, fault?: unknown } | null} grading Of the player's chart, as JSON.
 * @property {Record<string, any> | null} ruleOptions How the service describes each rule.
 */

/** @type {State} */
export const state = {
  course: null,
  courseFault: null,
  mode: "chart",
  count: null,
  countFault: null,
  countProgress: null,
  progress: {},
  storageNote: "",
  question: null,
  answer: null,
  latestCells: [],
  score: { right: 0, asked: 0 },
  grading: null,
  ruleOptions: null,
};

export const { addViews, update } = storeOf(state);
