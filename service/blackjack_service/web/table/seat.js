// This tab's seat. The player's id stays in the browser's storage, and is never part of a link.

import { call } from "../api.js";
import { remembered } from "../memory.js";
import { eraseSeat, rememberUsual, saveSeat } from "../saved_seats.js";

export const tableId = new URLSearchParams(location.search).get("id")?.match(/^[\w-]+/)?.[0];

const NO_SEAT = {
  id: null,
  player: null, // the player's number at the table. A seat saved before release 1.3.0 must ask for it
  number: null, // the seat's
  name: null,
  lastBet: null,
  chipsAfter: [], // [round, chips, chips bought] for each round played
  isPractice: false,
  joinKey: null,
  lost: null, // why the tab's previous seat is gone
};

// Each tab has its own, so that two tabs can be two players.
export const [seat, keepInTab] = remembered("sessionStorage", `blackjack-seat-${tableId}`, NO_SEAT);

export function keepSeat(changes) {
  keepInTab(changes);
  saveSeat(tableId, seat, changes);
}

export const takeSeat = (details) => keepSeat({ ...NO_SEAT, ...details });

export function forgetSeat() {
  eraseSeat(seat.id);
  keepInTab(NO_SEAT);
}

export const playerPath = (id = seat.id) => `players/${id}`;

// crypto.randomUUID is missing on plain HTTP.
export const randomText = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");

// `body` is { name, buy_in }, each optional.
export async function sitDown(body, { isPractice = false } = {}) {
  // If the reply is lost, the same key gets the same seat and not a second one.
  if (!seat.joinKey) keepInTab({ joinKey: randomText() });
  const player = await call("POST", `tables/${tableId}/players`, { body, headers: { "Idempotency-Key": seat.joinKey } });
  const { name } = playerAt(player.table, { player: player.number });
  rememberUsual({ name: name ?? "" });
  takeSeat({ id: player.id, player: player.number, number: player.seat, name, isPractice });
  return player;
}

export const playerAt = (table, saved) => table.players.find(({ number, left }) => number === saved.player && !left) ?? null;

export const myPlayer = (table) => playerAt(table, seat);

/** @param {import("./state.js").Scene | null} scene */
export const isMyTurn = (scene) => scene?.phase === "current" && scene.table.turn === myPlayer(scene.table)?.seat;

export const boxOf = (round, number) => (number && round?.boxes.find(({ player }) => player === number)) || null;

export const myBox = (round) => boxOf(round, seat.player);
