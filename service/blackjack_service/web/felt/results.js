// How a round came out and why, in words. The service gives each hand's `reason`. The dealer has none,
// so the page works out the dealer's blackjack or bust from the cards and the total.

import { listed, plural } from "../words.js";

const DEALER_STANDS_FROM = 17;

export const OUTCOMES = { win: "win", lose: "lose", push: "tie", bust: "bust", blackjack: "blackjack", surrender: "surrender" };

// A sentence for each `reason` of a hand.
const REASONS = {
  bust: ({ hand }) => `You went bust with ${hand.total}.`,
  natural: ({ rules }) => `Your blackjack pays ${rules.blackjack_pays}.`,
  both_naturals: ({ hand }) => (hand.net ? "You both have blackjack, and the dealer wins ties." : "You and the dealer both have blackjack."),
  dealer_natural: () => "The dealer has blackjack.",
  surrender: () => "You surrendered half your bet.",
  surrender_too_late: () => "The dealer has blackjack, so a late surrender loses the whole bet.",
  charlie: ({ hand }) => `${hand.cards.length} cards without going bust win: a Charlie.`,
  dealer_bust: ({ dealer }) => `The dealer went bust with ${dealer.total}.`,
  higher_total: ({ hand, dealer }) => `Your ${hand.total} beats the dealer's ${dealer.total}.`,
  lower_total: ({ hand, dealer }) => `The dealer's ${dealer.total} beats your ${hand.total}.`,
  equal_totals: ({ hand }) => (hand.net ? `You both have ${hand.total}, and the dealer wins equal totals.` : `You and the dealer both have ${hand.total}.`),
};

export const hasBlackjack = (dealer, rules) => rules.naturals === "both" && dealer.cards.length === 2 && dealer.total === 21;

export const isCharlie = (hand) => hand.reason === "charlie";

export const outcomeOf = (hand) => (isCharlie(hand) ? "Charlie" : OUTCOMES[hand.outcome]);

// `stakes` is { bet, unit }: a game's first bet is 1 "bet", a table's so many of "chip".
const amount = (net, { bet, unit }) => plural(Math.abs(net * bet), unit);

export const verdict = ({ result }, stakes) => (result.net ? `You ${result.outcome} ${amount(result.net, stakes)}` : "A tie");

export function dealersResult(dealer, rules) {
  if (dealer.total < DEALER_STANDS_FROM) return "The dealer did not need to draw.";
  if (hasBlackjack(dealer, rules)) return "The dealer has blackjack.";
  return dealer.total > 21 ? `The dealer went bust with ${dealer.total}.` : `The dealer has ${dealer.total}.`;
}

export function explanation(box, dealer, rules, stakes) {
  const { hands, insurance, result } = box;
  if (!result) return insurance?.net < 0 ? "The dealer has no blackjack, so the insurance is lost." : "";
  const reason = reasonFor(hands, dealer, rules);
  const outcome = (net) => (net ? `${net > 0 ? "won" : "lost"} ${amount(net, stakes)}` : "tied");
  if (insurance) {
    const yours = hands.length === 1 ? "your hand" : "your hands";
    return `${reason} Insurance ${outcome(insurance.net)}, and ${yours} ${outcome(result.net - insurance.net)}.`;
  }
  return !result.net && hands.some((hand) => hand.net) ? `${reason} Your hands cancel out.` : reason;
}

// A reason that this page does not know gets no sentence. After a split, each hand has its own badge.
function reasonFor(hands, dealer, rules) {
  const sentence = (hand) => REASONS[hand.reason]?.({ hand, dealer, rules }) ?? "";
  if (hands.length === 1) return sentence(hands[0]);
  const busts = hands.flatMap((hand, index) => (hand.reason === "bust" ? [`${index + 1}`] : []));
  if (busts.length === hands.length) return `${hands.length === 2 ? "Both" : `All ${hands.length}`} of your hands went bust.`;
  return [
    busts.length > 0 && `${busts.length > 1 ? "Hands" : "Hand"} ${listed(busts)} went bust.`,
    dealersResult(dealer, rules),
    ...hands.filter(isCharlie).slice(0, 1).map(sentence),
  ].filter(Boolean).join(" ");
}
