// Calls to the service. Each is shown in the requests panel.

import { showRequest } from "./requests.js";

const PATIENCE_MS = 20_000;

export class Refusal extends Error {
  constructor(code, detail) {
    super(detail);
    this.code = code;
  }
}

// An `aside` is a request that the player did not ask for; its reply starts folded.
export async function call(method, path, { body, version, aside = false } = {}) {
  const request = {
    method,
    url: new URL(path, document.baseURI).href,
    headers: version === undefined ? {} : { "If-Match": `"${version}"` },
    body: body && JSON.stringify(body),
  };
  let response, reply;
  try {
    response = await fetch(request.url, { ...request, signal: AbortSignal.timeout(PATIENCE_MS) });
    reply = await response.json();
  } catch {
    showRequest(request, "No reply", null, aside);
    throw new Refusal("unreachable", "The server cannot be reached. Try again in a moment.");
  }
  showRequest(request, `${response.status} ${response.statusText}`, reply, aside);
  if (!response.ok) throw new Refusal(reply.code, reply.detail);
  return reply;
}

export function makeMove(game, move) {
  const ace = move.match(/^ace-(\d+)$/);
  const body = ace ? { value: Number(ace[1]) } : undefined;
  return call("POST", `games/${game.id}/${ace ? "choose-ace" : move}`, { body, version: game.version });
}

export const openMoves = (game) =>
  game.actions.flatMap((action) => (action === "choose-ace" ? ["ace-1", "ace-11"] : [action]));
