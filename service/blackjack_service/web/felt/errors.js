// An error in a player's words. The service's own are for programmers, and name its routes and fields.

import { Refusal } from "../api.js";
import { capitalised, figure } from "../words.js";

/** @type {Record<string, string>} */
const BY_CODE = {
  table_full: "Every seat is taken. Watch until one is free, or open another table.",
  store_full: "The server has no room for another game or table. Try again later.",
  store_unavailable: "The server cannot reach its games. Try again in a moment.",
  rate_limited: "That was too many requests for the server. Try again in a moment.",
  server_busy: "The server is busy. Try again in a moment.",
  worker_failed: "The server could not work that out. Try again.",
};

/**
 * @param {unknown} error
 * @returns {error is Refusal}
 */
export const isBadInput = (error) => error instanceof Refusal && error.errors.length > 0;

/** @param {import("blackjack-api").FieldError} fault A form's empty field stands for null, and a share is a percentage. */
export function faultInWords({ field, detail }) {
  if (field[0] === "penetration") return "give a share of the shoe from 0% to 90%, such as 75%";
  return detail.replace(/,? or null\b/, "").replace(/\.$/, "").replace(/ to (\d{7,})\b/, (_, most) => ` to ${figure(Number(most))}`);
}

/** @param {unknown} error */
export function errorInWords(error) {
  if (!(error instanceof Refusal)) return "Something went wrong. Try again.";
  /** @type {import("blackjack-api").FieldError[]} */
  const faults = error.errors;
  const sentences = faults.map((fault) => `${capitalised((fault.field[0] === "name" ? "your name " : "") + faultInWords(fault))}.`);
  return BY_CODE[error.code] ?? (sentences.join(" ") || error.message).replaceAll("`", "");
}
