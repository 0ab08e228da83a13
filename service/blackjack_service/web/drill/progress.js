// The player's answers, which the browser keeps for each set of rules. All its tabs add to them.

/** @import { Rules } from "blackjack-api" */
/** @import { State } from "./state.js" */

import { MOVES } from "../words.js";

/**
 * By topic. `recent` has the latest answers, newest first: the move if it was wrong, or else null.
 * @typedef {Record<string, { asked: number, recent: (string | null)[] }>} Progress
 * @typedef {Pick<State, "progress"> & Partial<Pick<State, "storageNote">>} Changes
 */

const ANSWERS_KEPT = 3;
const DAMAGED = "Your saved progress for these rules could not be read. It has been set aside, and you start afresh.";
const UNSAVED = "This browser cannot save your progress, so it lasts only until you leave the page.";

/**
 * Only what differs from the lab's rules is named, so that a new option does not change the key.
 * @param {Rules} rules
 * @param {Record<string, unknown>} labRules
 */
export function progressKey(rules, labRules) {
  const differences = Object.entries(rules).filter(([name, value]) => value !== labRules[name]);
  return `blackjack-drill-progress ${differences.map(([name, value]) => `${name}=${value}`).sort()}`;
}

/**
 * @param {string} key
 * @returns {Changes}
 */
export function loadProgress(key) {
  try {
    const text = localStorage.getItem(key) ?? "{}";
    const progress = parse(text);
    if (progress) return { progress };
    localStorage.setItem(`${key} (damaged)`, text);
    localStorage.removeItem(key);
    return { progress: {}, storageNote: DAMAGED };
  } catch {
    return { progress: {}, storageNote: UNSAVED };
  }
}

/**
 * @param {string} text
 * @returns {Progress | null}
 */
function parse(text) {
  /** @param {Progress[string]} topic */
  const isSound = ({ asked, recent }) => Number.isInteger(asked) && asked > 0 && recent.every((move) => move === null || Object.hasOwn(MOVES, move));
  try {
    const progress = JSON.parse(text);
    return progress.constructor === Object && Object.values(progress).every(isSound) ? progress : null;
  } catch {
    return null;
  }
}

/**
 * @param {State} state
 * @param {string} key
 * @param {string} topic
 * @param {string | null} mistake
 * @returns {Changes}
 */
export function recordAnswer(state, key, topic, mistake) {
  // Read afresh, since another tab may have added to it.
  const before = state.storageNote === UNSAVED ? { progress: state.progress } : { storageNote: "", ...loadProgress(key) };
  const { asked, recent } = before.progress[topic] ?? { asked: 0, recent: [] };
  const progress = { ...before.progress, [topic]: { asked: asked + 1, recent: [mistake, ...recent].slice(0, ANSWERS_KEPT) } };
  return { ...before, ...saveProgress(key, progress) };
}

/**
 * @param {string} key
 * @param {Progress} progress
 * @returns {Changes}
 */
export function saveProgress(key, progress) {
  try {
    localStorage.setItem(key, JSON.stringify(progress));
    return { progress };
  } catch {
    return { progress, storageNote: UNSAVED };
  }
}
