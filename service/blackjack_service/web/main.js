// The flow of the page. It holds no rules: what is open, and what anything counts, comes from replies.

import { call, makeMove, openMoves, Refusal } from "./api.js";
import { offer, showAdvice } from "./buttons.js";
import { byId } from "./dom.js";
import { showGame } from "./felt.js";
import { showChart, showChartNote, showReview } from "./odds.js";
import { readSetup, showDraws, showOptions, showPresets } from "./setup.js";
import { countResult, remember, showScore, visit } from "./visit.js";
import { wordsFor } from "./words.js";

const DEAL = { name: "deal", label: "New game", key: "N", act: () => deal(visit.setup) };

let game = null;
let request = null; // the one under way that deals or moves
let chartedRules = null;

function say(error) {
  const expired = error.code === "game_not_found";
  const detail = error instanceof Refusal ? error.message.replaceAll("`", "") : "Something went wrong. Try again.";
  byId("message").textContent = expired ? "That game has expired. Start a new one." : detail;
  if (expired) {
    game = null;
    remember({ gameId: null });
  }
  if (!game) offer([visit.gameId ? { name: "deal", label: "Try again", act: resume } : DEAL]);
}

async function advance(send, { animate = true } = {}) {
  byId("actions").setAttribute("aria-busy", true);
  const sent = (request = send());
  try {
    const state = await sent;
    if (request === sent) show(state, animate);
  } catch (error) {
    if (request === sent) say(error);
  }
  if (request !== sent) return; // a new deal has taken over
  request = null;
  byId("actions").setAttribute("aria-busy", false);
}

const readGame = () => call("GET", `games/${visit.gameId}`);

const resume = () => advance(readGame, { animate: false });

function deal(setup) {
  return advance(async () => {
    const dealt = await call("POST", "games", { body: setup });
    remember({ setup });
    return dealt;
  });
}

function move(name) {
  // A 409 or 412 means that the game moved on elsewhere, perhaps by a pasted command.
  const movedOn = (error) => ["stale_version", "move_not_open", "game_finished"].includes(error.code);
  if (!request) advance(() => makeMove(game, name).catch((error) => (movedOn(error) ? readGame() : Promise.reject(error))));
}

async function show(state, animate) {
  game = state;
  remember({ gameId: state.id });
  countResult(state);
  byId("message").textContent = "";
  offer(openMoves(state).map((name) => ({ name, ...wordsFor(name), act: () => move(name) })));
  showReview(null);
  loadAdvice();
  loadChart();
  await showGame(state, { animate });
  if (game !== state) return;
  showScore();
  if (state.result) {
    offer([DEAL]);
    if (state.history.length) loadAside("review", showReview);
  }
}

async function loadAside(what, showIt) {
  const asked = game;
  try {
    const reply = await call("GET", `games/${asked.id}/${what}`, { aside: true });
    if (game === asked) showIt(reply);
  } catch (error) {
    if (game === asked && !request) say(error);
  }
}

function loadAdvice() {
  showAdvice(null);
  if (visit.hints && game && !game.result) loadAside("advice", (advice) => visit.hints && showAdvice(advice));
}

async function loadChart() {
  const { preset, rules } = visit.setup;
  const wanted = JSON.stringify([preset, rules]);
  if (!byId("chart").open || chartedRules === wanted) return;
  chartedRules = wanted;
  showChartNote("Working it out…");
  try {
    const odds = await call("POST", "odds", { body: { preset, rules }, aside: true });
    if (chartedRules === wanted) showChart(odds);
  } catch (error) {
    chartedRules = null;
    showChartNote(error.message);
  }
}

const chosenPreset = () => byId("presets").querySelector(":checked")?.value ?? visit.setup.preset;

function choosePreset(preset) {
  showDraws({});
  if (byId("rules").children.length) showOptions({ preset });
  deal({ preset });
}

byId("setup").addEventListener("submit", async (event) => {
  event.preventDefault();
  await deal(readSetup(chosenPreset()));
  byId("actions").firstChild?.focus({ preventScroll: true });
  scrollTo(0, 0);
});
byId("options").addEventListener("toggle", () => {
  if (!byId("rules").children.length) presetsShown.then(() => showOptions(visit.setup)).catch(say);
});
byId("chart").addEventListener("toggle", loadChart);
for (const name of ["hints", "shortcuts"]) {
  byId(name).checked = visit[name];
  byId(name).addEventListener("change", () => remember({ [name]: byId(name).checked }));
}
byId("hints").addEventListener("change", loadAdvice);

showScore();
showDraws(visit.setup);
const presetsShown = showPresets(visit.setup, choosePreset).catch(say);
await presetsShown;
await (visit.gameId ? resume() : deal(visit.setup));
