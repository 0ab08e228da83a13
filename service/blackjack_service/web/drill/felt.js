// The question on the felt, and the verdict on the last answer.

/** @import { State } from "./state.js" */
/** @import { Question } from "./topics.js" */

import { Refusal } from "../api.js";
import { button, byId, putOnce, write } from "../dom.js";
import { buttonFor, layOut, offer } from "../felt/buttons.js";
import { cardName } from "../felt/cards.js";
import { errorInWords, isBadInput } from "../felt/errors.js";
import { showDealer, showHands } from "../felt/hands.js";
import { showRules } from "../felt/placard.js";
import { reveal } from "../panels/reveal.js";
import { capitalised, inBets, labelOf, MOVES, PROMPTS, signed, totalOf } from "../words.js";
import { dealFor } from "./deal.js";
import { isRight } from "./topics.js";
import { howToCount, kindOfCount, lowerLabel, moveInWords, sidesInWords, smallFigure } from "./words.js";

/** @type {WeakMap<Question, ReturnType<typeof dealFor> & { id: number }>} */
const deals = new WeakMap();

/** @param {State} state After a wrong answer the question stays, until the player goes on. */
export const isCorrecting = ({ question, answer }) => question !== null && answer?.question === question;

/**
 * @param {State} state
 * @param {() => void} tryAgain
 */
export function showFelt(state, tryAgain) {
  const { course, question, answer, score } = state;
  const correction = isCorrecting(state) ? question?.best : undefined;
  write("score", score.asked ? `${score.right} of ${score.asked} right` : "");
  write("storage", state.storageNote);
  if (course) {
    layOut(course.odds.rules);
    showRules(course.odds.rules);
  }
  offer(correction ? [correction, "next"] : (question?.moves ?? []));
  for (const move of Object.keys(MOVES)) buttonFor(move).classList.toggle("best", move === correction);
  for (const mode of byId("modes").querySelectorAll("[value]")) mode.setAttribute("aria-pressed", `${mode.getAttribute("value") === state.mode}`);

  const cards = showCards(state);
  const verdict = answer && question ? verdictOn(answer) : "";
  const [headline, why, cure] = question ? promptFor(state, question) : whyNoQuestion(state);
  write("verdict", verdict);
  byId("verdict").className = answer && isRight(answer) ? "right" : "wrong";
  write("banner", headline);
  putOnce(byId("why"), [why, cure], () => [why, cure && [" ", cureButton(cure, tryAgain)]]);
  write("spoken", [verdict, correction ? "" : cards, headline, why].join(" ").trim());
  const bar = /** @type {HTMLProgressElement} */ (byId("solving"));
  bar.hidden = question !== null || state.countProgress === null;
  bar.value = state.countProgress ?? 0;
}

/**
 * @param {State} state
 * @returns {string} The same, for a screen reader.
 */
function showCards({ course, question }) {
  for (const place of ["dealer", "hands"]) byId(place).hidden = !question;
  if (!course || !question) return "";
  const deal = deals.get(question) ?? { ...dealFor(question), id: performance.now() + Math.random() };
  deals.set(question, deal);
  const { box, dealer, id } = deal;
  showDealer(id, dealer, course.odds.rules);
  showHands(byId("hands"), id, box, course.odds.rules, { owner: "You" });
  const [hand] = box.hands;
  return `You have ${hand.cards.map(cardName).join(", ")}: ${totalOf(hand)}.${dealer.cards.map((card) => ` The dealer shows the ${cardName(card)}.`)}`;
}

/** @param {NonNullable<State["answer"]>} answer */
function verdictOn(answer) {
  const { question: { topic, best, costs, count }, move } = answer;
  const made = `${moveInWords(topic, move)}${count === undefined ? "" : ` at ${signed(count)}`}`;
  if (!isRight(answer)) return `✗ ${capitalised(made)} costs ${count === undefined ? "" : "about "}${inBets(smallFigure(costs[move], 3))}.`;
  return move === best ? `✓ Right: ${made}.` : `✓ Right: ${made} is at least as good as the chart's ${lowerLabel(best)}.`;
}

/**
 * @param {State} state
 * @param {Question} question
 * @returns {string[]}
 */
function promptFor(state, { example, moves, best, count, sides }) {
  if (isCorrecting(state)) {
    return [`The right move: ${labelOf(best)}`, sides ? sidesInWords(sides) : "Press it to go on."];
  }
  const prompt = moves.includes("insure") ? PROMPTS.offering_insurance : moves.includes("ace-1") ? PROMPTS.choosing_ace : PROMPTS.playing;
  const split = example.hands > 1 ? `You have split into ${example.hands} hands, and this is one of them.` : "";
  if (count === undefined || !state.count) return [prompt, split];
  return [`${kindOfCount(state.count)} ${signed(count)} · ${prompt}`, split || howToCount(state.count, state.course?.odds.rules.decks ?? 1)];
}

/**
 * @param {State} state
 * @returns {string[]} A headline, why, and what can be done: "retry", or the id of a panel.
 */
function whyNoQuestion({ course, courseFault, count, countFault }) {
  if (courseFault instanceof Refusal && courseFault.code === "rules_clash") {
    return ["These rules cannot be played", "Two of them clash.", "options"];
  }
  if (courseFault) return ["The chart did not load", errorInWords(courseFault), "retry"];
  if (!course) return ["Working out the chart…", ""];
  if (course.odds.rules.decks === null) return ["An endless deck has nothing to count", "Choose the Casino preset, or a number of decks.", "options"];
  if (isBadInput(countFault)) return ["Your count is not complete", errorInWords(countFault), "counting"];
  if (countFault) return ["The indices did not load", errorInWords(countFault), "retry"];
  return count ? ["No index gains anything here", "Try another count, or other bets.", "counting"] : ["Working out your indices…", ""];
}

/**
 * @param {string} cure
 * @param {() => void} tryAgain
 */
function cureButton(cure, tryAgain) {
  if (cure === "retry") return button("Try again", tryAgain, { class: "link" });
  return button(cure === "options" ? "See Options" : "See Your count", () => reveal(cure), { class: "link" });
}
