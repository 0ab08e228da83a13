// Errors and notices. They float over the felt, so that nothing under them moves.

import { Refusal } from "../api.js";
import { byId, write } from "../dom.js";
import { errorInWords } from "./errors.js";
import { whenServerIsBack } from "./retry.js";

const NOTICE_MS = 3000;

let shownCode = null;
let noticeTimer;

// The error stays until `clearError`, or until a server that could not be reached answers again.
export function showError(error) {
  shownCode = error.code;
  write("message", errorInWords(error));
  if (!(error instanceof Refusal)) reportError(error);
  if (shownCode === "unreachable") whenServerIsBack(sayServerIsBack);
}

// With a `code`, only an error of that kind is cleared.
export function clearError(code = shownCode) {
  if (code !== shownCode) return;
  shownCode = null;
  write("message", "");
}

function sayServerIsBack() {
  if (shownCode !== "unreachable") return;
  clearError();
  notice("The server is back. If your last press did nothing, try it again.");
}

// A notice fades, so it is only for the answer to a press. Anything that stays true goes on the felt.
export function notice(text) {
  byId("notice").textContent = text;
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => write("notice", ""), NOTICE_MS);
}
