// How moves, amounts and names are shown.

const MOVES = {
  hit: { label: "Hit", key: "H", letter: "H" },
  stand: { label: "Stand", key: "S", letter: "S" },
  double: { label: "Double", key: "D", letter: "D" },
  split: { label: "Split", key: "P", letter: "P" },
  surrender: { label: "Surrender", key: "R", letter: "R" },
  insure: { label: "Insure", key: "I", letter: "Y" },
  "decline-insurance": { label: "No insurance", key: "X", letter: "N" },
  "ace-1": { label: "Ace as 1", key: "1", letter: "1" },
  "ace-11": { label: "Ace as 11", key: "E", letter: "11" },
};

export const sentence = (name) => name[0].toUpperCase() + name.slice(1).replaceAll("_", " ");

export const wordsFor = (move) => MOVES[move] ?? { label: sentence(move), letter: "?" };

export function signed(amount, decimals) {
  const size = decimals ? Math.abs(amount).toFixed(decimals) : Math.abs(amount);
  return `${amount > 0 ? "+" : amount < 0 ? "−" : ""}${size}`;
}

export const totalOf = (hand) => `${hand.soft ? "soft " : ""}${hand.total}`;
