// How moves, amounts and names are shown.

export const MOVES = {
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

export const PROMPTS = {
  playing: "Your move",
  choosing_ace: "Does your ace count 1 or 11?",
  offering_insurance: "Insure against a blackjack?",
};

const SYSTEM_NAMES = {
  "hi-lo": "Hi-Lo",
  ko: "KO",
  "hi-opt-1": "Hi-Opt I",
  "hi-opt-2": "Hi-Opt II",
  "omega-2": "Omega II",
  zen: "Zen",
  halves: "Halves (doubled)",
};

export const systemName = (system) => SYSTEM_NAMES[system] ?? system;

export const EXACT_CARDS = "Hints and the review see your exact cards, and the chart only their total, so a few moves differ.";

export const labelOf = (move) => MOVES[move].label;

export const capitalised = (text) => text[0].toUpperCase() + text.slice(1);

export const listed = (items) => new Intl.ListFormat("en-GB").format(items);

export const figure = (amount) => amount.toLocaleString("en", { maximumFractionDigits: 2 });

export const plural = (amount, thing) => `${figure(amount)} ${thing}${amount === 1 ? "" : "s"}`;

export function signed(amount, decimals) {
  const size = decimals ? Math.abs(amount).toFixed(decimals) : figure(Math.abs(amount));
  return Number(size) === 0 ? size : `${amount > 0 ? "+" : "−"}${size}`;
}

// A number as the pages write it, "5,000". Anything else is left for the service to refuse.
export function typedNumber(text) {
  const typed = text.trim();
  return /^[1-9]\d{0,2}([,\s]\d{3})+(\.\d+)?$/.test(typed) ? typed.replace(/[,\s]/g, "") : typed || undefined;
}

// A share, such as 0.75, 75% or 75.
export function typedShare(text) {
  const [, digits, sign] = text.trim().match(/^(\d+(?:\.\d+)?)\s*(%?)$/) ?? [];
  return sign || digits > 1 ? `${Number(`${digits}e-2`)}` : text.trim() || undefined;
}

export const inBets = (text) => `${text} ${Number(text) < 1 ? "of a bet" : "bets"}`;

export const nameOf = ({ name, seat }) => name ?? `Seat ${seat}`;

export const pairInWords = (value) => `a pair of ${value === "A" ? "aces" : `${value}s`}`;

export const totalOf = (hand) => `${hand.soft ? "soft " : ""}${hand.total}`;
