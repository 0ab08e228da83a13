// What the table waits for, or how the round came out, as this player should hear it.

import { write } from "../dom.js";
import { cardsInWords } from "../felt/hands.js";
import { dealersResult, explanation, verdict } from "../felt/results.js";
import { counted, figure, listed, PROMPTS } from "../words.js";
import { myBox, myPlayer, nameOf } from "./seat.js";

const OTHERS_TURN = {
  playing: "is playing",
  choosing_ace: "is counting an ace",
  offering_insurance: "is asked about insurance",
};

export function showPrompt(scene) {
  const { table, round, phase } = scene;
  const me = myPlayer(table);
  const box = myBox(round);
  const isLive = round !== null && round === table.round;
  const [headline, why] = phase === "drawing" ? ["The dealer's turn", ""] : (isLive ? duringPlay : betweenRounds)(scene, me, box);
  const myTurn = isLive && table.turn === me?.seat;
  write("banner", headline);
  write("why", why);
  document.title = myTurn ? "Your move · Blackjack" : "Blackjack table";
  if (phase === "drawing") return;
  const cards = myTurn || (box?.result && me?.bet === null) ? cardsInWords(box, round.dealer) : [];
  write("spoken", [...cards, why, headline].join(" "));
}

const stakesOf = (box) => ({ bet: box.bet, unit: "chip" });

function duringPlay({ table, round }, me, box) {
  const onTurn = round.boxes.find(({ seat }) => seat === table.turn);
  const headline = onTurn === box ? PROMPTS[table.status] : `${nameOf(onTurn)} ${OTHERS_TURN[table.status]}`;
  if (box) return [headline, onTurn === box && table.status !== "playing" ? "" : explanation(box, round.dealer, table.rules, stakesOf(box))];
  if (me?.bet) return [headline, `Your ${counted(me.bet, "chip")} will be on the next round.`];
  return [headline, me?.actions.includes("bet") ? "You can bet on the next round already." : ""];
}

function betweenRounds({ table, round, phase }, me, box) {
  const result = box && [verdict(box, stakesOf(box)), explanation(box, round.dealer, table.rules, stakesOf(box))];
  const dealers = round ? dealersResult(round.dealer, table.rules) : "";
  if (phase === "behind") return result ?? [`Round ${round.number} is over`, dealers];
  if (!me) return [table.players.length ? "The players are betting" : "Take a seat", dealers];
  if (me.bet !== null) {
    const awaited = table.players.filter((player) => player.actions.includes("bet") && !player.sitting_out);
    return [`Waiting for ${awaited.length > 2 ? `${awaited.length} players` : listed(awaited.map(nameOf))}`, `You bet ${counted(me.bet, "chip")}.`];
  }
  if (!me.actions.includes("bet")) return [result?.[0] ?? "You are out of chips", "You have less than the smallest bet. Leave, and sit down again for fresh chips."];
  if (me.sitting_out) return [result?.[0] ?? "You are sitting out", `${result?.[1] ?? ""} Nobody waits for you until you bet.`];
  return result ?? ["Place your bet", `Tap chips to bet ${figure(table.min_bet)} to ${figure(table.max_bet)}.`];
}

// What the Rules button adds at a table.
export const termsInWords = (table) => [
  `Everyone starts with ${counted(table.buy_in, "play chip")}, and bets ${figure(table.min_bet)} to ${figure(table.max_bet)} on a round.`,
  `With two or more seated, you have ${counted(table.turn_seconds, "second")} for a bet or a move. After that you stand, and sit out until you bet again.`,
  ...(table.rules.decks ? [`The shoe is shuffled after the round that reaches the red cut card, ${figure(table.penetration * 100)}% of the way in.`] : []),
];
