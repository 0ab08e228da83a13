// The table's changes, for as long as it lasts. EventSource would hide both the status of a refusal
// and the comments that show a quiet connection to be alive, so the stream is read with fetch.

import { call } from "../api.js";

const SILENCE_MS = 40_000; // the service sends a comment every 15 seconds
const RETRY_MS = 1500;

// Calls `onTable` with each state and `onConnection` with whether they are arriving.
// Returns when the table is gone.
export async function follow(path, onTable, onConnection) {
  const receive = (table) => {
    onConnection(true);
    queueMicrotask(() => onTable(table)); // so that a fault in drawing is not taken for a lost connection
  };
  for (;;) {
    try {
      // A browser has six connections to a server, so a hidden tab asks now and then, and holds none.
      if (document.hidden) receive(await call("GET", path, { unlisted: true }));
      else await listen(path, receive);
    } catch (error) {
      if (error.code === "table_not_found") return;
      onConnection(false);
    }
    await new Promise((resume) => setTimeout(resume, RETRY_MS * (0.5 + Math.random())));
  }
}

// Returns when the tab is hidden. However else the stream ends, it throws.
async function listen(path, receive) {
  const hangUp = new AbortController();
  const { signal } = hangUp;
  const stop = () => hangUp.abort();
  document.addEventListener("visibilitychange", stop, { signal });
  addEventListener("offline", stop, { signal });
  let watchdog = setTimeout(stop, SILENCE_MS);
  try {
    const response = await fetch(`${path}/events`, { signal });
    if (!response.ok) throw await response.json();
    for await (const event of eventsOf(response)) {
      clearTimeout(watchdog);
      watchdog = setTimeout(stop, SILENCE_MS);
      if (event.event === "gone") throw { code: "table_not_found" };
      if (event.event === "table") receive(JSON.parse(event.data));
    }
  } catch (error) {
    if (document.hidden) return;
    throw error;
  } finally {
    clearTimeout(watchdog);
    stop();
  }
}

async function* eventsOf(response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let unread = "";
  for (;;) {
    const { value, done } = await reader.read();
    if (done) throw new Error("The stream has ended.");
    const blocks = (unread + value).split("\n\n");
    unread = blocks.pop();
    for (const block of blocks) yield Object.fromEntries(block.split("\n").map((line) => line.split(/: ?(.*)/s, 2)));
  }
}
