// The flow of the drill. It holds no strategy, frequency or cost: all of them come from replies.

/** @import { Cells, Odds, Rules } from "blackjack-api" */
/** @import { State } from "./drill/state.js" */

import { call, Refusal } from "./api.js";
import { byId } from "./dom.js";
import { showCard } from "./drill/card.js";
import { nextTopic, QUESTIONS_BEFORE_A_REPEAT } from "./drill/choice.js";
import { chooseSystem, hasCount, loadCount, showCounting, startCounting } from "./drill/counting.js";
import { isCorrecting, showFelt } from "./drill/felt.js";
import { regrade, showOwnChart } from "./drill/own_chart.js";
import { loadProgress, progressKey, recordAnswer, saveProgress } from "./drill/progress.js";
import { addViews, state, update } from "./drill/state.js";
import { cellKey, chartTopics, isRight } from "./drill/topics.js";
import { addButtons } from "./felt/buttons.js";
import { confirmed } from "./felt/confirm.js";
import { notice } from "./felt/messages.js";
import { whenServerIsBack } from "./felt/retry.js";
import { startFelt } from "./felt/start.js";
import { startOptions } from "./game/options.js";
import { changeSetup, loadPresets, onSetupChange, resetToPreset, showPresets, startSetup } from "./game/setup.js";
import { remember, visit } from "./game/visit.js";
import { remembered } from "./memory.js";
import { loadOptions } from "./rules.js";

// `rulesChoice` is for a tab that has not come from the first page, such as a bookmark's.
const [usual, keepUsual] = remembered("localStorage", "blackjack-drill", { mode: "chart", rulesChoice: null });

/** @type {string | null} The rules that were last asked for, as JSON. */
let wanted = null;

async function loadCourse() {
  const body = { preset: visit.setup.preset, rules: visit.setup.rules };
  if (JSON.stringify(body) === wanted && !state.courseFault) return;
  const asked = (wanted = JSON.stringify(body));
  keepUsual({ rulesChoice: body });
  update({ course: null, courseFault: null, grading: null, storageNote: "", answer: null, question: null, score: { right: 0, asked: 0 } });
  reloadCount();
  try {
    /** @type {[Promise<Odds>, Promise<Cells>]} */
    const replies = [call("POST", "odds", { body, aside: true }), call("POST", "cells", { body, aside: true })];
    const [odds, { cells }, presets] = await Promise.all([...replies, loadPresets()]);
    if (wanted !== asked) return;
    const key = progressKey(odds.rules, /** @type {Record<string, Rules>} */ (presets).lab);
    update({ course: { odds, cells, topics: chartTopics(cells), progressKey: key }, ...loadProgress(key) });
    ask();
    regrade();
    reloadCount();
    loadOptions().then((ruleOptions) => update({ ruleOptions }), () => {}); // the card then names the main rules only
  } catch (error) {
    if (wanted !== asked) return;
    update({ courseFault: error });
    if (error instanceof Refusal && error.code === "unreachable") whenServerIsBack(loadCourse);
  }
}

const reloadCount = () => loadCount(() => state.mode === "indices" && askAfresh());

/** @param {Partial<State>} changes Made in the same step, so that the page is drawn once. */
function ask(changes = {}) {
  const { mode, course, count, progress, latestCells } = { ...state, ...changes };
  const topics = (mode === "chart" ? course : count)?.topics ?? [];
  const question = topics.length ? nextTopic(topics, progress, latestCells).pose() : null;
  const cells = question ? [cellKey(question.topic), ...latestCells].slice(0, QUESTIONS_BEFORE_A_REPEAT) : latestCells;
  update({ ...changes, question, latestCells: cells });
}

const askAfresh = () => ask({ answer: null });

/** @param {string} move */
function respond(move) {
  const { course, question, score } = state;
  if (!course || !question) return;
  if (isCorrecting(state)) return askAfresh();
  const answer = { question, move };
  const changes = {
    answer,
    score: { right: score.right + Number(isRight(answer)), asked: score.asked + 1 },
    ...recordAnswer(state, course.progressKey, question.topic.key, isRight(answer) ? null : move),
  };
  if (isRight(answer)) ask(changes);
  else update(changes);
  if (visit.cleared) changeSetup({}); // playing on accepts what a preset cleared
  regrade();
}

/** @param {State["mode"]} mode */
function drill(mode) {
  keepUsual({ mode });
  if (mode !== state.mode) ask({ mode, answer: null });
  if (mode === "chart" || hasCount()) return;
  chooseSystem("hi-lo");
  reloadCount();
}

async function startAgain() {
  const { course } = state;
  if (!course || !(await confirmed("Forget your answers under these rules?", { yes: "Forget them", no: "Keep them" }))) return;
  ask({ ...saveProgress(course.progressKey, {}), answer: null, score: { right: 0, asked: 0 } });
  regrade();
}

function printCard() {
  if (!state.course) return notice("There is no chart to print yet.");
  if (state.countProgress !== null) return notice("Your indices are still being worked out. Print in a moment.");
  if (state.countFault) return notice("The card would lack your indices. See Your count, or set it to None.");
  print();
}

startFelt();
startOptions();
addButtons(respond, { name: "next", label: "Next", key: "N", act: askAfresh });
startCounting(() => {
  if (!hasCount()) drill("chart");
  reloadCount();
});
addViews((state) => showFelt(state, state.course ? reloadCount : loadCourse), showOwnChart, (state) => showCounting(state, reloadCount), showCard);

for (const mode of /** @type {const} */ (["chart", "indices"])) {
  byId("modes").querySelector(`[value=${mode}]`)?.addEventListener("click", () => drill(mode));
}
byId("counter").addEventListener("submit", (event) => {
  event.preventDefault();
  /** @type {HTMLElement} */ (document.activeElement).blur(); // which commits the field that is being typed in
  drill("indices");
  scrollTo(0, 0);
});
byId("start-again").addEventListener("click", startAgain);
byId("print").addEventListener("click", printCard);
addEventListener("storage", ({ key }) => {
  if (!key || key !== state.course?.progressKey) return;
  update(loadProgress(key));
  regrade();
});

if (!visit.dealtWith && usual.rulesChoice) remember({ setup: usual.rulesChoice });
update({ mode: usual.mode === "indices" && hasCount() ? "indices" : "chart" });
onSetupChange(loadCourse);
startSetup();
showPresets(resetToPreset);
