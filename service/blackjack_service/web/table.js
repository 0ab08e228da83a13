// The flow of a shared table. What is shown comes from the service alone: its stream, and replies.

import { call, hasMovedOn, makeMove, openMoves } from "./api.js";
import { byId, write } from "./dom.js";
import { addButtons, isBusy, layOut, offer, takeOver, whileBusy } from "./felt/buttons.js";
import { confirmed } from "./felt/confirm.js";
import { showDealer } from "./felt/hands.js";
import { hintFor } from "./felt/hints.js";
import { isUsingKeyboard } from "./felt/keys.js";
import { clearError, notice, showError } from "./felt/messages.js";
import { showRules } from "./felt/placard.js";
import { chartRules } from "./panels/chart.js";
import { copyButton } from "./panels/copy.js";
import { showReview } from "./panels/review.js";
import { amountToBet, showChips } from "./table/chips.js";
import { hasRunOut, setClock } from "./table/clock.js";
import { showLastRound } from "./table/last_round.js";
import { pacer } from "./table/pace.js";
import { plotChips, recordChips } from "./table/plot.js";
import { showPrompt, termsInWords } from "./table/prompt.js";
import { earlierSeat, forgetSeat, keepSeat, myBox, myPlayer, playerPath, randomText, seat, sitDown, tableId, usualName } from "./table/seat.js";
import { showSeats } from "./table/seats.js";
import { showShoe } from "./table/shoe.js";
import { follow } from "./table/stream.js";
import { train } from "./table/trainer.js";

const pace = pacer(draw);

let table = null;
let isGone = false;

function receive(state) {
  if (state.version < table?.version) return; // the stream and a reply can overtake each other
  const [before, me] = [table && myPlayer(table), myPlayer(state)];
  if (me?.sitting_out && before && !before.sitting_out && hasRunOut()) notice("Your time ran out.");
  if (!isBusy() && (!me || me.name !== seat.name || !(me.version >= before?.version))) checkSeat();
  table = state;
  setClock(state, Boolean(me?.actions.length) && !me.sitting_out && (!state.round || state.turn === me.seat));
  pace.show(state);
}

// The stream names no ids, so only the service can say whether the seat is still this player's.
function checkSeat() {
  const { id } = seat;
  if (id) call("GET", playerPath(), { unlisted: true }).catch((error) => id === seat.id && error.code === "player_not_found" && fail(error));
}

function draw(scene) {
  if (isGone) return;
  const { table: shown, round, phase } = scene;
  const me = myPlayer(shown);
  const actions = phase === "drawing" ? [] : (me?.actions ?? []);
  const isMyTurn = phase === "current" && shown.turn === me?.seat;
  showDealer(round?.number, round?.dealer ?? { cards: [], hidden: 0 }, shown.rules);
  showSeats(scene);
  showPrompt(scene);
  showRules(shown.rules, termsInWords(shown));
  chartRules({ rules: shown.rules });
  showJoining(shown, me);
  layOut(shown.rules);
  showChips(shown, actions.includes("bet") ? me : null);
  offer(isMyTurn ? openMoves(actions) : actions.filter((action) => action === "bet"));
  hintFor(isMyTurn ? { path: playerPath(), moment: me.version } : null);
  if (phase === "drawing") return;
  showLastRound(shown);
  recordChips(shown);
  plotChips(shown);
  if (phase === "behind") return;
  showShoe(shown);
  train(shown);
}

function showJoining({ players, seats }, me) {
  byId("join").hidden = Boolean(me);
  byId("playing").hidden = byId("leave").hidden = !me;
  const earlier = earlierSeat();
  byId("return").hidden = !players.some((player) => player.seat === earlier?.number && player.name === earlier.name && !player.left);
  write("join-note", players.length < seats ? "You are watching. Sit down to play, with free chips." : "You are watching. Every seat is taken, but one that has long been idle can be had.");
}

// Sends a request whose reply is the player.
const act = (send) => whileBusy(async () => {
  try {
    const player = await send();
    clearError();
    receive(player.table);
  } catch (error) {
    if (!hasMovedOn(error)) return fail(error);
    notice("The table had moved on, so that was not played.");
    await call("GET", `tables/${tableId}`).then(receive, fail);
  }
});

function fail(error) {
  if (error.code === "table_not_found") return showGone();
  if (error.code !== "player_not_found") return showError(error);
  standUp();
  notice("You no longer have a seat here. Sit down to play again.");
}

function standUp() {
  forgetSeat();
  showReview(null);
  if (table) pace.show(table);
}

const move = (name) => act(() => makeMove(playerPath(), myPlayer(table).version, name));

const bet = () => act(async () => {
  // Entropy keeps the server from picking the cards, but would change those of a chosen seed.
  const body = { amount: amountToBet(), entropy: table.shoe.source === "server" ? randomText() : undefined };
  const player = await call("POST", `${playerPath()}/bet`, { body, version: myPlayer(table).version });
  keepSeat({ lastBet: body.amount });
  pace.moveOn(); // he has read the results
  return player;
});

async function join(event) {
  event.preventDefault();
  const byKeyboard = isUsingKeyboard();
  await act(() => sitDown(byId("name").value.trim()));
  takeOver({ byKeyboard });
}

async function leave() {
  const loss = myBox(table.round) ? "Your hand will stand, and your" : "Your";
  if (!(await confirmed(`Leave the table? ${loss} chips will be gone.`, { yes: "Leave", no: "Stay" }))) return;
  await whileBusy(() => call("DELETE", playerPath()).then(standUp, fail));
}

function showConnection(isUp) {
  if (isUp && byId("connection").textContent) clearError();
  write("connection", isUp ? "" : "The connection is lost, so this may be out of date. Reconnecting…");
}

function showGone() {
  isGone = true;
  forgetSeat();
  clearError();
  offer([]);
  hintFor(null);
  setClock({ seconds_left: null }, false);
  document.title = "No table · Blackjack";
  document.body.classList.add("gone");
  write("connection", "");
  write("banner", "This table is gone");
  write("why", "It has expired, or the link is incomplete.");
  write("spoken", "This table is gone.");
}

const openCasinoTable = () =>
  whileBusy(() => call("POST", "tables", { body: { preset: "casino" } }).then(({ id }) => location.assign(`table?id=${id}`), showError));

addButtons(move, { name: "bet", label: "Bet", key: "B", act: bet });
byId("name").value = usualName();
byId("join").addEventListener("submit", join);
byId("leave").addEventListener("click", leave);
byId("sit-out").addEventListener("click", () => act(() => call("POST", `${playerPath()}/sit-out`)));
byId("open-casino").addEventListener("click", openCasinoTable);
byId("return").addEventListener("click", () => {
  keepSeat(earlierSeat());
  act(() => call("GET", playerPath()));
});
write("link", new URL(`table?id=${tableId}`, document.baseURI).href);
byId("link").after(copyButton("Copy link", byId("link")));

if (tableId) await follow(`tables/${tableId}`, receive, showConnection);
showGone();
