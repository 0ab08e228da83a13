// The flow of a shared table. What is shown comes from the service alone: its stream, and replies.

import { call, hasMovedOn, makeMove, openMoves } from "./api.js";
import { byId, write } from "./dom.js";
import { addButtons, isBusy, layOut, offer, resumePlay, whileBusy } from "./felt/buttons.js";
import { confirmed } from "./felt/confirm.js";
import { showDealer } from "./felt/hands.js";
import { hintFor, startHints } from "./felt/hints.js";
import { isUsingKeyboard } from "./felt/keys.js";
import { clearError, notice, showError } from "./felt/messages.js";
import { showRules } from "./felt/placard.js";
import { startFelt } from "./felt/start.js";
import { chartRules, startChart } from "./panels/chart.js";
import { showReview } from "./panels/review.js";
import { cameToPractise, goToPractise, openPracticeTable } from "./practice.js";
import { eraseSeat, saveSeat } from "./saved_seats.js";
import { remember, showAccuracy, startAccuracy, trainer } from "./table/accuracy.js";
import { amountToBet, mayBet, showChips, startChips } from "./table/chips.js";
import { setClock } from "./table/clock.js";
import { catchUp, forgetUndoneRounds } from "./table/history.js";
import { showInvitation } from "./table/invitation.js";
import { joinRequest, seatsSavedHere, showJoining, startJoining, whySeatIsLost } from "./table/joining.js";
import { showLastRound, showOwnReview } from "./table/last_round.js";
import { inOrder } from "./table/ordering.js";
import { pacer } from "./table/pace.js";
import { showPlot } from "./table/plot.js";
import { showGone, showPrompt, termsInWords } from "./table/prompt.js";
import { postpone, questionsAfter } from "./table/questions.js";
import { showQuiz, startQuiz } from "./table/quiz.js";
import { showRebuy, startRebuy } from "./table/rebuy.js";
import { forgetSeat, isMyTurn, keepInTab, keepSeat, myBox, myPlayer, playerAt, playerPath, randomText, seat, sitDown, tableId, takeSeat } from "./table/seat.js";
import { showSeats } from "./table/seats.js";
import { showShoe } from "./table/shoe.js";
import { shuffleAfter } from "./table/shuffles.js";
import { addViews, state, update } from "./table/state.js";
import { follow } from "./table/stream.js";
import { loadSystems, showTrainer, startTrainer } from "./table/trainer.js";
import { plural } from "./words.js";

const tablePath = `tables/${tableId}`;
const states = inOrder(tablePath, receive);
const pace = pacer(showScene);

function receive(table, wasRolledBack) {
  const [previous, me] = [state.table, myPlayer(table)];
  const before = previous && myPlayer(previous);
  state.table = table; // the pacer draws it
  if (wasRolledBack) startOver();
  if (me && me.version !== before?.version) clearError();
  if (table.players.length < table.seats) clearError("table_full");
  if (wasRolledBack || (!isBusy() && !(me && before))) checkSeat({ ...seat });
  if (!previous && !seat.id) seatsSavedHere().filter((saved) => !playerAt(table, saved)).forEach(checkSeat);
  setClock(table, Boolean(me?.actions.length) && !me.sitting_out && (!table.round || table.turn === me.seat));
  pace.show(table);
  if (!previous && table.rules.decks) loadSystems();
}

function showScene(scene) {
  update({ scene, shuffle: shuffleAfter(state, scene), ...questionsAfter(state, scene) });
  catchUp(scene);
}

// A failover has undone the latest changes, so whatever the page built on them goes too.
function startOver() {
  pace.reset();
  postpone(state.table);
  forgetUndoneRounds(state.table);
  showReview(null);
  hintFor(null);
  notice("The server lost its latest changes, so the table has gone back.");
}

// Asks why a seat is not in the table. It has ended, or it was saved without its player's number.
async function checkSeat(saved) {
  if (!saved.id) return;
  try {
    const { number } = await call("GET", playerPath(saved.id), { unlisted: true });
    if (number === saved.player) return;
    if (saved.id === seat.id) keepSeat({ player: number });
    else saveSeat(tableId, saved, { player: number });
    redraw();
  } catch (error) {
    if (error.code === "player_not_found") loseSeat(saved, error);
  }
}

function loseSeat(lost, { seatEnded }) {
  eraseSeat(lost.id);
  if (lost.id === seat.id) standUp();
  if (!seat.id) keepInTab({ lost: whySeatIsLost(lost, seatEnded) });
  redraw();
}

function standUp() {
  forgetSeat();
  closeDialogs();
  update({ tapped: 0, history: { key: null, latest: null } });
}

const closeDialogs = () => document.querySelectorAll("dialog[open]").forEach((dialog) => dialog.close());

const redraw = () => state.table && pace.show(state.table);

function showFelt({ scene: { table, round } }) {
  showDealer(round?.number, round?.dealer ?? { cards: [], hidden: 0 }, table.rules);
  showRules(table.rules, termsInWords(table));
  chartRules({ rules: table.rules });
}

