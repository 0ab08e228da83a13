// The options in plain words. Their values, and what each needs, come from the service.

const either = (no, yes) => ({ false: ["No", no], true: ["Yes", yes] });

// For each value: its name in a menu, and what it means at the table, if it needs saying.
const OPTIONS = {
  deal: {
    label: "Deal",
    one_card: ["One card", "You start with one card. The dealer draws after you stand."],
    standard: ["Two cards each", "You and the dealer start with two cards. One of the dealer's lies face down."],
  },
  decks: {
    label: "Decks",
    null: ["Endless", "The cards come from an endless deck, so every rank is always as likely."],
    1: ["1", "The cards come from a single deck."],
    other: (decks) => [`${decks}`, `The cards come from a shoe of ${decks} decks.`],
  },
  aces: {
    label: "Aces",
    chosen: ["You choose", "You choose whether each of your aces counts 1 or 11, and it stays so."],
    flexible: ["11 while it fits", "An ace counts 11, or 1 if 11 would bust the hand. With an 11 in it, a hand is soft."],
    low: ["Always 1", "Your aces count 1."],
  },
  ties: {
    label: "Equal totals",
    push: ["Tie", "Equal totals tie, and you keep your bet."],
    dealer_unless_21: ["Dealer wins, except at 21", "The dealer wins equal totals, except that 21 and 21 tie."],
    dealer: ["Dealer wins", "The dealer wins equal totals."],
  },
  dealer_hits_soft_17: {
    label: "Dealer hits soft 17",
    ...either("The dealer draws to 16, and stands on every 17.", "The dealer draws to 16, and also on a 17 with an ace that counts 11."),
  },
  auto_stand_21: {
    label: "Stand on 21 by itself",
    ...either("You may hit even on 21.", "A hand that reaches 21 stands by itself."),
  },
  naturals: {
    label: "Blackjacks",
    none: ["Nobody's", "No hand counts as a blackjack: 21 is 21, however it is made."],
    player: ["Yours only", "Your 21 on the first two cards is a blackjack. It beats all but the same from the dealer."],
    both: ["Yours and the dealer's", "21 on the first two cards is a blackjack, and beats any other hand."],
  },
  blackjack_pays: {
    label: "Blackjack pays",
    other(odds) {
      const [win, bet] = odds.split(":");
      return [odds, `Your blackjack wins ${win} for every ${bet} that you bet.`];
    },
  },
  peek: {
    label: "Dealer peeks",
    ...either("The dealer does not check for blackjack before you play.", "If the dealer has blackjack, the round ends before you play."),
  },
  insurance: {
    label: "Insurance",
    ...either("There is no insurance.", "Under the dealer's ace you may insure: half your bet, paid 2:1 if the dealer has blackjack."),
  },
  double: {
    label: "Double",
    none: ["Never", "You may not double."],
    any: ["On any two cards", "On any two cards you may double: twice the bet, and just one more card."],
    other: (totals) => [`On ${totals.replace("-", " to ")}`, `On two cards that make ${totals.replace("-", " to ")} you may double: twice the bet, and just one more card.`],
  },
  max_hands: {
    label: "Split",
    1: ["Never", "You may not split."],
    other: (hands) => [`Up to ${hands} hands`, `You may split two cards of equal value into two hands, each with a bet, up to ${hands} hands.`],
  },
  double_after_split: {
    label: "Double after a split",
    ...either("A split hand may not double.", "A split hand may double."),
  },
  resplit_aces: {
    label: "Split aces again",
    ...either("Aces split only once.", "Aces may split more than once."),
  },
  hit_split_aces: {
    label: "Hit split aces",
    ...either("Split aces get one card each.", "Split aces play on like any hand."),
  },
  surrender: {
    label: "Surrender",
    none: ["Never", "You may not surrender."],
    late: ["Late", "You may surrender your first two cards for half the bet, unless the dealer's blackjack beats you."],
    early: ["Early", "You may surrender your first two cards for half the bet, even against a blackjack."],
  },
};

const noSplit = { when: (rules) => rules.max_hands < 2, because: "no hand may split", cure: { max_hands: 4 } };

// What leaves an option with nothing to act on. The service accepts such rules.
const IDLE = {
  blackjack_pays: [{ when: (rules) => rules.naturals === "none", because: "no hand counts as a blackjack", cure: { naturals: "both" } }],
  double_after_split: [noSplit, { when: (rules) => rules.double === "none", because: "no hand may double", cure: { double: "any" } }],
  resplit_aces: [noSplit, { when: (rules) => rules.max_hands === 2, because: "a hand splits only once", cure: { max_hands: 4 } }],
  hit_split_aces: [noSplit],
};

export const OPTION_NAMES = Object.keys(OPTIONS);

const wordsFor = (option, value) => OPTIONS[option][value] ?? OPTIONS[option].other(value);

export const optionLabel = (option) => OPTIONS[option].label;

export const valueLabel = (option, value) => wordsFor(option, value)[0];

export const meaningOf = (option, value) => wordsFor(option, value)[1];

export const whyIdle = (option, rules) => (IDLE[option] ?? []).filter(({ when }) => when(rules));

// A newcomer is not told of things that this game lacks.
const LACKING = { naturals: "none", peek: false, insurance: false, double: "none", max_hands: 1, surrender: "none" };

export function inPlainWords(rules) {
  const worthSaying = (option) =>
    (rules[option] !== LACKING[option] || (option === "peek" && rules.naturals === "both")) && !whyIdle(option, rules).length;
  return OPTION_NAMES.filter(worthSaying).map((option) => meaningOf(option, rules[option]));
}

// What a casino prints on its felt.
export const inBrief = (rules) => [
  rules.naturals !== "none" && `Blackjack pays ${rules.blackjack_pays}`,
  rules.dealer_hits_soft_17 ? "Dealer hits soft 17" : "Dealer stands on 17",
  rules.ties !== "push" && "Dealer wins ties",
  rules.decks ? `${rules.decks}-deck shoe` : "Endless deck",
].filter(Boolean);
