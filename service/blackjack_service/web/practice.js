// A casino table for practising a count. Its page seats the visitor, and turns the trainer on.

import { call } from "./api.js";
import { savedSeats } from "./saved_seats.js";

const MARK = "#train";

export const goToPractise = (tableId) => location.assign(`table?id=${tableId}${MARK}`);

// Returns the new table's id. Without `decks`, the shoe is the casino's usual one.
export const openPracticeTable = async (decks) => (await call("POST", "tables", { body: { preset: "casino", rules: decks && { decks } } })).id;

// Returns the id of a table at which this browser still has a practice seat, if there is one.
export async function findPracticeTable() {
  for (const { tableId, seat } of savedSeats().filter((saved) => saved.seat.isPractice)) {
    if (await call("GET", `players/${seat.id}`, { unlisted: true }).catch(() => null)) return tableId;
  }
}

// It says so only once: a reload, or a copy of the address, must not take another seat.
export function cameToPractise() {
  if (location.hash !== MARK) return false;
  history.replaceState(null, "", location.pathname + location.search);
  return true;
}