function showMoves(state) {
  const { table, round } = state.scene;
  const me = myPlayer(table);
  layOut(table.rules);
  if (isMyTurn(state.scene)) offer(openMoves(me.actions), me.unaffordable);
  else offer(mayBet(state) ? ["bet"] : []);
  hintFor(isMyTurn(state.scene) ? { path: playerPath(), version: me.version, box: myBox(round) } : null);
}

// Sends a request whose reply is the player.
const act = (send) => whileBusy(async () => {
  try {
    const player = await send();
    clearError();
    states.offer(player.table);
    redraw(); // the state may be an old one, but the tab's seat may be new
  } catch (error) {
    if (!hasMovedOn(error)) return fail(error);
    notice("The table had moved on, so that was not played.");
    await states.refresh().catch(fail);
  }
});

function fail(error) {
  if (error.code === "table_not_found") close();
  else if (error.code === "player_not_found") loseSeat({ ...seat }, error);
  else showError(error);
}

const post = (action, body) => call("POST", `${playerPath()}/${action}`, { body, version: myPlayer(state.table).version });

const move = (name) => act(() => makeMove(playerPath(), myPlayer(state.table).version, name));

const bet = () => act(async () => {
  // Entropy keeps the server from picking the cards, but would change those of a chosen seed.
  const body = { amount: amountToBet(state), entropy: state.table.shoe.source === "server" ? randomText() : undefined };
  const player = await post("bet", body);
  keepSeat({ lastBet: body.amount });
  update({ tapped: 0 });
  pace.moveOn(); // the player has read the results
  return player;
});

// For a request from a button or form that the reply removes.
async function actThenPlay(send) {
  const byKeyboard = isUsingKeyboard();
  await act(send);
  resumePlay({ byKeyboard });
}

const returnTo = (saved) => actThenPlay(async () => {
  takeSeat(saved);
  const player = await call("GET", playerPath());
  keepSeat({ player: player.number });
  return player;
});

function mayLeave(question) {
  const loss = myBox(state.table.round) ? "Your hand will stand, and your" : "Your";
  return confirmed(`${question} ${loss} chips will be gone.`, { yes: "Leave", no: "Stay" });
}

const cashOut = () => call("POST", `${playerPath()}/cash-out`).then(standUp);

async function leave() {
  if (await mayLeave("Leave the table?")) await whileBusy(() => cashOut().catch(fail));
}

// The seat here is given up, so that nobody waits for it.
async function practiseWith(decks) {
  const { players, rules } = state.table;
  const me = myPlayer(state.table);
  if (decks === rules.decks) return notice(`This table has ${plural(decks, "deck")} already.`);
  const losesNothing = !me || (players.length === 1 && me.version === 0);
  if (!losesNothing && !(await mayLeave(`Leave this table for a new one with ${plural(decks, "deck")}?`))) return;
  await whileBusy(async () => {
    try {
      const id = await openPracticeTable(decks);
      if (seat.id) await cashOut();
      goToPractise(id);
    } catch (error) {
      fail(error);
    }
  });
}

function openAnother() {
  const { rules, seats, buy_in, max_buy_in, min_bet, max_bet, penetration, turn_seconds } = state.table;
  const body = { rules, seats, buy_in, max_buy_in, min_bet, max_bet, penetration, turn_seconds };
  whileBusy(() => call("POST", "tables", { body }).then(({ id }) => location.assign(`table?id=${id}`), showError));
}

function startPractice() {
  if (trainer.mode === "off") remember({ mode: "show" });
  if (seat.id) return;
  const saved = seatsSavedHere().find(({ isPractice }) => isPractice);
  if (saved) returnTo(saved);
  else act(() => sitDown({ name: joinRequest().name }, { isPractice: true }));
}

function showConnection(isUp) {
  if (isUp && byId("connection").textContent) clearError();
  document.body.classList.toggle("disconnected", !isUp);
  write("connection", isUp ? "" : "The connection is lost, so this may be out of date. Reconnecting…");
}

function close() {
  const wasKnown = Boolean(state.table || seat.id || seatsSavedHere().length);
  update({ isGone: true, question: null });
  forgetSeat();
  for (const { id } of seatsSavedHere()) eraseSeat(id);
  closeDialogs();
  clearError();
  offer([]);
  hintFor(null);
  setClock({ seconds_left: null }, false);
  showGone({ wasKnown });
}

addViews(showFelt, showSeats, showPrompt, showChips, showRebuy, showMoves, (state) => showJoining(state, returnTo));
addViews(showShoe, showTrainer, showQuiz, showAccuracy, showPlot, showLastRound, showOwnReview);

startFelt();
startHints();
startChart();
startChips();
startJoining();
startRebuy((amount) => actThenPlay(() => post("rebuy", { amount })));
startTrainer(practiseWith);
startQuiz();
startAccuracy();
addButtons(move, { name: "bet", label: "Bet", key: "B", act: bet });
byId("join").addEventListener("submit", (event) => {
  event.preventDefault();
  actThenPlay(() => sitDown(joinRequest()));
});
byId("leave").addEventListener("click", leave);
byId("open-another").addEventListener("click", openAnother);
byId("sit-out").addEventListener("click", () => act(() => post("sit-out")));
showInvitation();

if (cameToPractise()) startPractice();
if (tableId) await follow(tablePath, states.offer, showConnection);
close();
