// Real cards for a question's hand, which the service gives only as values.

/** @import { Card } from "blackjack-api" */
/** @import { Question } from "./topics.js" */

import { pickAny } from "./chance.js";

const SUITS = /** @type {const} */ (["clubs", "diamonds", "hearts", "spades"]);
const TENS = ["10", "J", "Q", "K"];

/**
 * No card is shown twice while another of its value is left, so that one deck could hold them all.
 * @param {Question} question
 */
export function dealFor({ topic, example }) {
  const used = new Set();
  const chosenAces = [...(example.ace_values ?? [])];

  /** @param {string} value */
  function card(value) {
    const all = (value === "10" ? TENS : [value]).flatMap((rank) => SUITS.map((suit) => ({ rank, suit })));
    const unused = all.filter(({ rank, suit }) => !used.has(rank + suit));
    const { rank, suit } = pickAny(unused.length ? unused : all);
    used.add(rank + suit);
    // The felt marks an ace whose value is null as the one to be chosen.
    const isToChoose = value === "A" && !chosenAces.length && topic.row.startsWith("ace on");
    return /** @type {Card} */ ({ rank, suit, value: isToChoose ? null : value === "A" ? (chosenAces.shift() ?? 1) : Number(value) });
  }

  const hand = { cards: example.hand.map(card), total: example.total, soft: example.soft, stake: 1, outcome: null };
  const upCards = topic.column === "none" ? [] : [card(topic.column)];
  return { box: { hands: [hand], active_hand: 0, insurance: null }, dealer: { cards: upCards, hidden: upCards.length } };
}
