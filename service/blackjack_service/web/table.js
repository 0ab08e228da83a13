// The flow of a shared table. What is shown comes from the service alone: its stream, and replies.

import { call, hasMovedOn, makeMove, openMoves } from "./api.js";
import { byId, write } from "./dom.js";
import { addButtons, isBusy, layOut, offer, resumePlay, whileBusy } from "./felt/buttons.js";
import { confirmed } from "./felt/confirm.js";
import { showDealer } from "./felt/hands.js";
import { hintFor } from "./felt/hints.js";
import { isUsingKeyboard } from "./felt/keys.js";
import { clearError, notice, showError } from "./felt/messages.js";
import { showRules } from "./felt/placard.js";
import { chartRules } from "./panels/chart.js";
import { showReview } from "./panels/review.js";
import { cameToPractise } from "./practice.js";
import { eraseSeat } from "./saved_seats.js";
import { amountToBet, showChips } from "./table/chips.js";
import { setClock } from "./table/clock.js";
import { showInvitation } from "./table/invitation.js";
import { joinRequest, seatsSavedHere, showJoining, whySeatIsLost } from "./table/joining.js";
import { forgetLastRound, showLastRound } from "./table/last_round.js";
import { inOrder } from "./table/ordering.js";
import { pacer } from "./table/pace.js";
import { forgetChipsFrom, plotChips, recordChips } from "./table/plot.js";
import { showGone, showPrompt, termsInWords } from "./table/prompt.js";
import { onRebuy, showRebuy } from "./table/rebuy.js";
import { forgetSeat, keepInTab, keepSeat, myBox, myPlayer, playerAt, playerPath, randomText, seat, sitDown, tableId, takeSeat } from "./table/seat.js";
import { showSeats } from "./table/seats.js";
import { showShoe } from "./table/shoe.js";
import { trackShoe } from "./table/shuffles.js";
import { follow } from "./table/stream.js";
import { trackOwnMoves } from "./table/timeouts.js";
import { train } from "./table/trainer.js";

const tablePath = `tables/${tableId}`;
const states = inOrder(tablePath, receive);
const pace = pacer(draw);

let table = null;
let isGone = false;

function receive(state, wasRolledBack) {
  const [previous, me] = [table, myPlayer(state)];
  const before = previous && myPlayer(previous);
  table = state;
  if (wasRolledBack) startOver();
  if (me && me.version !== before?.version) clearError();
  if (state.players.length < state.seats) clearError("table_full");
  if (!isBusy() && !(me?.version >= before?.version)) checkSeat(seat);
  if (!previous && !seat.id) seatsSavedHere().filter((saved) => !playerAt(state, saved)).forEach(checkSeat);
  trackOwnMoves(state);
  trackShoe(state);
  setClock(state, Boolean(me?.actions.length) && !me.sitting_out && (!state.round || state.turn === me.seat));
  pace.show(state);
}

// A failover has undone the latest changes, so whatever the page built on them goes too.
function startOver() {
  pace.reset();
  forgetLastRound();
  hintFor(null);
  notice("The server lost its latest changes, so the table has gone back.");
  if (!seat.id) return;
  forgetChipsFrom(table.last_round);
  keepSeat({ ownMoves: null });
}

// The stream names no ids, so only the service can say whether a seat is still this browser's.
function checkSeat({ id, name, number }) {
  if (!id) return;
  call("GET", playerPath(id), { unlisted: true }).catch((error) => error.code === "player_not_found" && loseSeat({ id, name, number }));
}

function loseSeat(lost) {
  const reason = whySeatIsLost(lost);
  eraseSeat(lost.id);
  if (lost.id === seat.id) standUp();
  if (!seat.id) keepInTab({ lost: reason });
  redraw();
}

function standUp() {
  forgetSeat();
  showReview(null);
  redraw();
}

const redraw = () => table && pace.show(table);

function draw(scene) {
  if (isGone) return;
  const { table: shown, round, phase } = scene;
  const me = myPlayer(shown);
  const mayBet = phase !== "drawing" && me?.actions.includes("bet");
  const isMyTurn = phase === "current" && shown.turn === me?.seat;
  showDealer(round?.number, round?.dealer ?? { cards: [], hidden: 0 }, shown.rules);
  showSeats(scene);
  showPrompt(scene);
  showRules(shown.rules, termsInWords(shown));
  chartRules({ rules: shown.rules });
  showJoining(shown, me, returnTo);
  layOut(shown.rules);
  showChips(shown, mayBet ? me : null);
  showRebuy(shown, me);
  if (isMyTurn) offer(openMoves(me.actions), me.unaffordable);
  else offer(mayBet ? ["bet"] : []);
  hintFor(isMyTurn ? { path: playerPath(), version: me.version, box: myBox(round) } : null);
  if (phase === "drawing") return;
  showLastRound(scene);
  recordChips(shown);
  plotChips(shown);
  if (phase === "behind") return;
  showShoe(shown);
  train(shown);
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
  else if (error.code === "player_not_found") loseSeat({ ...seat });
  else showError(error);
}

const post = (action, body) => call("POST", `${playerPath()}/${action}`, { body, version: myPlayer(table).version });

const move = (name) => act(() => makeMove(playerPath(), myPlayer(table).version, name));

const bet = () => act(async () => {
  // Entropy keeps the server from picking the cards, but would change those of a chosen seed.
  const body = { amount: amountToBet(), entropy: table.shoe.source === "server" ? randomText() : undefined };
  const player = await post("bet", body);
  keepSeat({ lastBet: body.amount });
  pace.moveOn(); // the player has read the results
  return player;
});

// For a request from a button or form that the reply removes.
async function actThenPlay(send) {
  const byKeyboard = isUsingKeyboard();
  await act(send);
  resumePlay({ byKeyboard });
}

const returnTo = (saved) => actThenPlay(() => {
  takeSeat(saved);
  return call("GET", playerPath());
});

async function leave() {
  const loss = myBox(table.round) ? "Your hand will stand, and your" : "Your";
  if (!(await confirmed(`Leave the table? ${loss} chips will be gone.`, { yes: "Leave", no: "Stay" }))) return;
  await whileBusy(() => call("POST", `${playerPath()}/cash-out`).then(standUp, fail));
}

function showConnection(isUp) {
  if (isUp && byId("connection").textContent) clearError();
  document.body.classList.toggle("disconnected", !isUp);
  write("connection", isUp ? "" : "The connection is lost, so this may be out of date. Reconnecting…");
}

function close() {
  isGone = true;
  forgetSeat();
  for (const { id } of seatsSavedHere()) eraseSeat(id);
  clearError();
  offer([]);
  hintFor(null);
  setClock({ seconds_left: null }, false);
  showGone({ wasSeen: table !== null });
}

addButtons(move, { name: "bet", label: "Bet", key: "B", act: bet });
onRebuy((amount) => actThenPlay(() => post("rebuy", { amount })));
byId("join").addEventListener("submit", (event) => {
  event.preventDefault();
  actThenPlay(() => sitDown(joinRequest()));
});
byId("leave").addEventListener("click", leave);
byId("sit-out").addEventListener("click", () => act(() => post("sit-out")));
showInvitation();

if (cameToPractise && !seat.id) act(() => sitDown({ name: joinRequest().name }));
if (tableId) await follow(tablePath, states.offer, showConnection);
close();
