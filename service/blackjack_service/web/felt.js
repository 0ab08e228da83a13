// The table: the hands, the dealer's draws one by one, and the same in words for a screen reader.

import { cardBack, cardFace, cardName, emptyPlace } from "./cards.js";
import { byId, html } from "./dom.js";
import { sentence, signed, totalOf } from "./words.js";

const DRAW_MS = 550;
const PROMPTS = {
  playing: "Your move",
  choosing_ace: "Does your ace count 1 or 11?",
  offering_insurance: "The dealer shows an ace. Insurance?",
};

let shown = null; // the game on the table, to tell which cards are new

export async function showGame(game, { animate }) {
  const before = shown?.id === game.id ? shown : null;
  shown = game;
  let dealerCards = before?.dealer.cards.length ?? 0;
  let handsBefore = before?.hands ?? [];

  if (animate && before && game.result && !matchMedia("(prefers-reduced-motion: reduce)").matches) {
    const opening = before.dealer.cards.length + before.dealer.hidden;
    byId("banner").textContent = "";
    showHands(game, handsBefore, { withOutcomes: false });
    handsBefore = game.hands;
    for (; dealerCards < game.dealer.cards.length; dealerCards++) {
      await new Promise((resume) => setTimeout(resume, dealerCards ? DRAW_MS : DRAW_MS / 2));
      if (shown !== game) return;
      const cards = game.dealer.cards.slice(0, dealerCards + 1);
      showDealer({ cards, hidden: Math.max(opening - cards.length, 0) }, dealerCards);
    }
    await new Promise((resume) => setTimeout(resume, DRAW_MS / 2));
    if (shown !== game) return;
  }
  showDealer(game.dealer, dealerCards);
  showHands(game, handsBefore, { withOutcomes: true });
  byId("banner").textContent = headline(game);
  byId("spoken").textContent = inWords(game);
}

function showDealer(dealer, cardsBefore) {
  const cards = [
    ...dealer.cards.map((card, index) => cardFace(card, index >= cardsBefore)),
    ...Array.from({ length: dealer.hidden }, cardBack),
  ];
  byId("dealer").replaceChildren(
    html("div", { class: "hand" },
      html("h2", {}, "Dealer", Boolean(dealer.total) && badge(totalOf(dealer))),
      html("div", { class: "cards" }, cards.length ? cards : emptyPlace())));
}

function showHands(game, handsBefore, { withOutcomes }) {
  const several = game.hands.length > 1;
  const wasSplit = game.hands.length !== handsBefore.length;
  byId("hands").replaceChildren(...game.hands.map((hand, index) => {
    const cardsBefore = wasSplit ? 0 : handsBefore[index].cards.length;
    const outcome = hand.outcome && (withOutcomes || hand.outcome === "bust");
    return html("div", { class: "hand", "aria-current": several && index === game.active_hand },
      html("h2", {},
        several ? `Hand ${index + 1}` : "You",
        hand.total > 0 && badge(totalOf(hand)),
        hand.stake !== 1 && badge(`×${hand.stake}`),
        Boolean(outcome) && badge(`${hand.outcome} ${hand.net ? signed(hand.net) : ""}`, hand.net),
        index === 0 && withOutcomes && game.insurance !== null && badge(insurance(game), game.insurance.net)),
      html("div", { class: "cards" }, hand.cards.map((card, at) => cardFace(card, at >= cardsBefore))));
  }));
}

const badge = (text, net) => html("span", { class: `badge ${net > 0 ? "gain" : net < 0 ? "loss" : ""}` }, ` ${text}`);

const insurance = ({ insurance: { net } }) => (net === null ? "insured" : `insurance ${signed(net)}`);

function headline({ result, status }) {
  if (!result) return PROMPTS[status] ?? sentence(status);
  const size = Math.abs(result.net);
  return size ? `You ${result.outcome} ${size} ${size === 1 ? "bet" : "bets"}` : "You break even";
}

function inWords(game) {
  const held = (hand) => `${hand.cards.map(cardName).join(", ")}: ${totalOf(hand)}`;
  const hands = game.hands.map((hand, index) => {
    const inPlay = index === game.active_hand ? ", in play," : "";
    const name = game.hands.length > 1 ? `Hand ${index + 1}${inPlay} has` : "You have";
    return `${name} ${held(hand)}${hand.outcome ? `, ${hand.outcome}` : ""}`;
  });
  const dealer = game.dealer.cards.length ? [`The dealer has ${held(game.dealer)}`] : [];
  return [...hands, ...dealer, ...(game.insurance ? [sentence(insurance(game))] : []), headline(game)].join(". ");
}
