// What a reload keeps: the game, the setup, the switches and the running score.

import { byId } from "./dom.js";
import { signed } from "./words.js";

const KEY = "blackjack-1";

export const visit = {
  gameId: null,
  setup: { preset: "lab" },
  hints: false,
  shortcuts: true,
  score: { win: 0, push: 0, lose: 0, net: 0, lastGameId: null },
};

try {
  Object.assign(visit, JSON.parse(sessionStorage.getItem(KEY)));
} catch {
  // With storage blocked or garbled, the table starts afresh.
}

export function remember(changes) {
  Object.assign(visit, changes);
  try {
    sessionStorage.setItem(KEY, JSON.stringify(visit));
  } catch {
    // Play goes on; only a reload forgets.
  }
}

export function countResult({ id, result }) {
  const { score } = visit;
  if (!result || score.lastGameId === id) return;
  const net = Math.round((score.net + result.net) * 100) / 100;
  remember({ score: { ...score, [result.outcome]: score[result.outcome] + 1, net, lastGameId: id } });
}

export function showScore() {
  const { win, push, lose, net } = visit.score;
  byId("score").textContent = `Won ${win} · Tied ${push} · Lost ${lose} · Net ${signed(net)}`;
}
