// Puts a table's states in order. They come from the stream, from replies and from other windows, and
// can overtake each other, so an older one is skipped. But a failover can also roll a table back.
// So unless a newer state soon follows, the page asks the service and takes its answer.

import { call } from "../api.js";

const CATCH_UP_MS = 1000;

// Not the whole reply, which differs as the clock runs.
const contentOf = ({ players, shoe }) =>
  JSON.stringify([shoe.number, shoe.seen, players.map(({ number, name, version, chips, bet }) => [number, name, version, chips, bet])]);

export const roundsSettled = (table) => table.last_round?.number ?? 0;

// Calls `onTable(table, wasRolledBack)` with each state to show.
export function inOrder(path, onTable) {
  let held = null;
  let timer = null;

  function followsOn(table) {
    if (!held) return true;
    if (table.version === held.version) return contentOf(table) === contentOf(held);
    return table.version > held.version && roundsSettled(table) >= roundsSettled(held);
  }

  function take(table) {
    const wasRolledBack = !followsOn(table);
    clearTimeout(timer);
    [held, timer] = [table, null];
    onTable(table, wasRolledBack);
  }

  function offer(table) {
    if (followsOn(table)) take(table);
    else refreshLater();
  }

  function refreshLater() {
    timer ??= setTimeout(() => {
      timer = null;
      refresh().catch((error) => error.code !== "table_not_found" && refreshLater());
    }, CATCH_UP_MS);
  }

  async function refresh() {
    const heldBefore = held;
    const table = await call("GET", path, { unlisted: true });
    if (held === heldBefore) take(table);
    else offer(table);
  }

  return { offer, refresh };
}
