// What a reload keeps of the first page: the game, the options and the running score.

import { byId, write } from "../dom.js";
import { remembered } from "../memory.js";
import { signed } from "../words.js";

export const [visit, remember] = remembered("sessionStorage", "blackjack-1", {
  gameId: null,
  setup: { preset: "lab" }, // the body of the next POST /games, as the form shows it
  dealtWith: null, // the body that dealt the game on the felt
  cleared: null, // the setup that a preset replaced
  terms: {}, // what POST /tables takes besides
  score: { win: 0, push: 0, lose: 0, net: 0, lastGameId: null },
});

export function countResult({ id, result }) {
  const { score } = visit;
  if (!result || score.lastGameId === id) return;
  const net = Math.round((score.net + result.net) * 100) / 100;
  remember({ score: { ...score, [result.outcome]: score[result.outcome] + 1, net, lastGameId: id } });
}

export function showPending() {
  const { setup } = visit;
  const dealt = visit.dealtWith ?? setup;
  write("pending", JSON.stringify(dealt) === JSON.stringify(setup) ? "" : "Your changes apply from the next game.");
  byId("chart-pending").hidden = JSON.stringify([dealt.preset, dealt.rules]) === JSON.stringify([setup.preset, setup.rules]);
}

export function showScore() {
  const { win, push, lose, net } = visit.score;
  write("score", `Won ${win} · Tied ${push} · Lost ${lose} · Net ${signed(net)}`);
}
