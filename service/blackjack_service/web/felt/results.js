// How a round came out and why, in words.

import { counted } from "../words.js";

export const OUTCOMES = { win: "win", lose: "lose", push: "tie", bust: "bust", blackjack: "blackjack", surrender: "surrender" };

export const hasBlackjack = (dealer, rules) => rules.naturals === "both" && dealer.cards.length === 2 && dealer.total === 21;

// `stakes` is { bet, unit }: a game's first bet is 1 "bet", a table's so many of "chip".
const amount = (net, { bet, unit }) => counted(Math.abs(net * bet), unit);

export const verdict = ({ result }, stakes) => (result.net ? `You ${result.outcome} ${amount(result.net, stakes)}` : "A tie");

export function dealersResult(dealer, rules) {
  if (hasBlackjack(dealer, rules)) return "The dealer has blackjack.";
  return dealer.total > 21 ? `The dealer went bust with ${dealer.total}.` : `The dealer has ${dealer.total}.`;
}

export function explanation(box, dealer, rules, stakes) {
  const { hands, insurance, result } = box;
  if (!result) return insurance?.net < 0 ? "The dealer has no blackjack, so the insurance is lost." : "";
  const reason = hands.length === 1 ? reasonFor(hands[0], dealer, rules) : dealersResult(dealer, rules);
  const outcome = (net) => (net ? `${net > 0 ? "won" : "lost"} ${amount(net, stakes)}` : "tied");
  if (insurance) {
    const yours = hands.length === 1 ? "your hand" : "your hands";
    return `${reason} Insurance ${outcome(insurance.net)}, and ${yours} ${outcome(result.net - insurance.net)}.`;
  }
  return !result.net && hands.some((hand) => hand.net) ? `${reason} Your hands cancel out.` : reason;
}

function reasonFor({ outcome, total }, dealer, rules) {
  if (outcome === "bust") return `You went bust with ${total}.`;
  if (outcome === "blackjack") return `Your blackjack pays ${rules.blackjack_pays}.`;
  if (outcome === "surrender") return "You surrendered half your bet.";
  if (outcome === "push") return `You and the dealer both have ${hasBlackjack(dealer, rules) ? "blackjack" : total}.`;
  if (dealer.total > 21 || hasBlackjack(dealer, rules)) return dealersResult(dealer, rules);
  if (total === dealer.total) return `You both have ${total}, and the dealer wins equal totals.`;
  return outcome === "win" ? `Your ${total} beats the dealer's ${dealer.total}.` : `The dealer's ${dealer.total} beats your ${total}.`;
}
