// Trying again after a request has failed. If the server could not be reached, the page does it unasked.

import { call, Refusal } from "../api.js";
import { button } from "../dom.js";
import { errorInWords } from "./errors.js";

const PROBE_MS = 2000;

/** @type {Set<() => unknown>} */
const waiting = new Set();

/** @param {() => unknown} callback */
export function whenServerIsBack(callback) {
  if (!waiting.size) setTimeout(probe, PROBE_MS);
  waiting.add(callback);
}

async function probe() {
  const isBack = await call("GET", "health", { unlisted: true }).then(() => true, () => false);
  if (!isBack) return void setTimeout(probe, PROBE_MS);
  const callbacks = [...waiting];
  waiting.clear();
  for (const callback of callbacks) callback();
}

/**
 * What a panel shows in place of something that did not load.
 * @param {unknown} error
 * @param {() => unknown} retry
 */
export function failure(error, retry, label = "Try again") {
  if (error instanceof Refusal && error.code === "unreachable") whenServerIsBack(retry);
  return [errorInWords(error), " ", button(label, retry, { class: "quiet" })];
}
