// This tab's seat. The player's id stays in the browser's storage, and is never part of a link.

import { call } from "../api.js";
import { remembered } from "../memory.js";

export const tableId = new URLSearchParams(location.search).get("id")?.match(/^[\w-]+/)?.[0];

const NO_SEAT = {
  id: null,
  number: null,
  name: null,
  since: 0, // the last round dealt before he sat down, whose box at this seat was another's
  lastBet: null,
  chipsAfter: [], // [round, chips] for each round that he played
  joinKey: null,
};

// Each tab has its own, so that two tabs can be two players.
export const [seat, keepInTab] = remembered("sessionStorage", `blackjack-seat-${tableId}`, NO_SEAT);

// The browser's latest, for coming back after the tab was closed.
const [latest, keepInBrowser] = remembered("localStorage", "blackjack-seat", { tableId: null, seat: NO_SEAT, name: "" });

export function keepSeat(changes) {
  keepInTab(changes);
  keepInBrowser({ tableId, seat });
}

export function forgetSeat() {
  if (latest.seat.id === seat.id) keepInBrowser({ tableId: null, seat: NO_SEAT });
  keepInTab(NO_SEAT);
}

export const usualName = () => latest.name;

export const earlierSeat = () => (latest.tableId === tableId && latest.seat.id ? latest.seat : null);

export const playerPath = () => `players/${seat.id}`;

// crypto.randomUUID is missing on plain HTTP.
export const randomText = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");

export async function sitDown(name) {
  // If the reply is lost, the same key gets the same seat and not a second one.
  if (!seat.joinKey) keepInTab({ joinKey: randomText() });
  const headers = { "Idempotency-Key": seat.joinKey };
  const player = await call("POST", `tables/${tableId}/players`, { body: name ? { name } : undefined, headers });
  const { round, last_round, players } = player.table;
  keepInBrowser({ name });
  keepSeat({
    id: player.id,
    number: player.seat,
    name: players.find((each) => each.seat === player.seat).name,
    since: (round ?? last_round)?.number ?? 0,
  });
  return player;
}

export const myPlayer = (table) => table.players.find((player) => player.seat === seat.number && !player.left) ?? null;

export const myBox = (round) => (round?.number > seat.since && round.boxes.find((box) => box.seat === seat.number)) || null;

export const nameOf = ({ name, seat: number }) => name ?? `Seat ${number}`;
