// Types for the calls in web/api.js, which is exempt. A reply is `unknown` until its caller names
// one of the API's types, so that every field that a script reads is checked.

import "../service/blackjack_service/web/api.js";

interface Options {
  body?: object;
  version?: number;
  headers?: Record<string, string>;
  aside?: boolean;
  unlisted?: boolean;
}

declare module "../service/blackjack_service/web/api.js" {
  function call<Reply = unknown>(method: string, path: string, options?: Options): Promise<Reply>;
  function fetchedOnce<Reply = unknown>(path: string, options?: Options): () => Promise<Reply>;
  function makeMove<Reply = unknown>(path: string, version: number, move: string): Promise<Reply>;
}
