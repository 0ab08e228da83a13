// The count of a shoe.

import { isBalanced, startingCount } from "../tags.js";
import { signed } from "../words.js";

const DECK = 52;

const sumOver = (cards, tags) => Object.entries(cards).reduce((sum, [value, count]) => sum + count * tags[value], 0);

// `true` is null for an unbalanced system, whose running count starts below zero instead.
export function countOf(shoe, decks, tags) {
  const start = startingCount(tags, decks);
  const running = start + sumOver(shoe.seen, tags);
  const unseen = Math.max(shoe.unseen, 1);
  return { start, running, unseen, true: isBalanced(tags) ? Math.floor((running * DECK) / unseen) : null };
}

// Such as "−1 ÷ 5.9 decks = −0.2, rounded down". It has enough decimals for the sum to come out as shown.
export function trueCountSum({ running, unseen, true: whole }) {
  const [decks, quotient] = [unseen / DECK, (running * DECK) / unseen];
  function comesOut(decimals) {
    const asShown = running / decks.toFixed(decimals);
    if (Math.abs(asShown - quotient) >= 0.05) return false;
    return quotient === whole || [asShown, Number(quotient.toFixed(decimals))].every((each) => each > whole && each < whole + 1);
  }
  const decimals = [1, 2, 3, 4, 5].find(comesOut) ?? 6;
  const result = quotient === whole ? signed(whole) : `${signed(quotient, decimals)}, rounded down`;
  return `${signed(running)} ÷ ${decks.toFixed(decimals)} decks = ${result}`;
}
