// Words that float over the felt, so that nothing under them moves.

import { Refusal } from "../api.js";
import { byId, write } from "../dom.js";

const NOTICE_MS = 3000;

let timer;

// It stays until `clearError`.
export function showError(error) {
  write("message", error instanceof Refusal ? error.message.replaceAll("`", "") : "Something went wrong. Try again.");
  if (!(error instanceof Refusal)) reportError(error);
}

export const clearError = () => write("message", "");

// It goes by itself.
export function notice(text) {
  byId("notice").textContent = text;
  clearTimeout(timer);
  timer = setTimeout(() => write("notice", ""), NOTICE_MS);
}
