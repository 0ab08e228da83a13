// Calls to the service. They are shown in the requests panel.

import { showRequest } from "./panels/requests.js";

const TIMEOUT_MS = 20_000;

export class Refusal extends Error {
  constructor({ code, detail, errors, seat_ended = null }) {
    super(detail);
    this.code = code;
    this.errors = errors ?? [];
    this.seatEnded = seat_ended;
  }
}

// In the requests panel, an `aside` request starts folded, and an `unlisted` one does not appear.
export async function call(method, path, { body, version, headers = {}, aside = false, unlisted = false } = {}) {
  const request = {
    method,
    url: new URL(path, document.baseURI).href,
    headers: version === undefined ? headers : { ...headers, "If-Match": `"${version}"` },
    body: body && JSON.stringify(body),
  };
  const signal = AbortSignal.timeout(TIMEOUT_MS);
  const send = () => fetch(request.url, { ...request, signal }).catch(() => null);
  // With either header, the service does not apply a request twice, so a lost reply can be asked for again.
  const isSafeToRetry = "If-Match" in request.headers || "Idempotency-Key" in request.headers;
  const response = (await send()) ?? (isSafeToRetry ? await send() : null);
  const reply = (await response?.json().catch(() => null)) ?? null;
  const status = response ? `${response.status} ${response.statusText}`.trim() : "No reply";
  if (!unlisted) showRequest(request, status, reply, aside);
  if (!response) throw new Refusal({ code: "unreachable", detail: "The server cannot be reached. Try again in a moment." });
  if (response.ok && (reply || response.status === 204)) return reply;
  // A proxy's own error page has no `detail`.
  const explained = typeof reply?.detail === "string" && reply.detail.trim();
  const detail = explained || `The server answered ${status}, and did not say why. Try again in a moment.`;
  throw new Refusal({ ...reply, detail });
}

// A function that gets `path` once. After a failure, its next call asks again.
export function fetchedOnce(path, options) {
  let asked = null;
  return () => (asked ??= call("GET", path, options).catch((error) => {
    asked = null;
    throw error;
  }));
}

// `path` is a game's or a player's.
export function makeMove(path, version, move) {
  const ace = move.match(/^ace-(\d+)$/);
  const body = ace ? { value: Number(ace[1]) } : undefined;
  return call("POST", `${path}/${ace ? "choose-ace" : move}`, { body, version });
}

export const openMoves = (actions) =>
  actions.flatMap((action) => (action === "choose-ace" ? ["ace-1", "ace-11"] : [action]));

// Play went on without this page: by a pasted command, in another tab, or by a table's clock.
export const hasMovedOn = (error) =>
  ["stale_version", "move_not_open", "game_finished", "not_your_turn"].includes(error.code);
