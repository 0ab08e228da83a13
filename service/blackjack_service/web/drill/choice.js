// What to ask next: mostly what costs this player most, and in time everything.

/** @import { Progress } from "./progress.js" */
/** @import { Topic } from "./topics.js" */

import { pickAny, pickByWeight } from "./chance.js";
import { cellKey } from "./topics.js";

export const QUESTIONS_BEFORE_A_REPEAT = 2;

const SHARE_OF_MISTAKES = 0.55; // of the questions, while there is a recent mistake to ask about
const SHARE_OF_LEAST_ASKED = 0.5; // of the other questions

/**
 * @param {Topic[]} all
 * @param {Progress} progress
 * @param {string[]} latestCells
 */
export function nextTopic(all, progress, latestCells) {
  const rested = all.filter((topic) => !latestCells.includes(cellKey(topic)));
  const topics = rested.length ? rested : all;
  /** @param {Topic} topic */
  const asked = (topic) => progress[topic.key]?.asked ?? 0;
  /** @param {Topic} topic Each answer counts half as much as the one after it. */
  const recentLoss = (topic) => progress[topic.key].recent.reduce((sum, move, age) => sum + (move ? topic.lossOf(move) / 2 ** age : 0), 0);

  const missed = topics.filter((topic) => progress[topic.key]?.recent.some(Boolean));
  if (missed.length && Math.random() < SHARE_OF_MISTAKES) return pickByWeight(missed, recentLoss);
  if (Math.random() < SHARE_OF_LEAST_ASKED) return leastAsked(topics, asked);
  return pickByWeight(topics, (topic) => topic.likelyLoss / (1 + asked(topic)) ** 2);
}

/**
 * Every cell comes up once before any cell's second form does.
 * @param {Topic[]} topics
 * @param {(topic: Topic) => number} asked
 */
function leastAsked(topics, asked) {
  const metCells = new Set(topics.filter(asked).map(cellKey));
  const unmet = topics.filter((topic) => !metCells.has(cellKey(topic)));
  const fewest = Math.min(...topics.map(asked));
  return pickAny(unmet.length ? unmet : topics.filter((topic) => asked(topic) === fewest));
}
