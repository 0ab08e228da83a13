// When the trainer asks for the count: every few rounds, after each shoe's last, and on request.

/** @import { TableState } from "blackjack-api" */
/** @import { Scene, State } from "./state.js" */

import { remembered } from "../memory.js";
import { plural } from "../words.js";
import { trainer } from "./accuracy.js";
import { countOf } from "./count.js";
import { roundsSettled } from "./ordering.js";
import { isMyTurn, tableId } from "./seat.js";
import { shoeOnFelt } from "./shuffles.js";

/**
 * @typedef {object} Question
 * @property {string} position The cards seen. A question and its verdict last only as long as this does.
 * @property {ReturnType<typeof countOf>} count
 * @property {string} context
 */

// The tab keeps this, so that a reload does not drop a question.
const [schedule, keepSchedule] = remembered("sessionStorage", `blackjack-questions-${tableId}`, {
  firstShoe: null, // the first that this tab saw
  dueAfter: null, // a round's number
  answered: null, // the position of the last question that was answered or skipped
});

/** @param {TableState} table */
export const postpone = (table, answered = schedule.answered) =>
  keepSchedule({ dueAfter: roundsSettled(table) + 2 + Math.floor(Math.random() * 3), answered });

/**
 * The trainer's part of the state, once this scene is on the felt.
 * @param {State} before
 * @param {Scene} scene
 * @returns {Partial<State>}
 */
export function questionsAfter(before, scene) {
  const { table } = scene;
  if (schedule.firstShoe === null) keepSchedule({ firstShoe: table.shoe.number });
  if (schedule.dueAfter === null) postpone(table);
  if (!before.systems) return {};

  const shoe = shoeOnFelt(scene);
  const position = `${table.id} ${shoe.number} ${Object.values(shoe.seen)}`;
  const marking = before.marking?.position === position ? before.marking : null;
  if (trainer.mode !== "ask") return { question: null, marking, wantsQuestion: false };
  if (scene.phase === "drawing") return { question: null, marking };
  const needsButtons = isMyTurn(scene) && !isMyTurn(before.scene);
  if (before.question?.position === position && !needsButtons) return { wantsQuestion: false };
  if (needsButtons || !(before.wantsQuestion || isDue(table, shoe, position))) return { question: null, marking, wantsQuestion: false };

  const count = countOf(shoe, table.rules.decks, before.systems[trainer.system]);
  const context = `Shoe ${shoe.number}${shoe.isFinished ? ", before the shuffle" : ""}: ${plural(shoe.unseen, "card")} unseen.`;
  return { question: { position, count, context }, marking: null, wantsQuestion: false };
}

/**
 * @param {TableState} table
 * @param {{ number: number, isFinished: boolean }} shoe
 * @param {string} position
 */
function isDue(table, shoe, position) {
  if (table.round || position === schedule.answered) return false;
  return shoe.isFinished ? shoe.number >= schedule.firstShoe : roundsSettled(table) >= schedule.dueAfter;
}
