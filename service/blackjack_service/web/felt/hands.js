// The dealer's hand and a box's hands: drawn, and in words for a screen reader.

import { byId, html, put } from "../dom.js";
import { signed, totalOf } from "../words.js";
import { cardBack, cardFace, cardName, emptyPlace } from "./cards.js";
import { hasBlackjack, outcomeOf } from "./results.js";

const DRAW_MS = 550;

const drawn = new WeakMap(); // what each place shows, so that only new cards slide in

// `roundId` is anything that differs from one round to the next.
function redraw(place, roundId, content, hands, build) {
  const before = drawn.get(place);
  const json = JSON.stringify([roundId, content]);
  if (before?.json === json) return;
  drawn.set(place, { json, roundId, hands });
  const onFelt = before && before.roundId === roundId ? before.hands.flatMap((hand) => hand.cards.map(cardName)) : [];
  function isNew(card) {
    const index = onFelt.indexOf(cardName(card));
    if (index >= 0) onFelt.splice(index, 1); // a shoe can deal the same card twice
    return index < 0;
  }
  put(place, build(isNew));
}

function cardRow(cards) {
  const row = html("div", { class: "cards" }, cards.length ? cards : emptyPlace());
  row.style.setProperty("--count", Math.max(cards.length, 1));
  return row;
}

export const badge = (text, net = 0) =>
  html("span", { class: `badge ${net > 0 ? "gain" : net < 0 ? "loss" : ""}` }, ` ${text}`);

export function showDealer(roundId, dealer, rules) {
  redraw(byId("dealer"), roundId, dealer, [dealer], (isNew) =>
    html("div", { class: "hand" },
      html("p", { class: "caption" }, "Dealer",
        dealer.total > 0 && badge(hasBlackjack(dealer, rules) ? "blackjack" : totalOf(dealer)),
        dealer.total > 21 && badge("bust")),
      cardRow([
        ...dealer.cards.map((card) => cardFace(card, { isNew: isNew(card) })),
        ...Array.from({ length: dealer.hidden }, cardBack),
      ])));
}

// `box` is a game, or a box at a table. Amounts are shown times `bet`.
export function showHands(place, roundId, box, rules, { bet = 1, owner = "" } = {}) {
  const { hands, active_hand, insurance } = box;
  const several = hands.length > 1;
  place.dataset.hands = hands.length;
  redraw(place, roundId, [hands, active_hand, insurance], hands, (isNew) => hands.map((hand, index) =>
    html("div", { class: "hand", "aria-current": several && index === active_hand && "true" },
      html("p", { class: "caption" },
        html("span", { class: "owner" }, several ? [html("span", { class: "word" }, "Hand "), `${index + 1}`] : owner),
        hand.total > 0 && hand.outcome !== "blackjack" && badge(totalOf(hand)),
        hand.stake !== 1 && badge(`×${hand.stake}`),
        hand.outcome !== null && outcomeBadge(hand, bet),
        index === 0 && insurance !== null && insuranceBadge(insurance, bet)),
      cardRow(hand.cards.map((card) =>
        cardFace(card, { isNew: isNew(card), showValue: card.rank === "A" && rules.aces === "chosen" }))))));
}

function outcomeBadge(hand, bet) {
  const shown = badge(outcomeOf(hand), hand.net);
  shown.dataset.outcome = outcomeOf(hand);
  if (hand.net) shown.append(html("span", { class: "amount" }, ` ${signed(hand.net * bet)}`));
  return shown;
}

function insuranceBadge({ net }, bet) {
  const shown = badge(net === null ? "insured" : `insurance ${signed(net * bet)}`, net);
  shown.classList.add("insurance");
  return shown;
}

// A settled box as it stood before the dealer's turn.
export const beforeSettlement = (box) => ({
  ...box,
  result: null,
  net_chips: null,
  insurance: box.insurance && { ...box.insurance, net: null },
  hands: box.hands.map((hand) => (hand.outcome === "bust" ? hand : { ...hand, outcome: null, net: null })),
});

// The dealer's hand at each step from `before` to `after`, at a pace that can be followed.
export async function* dealerDraws(before, after) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const opening = before.cards.length + before.hidden;
  for (let count = before.cards.length; count <= after.cards.length; count++) {
    yield { cards: after.cards.slice(0, count), hidden: Math.max(opening - count, 0) };
    const isDrawing = count > before.cards.length && count < after.cards.length;
    await new Promise((resume) => setTimeout(resume, isDrawing ? DRAW_MS : DRAW_MS / 2));
  }
}

// Sentences. `box` is null for someone who is not in the round.
export function cardsInWords(box, dealer) {
  const held = (hand) => `${hand.cards.map(cardName).join(", ")}: ${totalOf(hand)}`;
  const hands = (box?.hands ?? []).map((hand, index) => {
    const inPlay = index === box.active_hand ? ", in play," : "";
    const name = box.hands.length > 1 ? `Hand ${index + 1}${inPlay} has` : "You have";
    return `${name} ${held(hand)}${hand.outcome ? `, ${outcomeOf(hand)}` : ""}.`;
  });
  return dealer.cards.length ? [...hands, `The dealer has ${held(dealer)}.`] : hands;
}
