// All that the table's page shows, in one value. Every change draws the page again from it.
// What outlasts a reload is kept beside it: the tab's `seat`, and the `trainer`'s settings.

/** @import { TableRound, TableState } from "blackjack-api" */

import { storeOf } from "../store.js";

/**
 * What is on the felt. It lags behind the table, so that a person can follow the play: see pace.js.
 * @typedef {object} Scene
 * @property {TableState} table
 * @property {TableRound | null} round
 * @property {"current" | "drawing" | "behind"} phase
 * @property {TableRound["dealer"]["cards"]} [undrawn] The dealer's cards that are still to be shown.
 */

/**
 * @typedef {object} State
 * @property {TableState | null} table The latest from the service.
 * @property {Scene | null} scene
 * @property {boolean} isGone
 * @property {number} tapped The chips tapped for the next bet.
 * @property {{ key: string | null, latest: TableRound | null }} history The player's own latest round: see history.js.
 * @property {{ shoe: number, round: number | null } | null} shuffle The shoe in play, and the round in which it was first seen.
 * @property {Record<string, Record<string, number>> | null} systems Each count's tags.
 * @property {import("./questions.js").Question | null} question The trainer's.
 * @property {boolean} wantsQuestion "Ask now" was pressed, and waits for the dealer to finish.
 * @property {{ position: string } | null} marking The verdict on the last answer.
 * @property {object | null} resetMarks What Undo brings back, after the accuracy was reset.
 */

/** @type {State} */
export const state = {
  table: null,
  scene: null,
  isGone: false,
  tapped: 0,
  history: { key: null, latest: null },
  shuffle: null,
  systems: null,
  question: null,
  wantsQuestion: false,
  marking: null,
  resetMarks: null,
};

export const { addViews, update } = storeOf(state, ({ scene, isGone }) => scene !== null && !isGone);
