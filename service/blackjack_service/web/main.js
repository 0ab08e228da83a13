// The flow of the first page. It holds no rules: what is open, and what anything counts, comes from replies.

import { call, hasMovedOn, makeMove, openMoves } from "./api.js";
import { byId } from "./dom.js";
import { addButtons, isBusy, layOut, offer, resumePlay, whileBusy } from "./felt/buttons.js";
import { confirmed } from "./felt/confirm.js";
import { hintFor, startHints } from "./felt/hints.js";
import { isUsingKeyboard } from "./felt/keys.js";
import { clearError, notice, showError } from "./felt/messages.js";
import { showRules } from "./felt/placard.js";
import { startFelt } from "./felt/start.js";
import { showDealFields, startDealFields } from "./game/deal_fields.js";
import { markFaults, startFaults } from "./game/faults.js";
import { showGame, showPrompt } from "./game/felt.js";
import { startOptions } from "./game/options.js";
import { showSavedTables } from "./game/saved_tables.js";
import { changeSetup, onSetupChange, resetToPreset, showPresets, startSetup } from "./game/setup.js";
import { showTerms } from "./game/terms.js";
import { countResult, remember, showPending, showScore, visit } from "./game/visit.js";
import { chartRules, startChart } from "./panels/chart.js";
import { showReview } from "./panels/review.js";
import { findPracticeTable, goToPractise, openPracticeTable } from "./practice.js";

const CHECK_MS = 4000;

let game = null;
let openingGameId = null; // the game that the page dealt when it opened

const path = () => `games/${visit.gameId}`;

// Sends a request whose reply is the game, and tells whether it worked.
const advance = (send) => whileBusy(async () => {
  try {
    show(await send());
    return true;
  } catch (error) {
    fail(error);
  }
});

function fail(error) {
  if (error.code === "game_not_found") {
    game = null;
    remember({ gameId: null });
    hintFor(null);
    clearError();
    showPrompt("That game is gone", "The server was restarted, or the game was left too long.");
  } else {
    showError(error);
  }
  if (!game) offer(["deal"]);
}

const create = (kind, body) => call("POST", kind, { body }).catch(async (error) => Promise.reject(await markFaults(error)));

const deal = (setup = visit.setup) => advance(async () => {
  const dealt = await create("games", setup);
  remember({ dealtWith: setup });
  changeSetup({}, setup === visit.setup ? null : visit.cleared); // playing on accepts what a preset cleared
  showPresets(choosePreset);
  return dealt;
});

const move = (name) => advance(() => makeMove(path(), game.version, name).catch((error) => {
  if (!hasMovedOn(error)) throw error;
  notice("The game had moved on, so that was not played.");
  return call("GET", path());
}));

async function show(state) {
  game = state;
  remember({ gameId: state.id });
  countResult(state);
  clearError();
  layOut(state.rules);
  offer(openMoves(state.actions));
  hintFor(state.result ? null : { path: path(), version: state.version, box: state });
  showRules(state.rules);
  showReview(null);
  await showGame(state);
  if (game !== state) return;
  showScore();
  if (!state.result) return;
  offer(["deal"]);
  if (state.history.length) showReview({ path: path(), rules: state.rules, dealer: state.dealer });
}

// A game may expire, or be played on from a terminal, while the page is open.
async function check() {
  const known = game;
  if (!visit.gameId || known?.result || isBusy() || document.hidden) return;
  const unchanged = () => game === known && !isBusy();
  try {
    const state = await call("GET", path(), { unlisted: true });
    if (unchanged() && state.version !== known?.version) show(state);
  } catch (error) {
    if (unchanged() && error.code === "game_not_found") fail(error);
  }
}

const mayDiscard = async () =>
  Boolean(game.result) || confirmed("A hand is in play. Discard it, and deal a new one?", { yes: "Discard it", no: "Keep playing" });

async function choosePreset(preset) {
  const isWanted = game && (game.id !== openingGameId || game.history.length);
  if (isWanted && !(await mayDiscard())) return;
  if (await deal({ preset })) resetToPreset(preset);
}

async function dealWithOptions(event) {
  event.preventDefault();
  const byKeyboard = isUsingKeyboard();
  if (game?.history.length && !(await mayDiscard())) return;
  if (!(await deal())) return;
  resumePlay({ byKeyboard });
  scrollTo(0, 0);
}

const openTable = () => whileBusy(() =>
  create("tables", { ...visit.setup, ...visit.terms }).then((table) => location.assign(`table?id=${table.id}`), showError));

const practise = () => whileBusy(() => findPracticeTable().then((id) => id ?? openPracticeTable()).then(goToPractise, showError));

startFelt();
startHints();
startChart();
startFaults();
startDealFields();
startOptions((schemas) => {
  showTerms(schemas.NewTable.properties);
  showDealFields();
});
addButtons(move, { name: "deal", label: "New game", key: "N", act: () => deal() });
byId("setup").addEventListener("submit", dealWithOptions);
byId("open-table").addEventListener("click", openTable);
byId("practise").addEventListener("click", practise);
byId("terms").addEventListener("submit", (event) => {
  event.preventDefault();
  openTable();
});
document.addEventListener("visibilitychange", check);
addEventListener("focus", check);
addEventListener("pageshow", showSavedTables);
setInterval(check, CHECK_MS);

showScore();
onSetupChange(() => chartRules(visit.setup));
onSetupChange(showPending);
startSetup();
showPresets(choosePreset);
if (visit.gameId) await advance(() => call("GET", path()));
else if (await deal()) openingGameId = game.id;
