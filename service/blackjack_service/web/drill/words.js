// Cells, mistakes and counts, as a player says them.

/** @import { Index } from "blackjack-api" */
/** @import { Count } from "./state.js" */

import { isBalanced, startingCount } from "../tags.js";
import { labelOf, pairInWords, signed } from "../words.js";
import { thresholdOf } from "./topics.js";

/** @type {Record<string, string>} */
const DOING = { hit: "hitting", stand: "standing on", double: "doubling", split: "splitting", surrender: "surrendering" };

/** @type {Record<string, string>} */
const ROUNDINGS = {
  floor: "rounded down, so −0.1 is −1",
  truncate: "rounded towards 0, so −0.9 is 0",
  nearest: "rounded to the nearest, and halves go up",
};

/** @param {{ row: string, column: string }} cell Such as "soft 18 against a 9". */
export function cellInWords({ row, column }) {
  if (row === "insurance") return "insurance";
  const hand = row.startsWith("pair") ? pairInWords(row.slice("pair ".length)) : row.replace("ace on 0", "a first card that is an ace").replace(/^ace on/, "an ace on");
  const upCard = { A: "an ace", 8: "an 8" }[column] ?? `a ${column}`;
  return column === "none" ? hand : `${hand} against ${upCard}`;
}

/**
 * Such as "standing on soft 18 against a 9".
 * @param {{ row: string, column: string }} cell
 * @param {string} move
 */
export function moveInWords(cell, move) {
  if (cell.row === "insurance") return move === "insure" ? "taking insurance" : "declining insurance";
  if (move.startsWith("ace-")) return `counting ${cellInWords(cell)} as ${move.slice("ace-".length)}`;
  return `${DOING[move]} ${cellInWords(cell)}`;
}

/** @param {string} move */
export const lowerLabel = (move) => labelOf(move).toLowerCase();

/** @param {Index} index Such as "stand from +2 up". */
export function indexInWords(index) {
  const moves = index.play.moves.map(lowerLabel).join(", or else ");
  const threshold = signed(thresholdOf(index));
  return index.play.below === undefined ? `${moves} from ${threshold} up` : `${moves} below ${threshold}`;
}

/** @param {{ threshold: number, from?: string, below?: string }} sides Such as "Double from −1 up, and hit below that." */
export const sidesInWords = ({ threshold, from, below }) =>
  (from && below ? `${labelOf(from)} from ${signed(threshold)} up, and ${lowerLabel(below)} below that.` : `The index is ${signed(threshold)}.`);

/** @param {Count} count */
export const kindOfCount = (count) => (isBalanced(count.tags) ? "True count" : "Running count");

/**
 * @param {Count} count
 * @param {number} decks
 */
export function howToCount(count, decks) {
  if (isBalanced(count.tags)) return `The true count is ${ROUNDINGS[count.rounding]}.`;
  return `The running count starts from ${signed(startingCount(count.tags, decks))} at each shuffle, and is never divided.`;
}

/**
 * With `decimals`, or with more if it would otherwise show under two digits.
 * @param {number} amount
 * @param {number} decimals
 */
export const smallFigure = (amount, decimals) =>
  (amount >= 10 ** (1 - decimals) ? amount.toFixed(decimals) : amount.toLocaleString("en", { maximumSignificantDigits: 2 }));
