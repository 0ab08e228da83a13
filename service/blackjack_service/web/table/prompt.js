// What the table waits for, or how the round came out, from this player's point of view.

import { byId, write } from "../dom.js";
import { cardsInWords } from "../felt/hands.js";
import { dealersResult, explanation, verdict } from "../felt/results.js";
import { figure, labelOf, listed, nameOf, plural, PROMPTS } from "../words.js";
import { latestRound } from "./history.js";
import { myBox, myPlayer } from "./seat.js";

const OTHERS_TURN = {
  playing: "is playing",
  choosing_ace: "is counting an ace",
  offering_insurance: "is asked about insurance",
};

const OUT_OF_CHIPS = "You need a rebuy to bet again.";

export function showPrompt(state) {
  const { scene } = state;
  const { table, round, phase } = scene;
  const me = myPlayer(table);
  const box = myBox(round);
  const isLive = round !== null && round === table.round;
  const latest = latestRound(state);
  const [headline, reason] = phase === "drawing" ? ["The dealer's turn", ""] : (isLive ? duringPlay : betweenRounds)(scene, me, box);
  const why = me && !box && me.bet === null && latest && phase !== "drawing" ? `${missedResult(latest)} ${me.actions.includes("bet") ? "" : OUT_OF_CHIPS}`.trim() : reason;
  const myTurn = isLive && table.turn === me?.seat;
  write("banner", headline);
  write("why", why);
  write("timed-out", timeoutInWords(me, myBox(table.round) ?? myBox(latest)));
  document.title = myTurn ? "Your move · Blackjack" : "Blackjack table";
  if (phase === "drawing") return;
  const cards = myTurn || (box?.result && me?.bet === null) ? cardsInWords(box, round.dealer) : [];
  write("spoken", [...cards, why, headline].join(" "));
}

const stakesOf = (box) => ({ bet: box.bet, unit: "chip" });

// For a player whose last round has left the felt, perhaps while they were away.
function missedResult(round) {
  const { net_chips } = myBox(round);
  const result = net_chips ? `you ${net_chips > 0 ? "won" : "lost"} ${plural(Math.abs(net_chips), "chip")}` : "you tied";
  return `In your last hand, in round ${round.number}, ${result}.`;
}

// It stays on the felt until the player acts again.
function timeoutInWords(me, box) {
  if (!me?.timed_out) return "";
  return `Your time ran out${box?.clock_moves ? ", so the clock finished your hand" : ""}. You sit out until you bet.`;
}

function duringPlay({ table, round }, me, box) {
  const onTurn = round.boxes.find(({ seat }) => seat === table.turn);
  const headline = onTurn === box ? PROMPTS[table.status] : `${nameOf(onTurn)} ${OTHERS_TURN[table.status]}`;
  if (onTurn === box && me?.unaffordable?.length) return [headline, lackOfChips(me)];
  if (box) return [headline, onTurn === box && table.status !== "playing" ? "" : explanation(box, round.dealer, table.rules, stakesOf(box))];
  if (me?.bet) return [headline, `Your ${plural(me.bet, "chip")} will be on the next round.`];
  if (!me) return [headline, ""];
  return [headline, me.actions.includes("bet") ? "You can bet on the next round already." : OUT_OF_CHIPS];
}

const lackOfChips = ({ unaffordable }) =>
  `${listed(unaffordable.map(labelOf))} ${unaffordable.length > 1 ? "take" : "takes"} more chips than you have.`;

function betweenRounds({ table, round, phase }, me, box) {
  const result = box && [verdict(box, stakesOf(box)), explanation(box, round.dealer, table.rules, stakesOf(box))];
  const dealers = round ? dealersResult(round.dealer, table.rules) : "";
  if (phase === "behind") return result ?? [`Round ${round.number} is over`, dealers];
  if (!me) return [table.players.length ? "The players are betting" : "Take a seat", dealers];
  if (me.bet !== null) {
    const awaited = table.players.filter((player) => player.actions.includes("bet") && !player.sitting_out);
    return [`Waiting for ${awaited.length > 2 ? `${awaited.length} players` : listed(awaited.map(nameOf))}`, `You bet ${plural(me.bet, "chip")}.`];
  }
  if (!me.actions.includes("bet")) return [result?.[0] ?? "You are out of chips", `${result?.[1] ?? ""} ${OUT_OF_CHIPS}`];
  if (me.sitting_out && !me.timed_out) return [result?.[0] ?? "You are sitting out", `${result?.[1] ?? ""} Nobody waits for you until you bet.`];
  return result ?? ["Place your bet", `Tap chips to bet ${figure(table.min_bet)} to ${figure(table.max_bet)}.`];
}

// Unless this browser has known the table, a mistyped link is as likely.
export function showGone({ wasKnown }) {
  const headline = wasKnown ? "This table is gone" : "There is no table at this link";
  document.title = "No table · Blackjack";
  document.body.classList.add("gone");
  byId("quiz").hidden = true;
  write("connection", "");
  write("banner", headline);
  write("why", wasKnown ? "The server was restarted, or the table was left too long." : "Check that you have the whole link. If you do, the table has ended.");
  write("spoken", `${headline}.`);
}

// What the Rules button adds at a table.
export const termsInWords = (table) => [
  `A player brings or tops up to at most ${plural(table.max_buy_in, "play chip")}, and bets ${figure(table.min_bet)} to ${figure(table.max_bet)} on a round.`,
  `With two or more seated, you have ${plural(table.turn_seconds, "second")} for a bet or a move. After that you stand, and sit out until you bet again.`,
  ...(table.rules.decks ? [`The shoe is shuffled after the round that reaches the red cut card, ${figure(table.penetration * 100)}% of the way in.`] : []),
];
