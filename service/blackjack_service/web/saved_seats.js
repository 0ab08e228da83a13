// Every seat that this browser holds, at any table. Each has its own key, so tabs never overwrite each other's.

import { erase, keysOf, load, remembered, save } from "./memory.js";

const PREFIX = "blackjack-player-";

export const [usual, rememberUsual] = remembered("localStorage", "blackjack-seat", { name: "" });

export const savedSeat = (playerId) => load("localStorage", PREFIX + playerId)?.seat;

// Saves only the `changes`, since another tab may play the same seat.
export const saveSeat = (tableId, seat, changes = seat) =>
  save("localStorage", PREFIX + seat.id, { tableId, seat: { ...seat, ...savedSeat(seat.id), ...changes } });

export const eraseSeat = (playerId) => erase("localStorage", PREFIX + playerId);

// Returns [{ tableId, seat }], in seat order.
export const savedSeats = () =>
  keysOf("localStorage")
    .filter((key) => key.startsWith(PREFIX))
    .map((key) => load("localStorage", key))
    .filter((saved) => saved?.seat?.id)
    .sort((a, b) => a.seat.number - b.seat.number);

// Release 1.1.0 kept its one seat beside the name.
if (usual.seat?.id) {
  saveSeat(usual.tableId, usual.seat);
  rememberUsual({ tableId: undefined, seat: undefined });
}
