// What a watcher is offered: a return to each seat that this browser holds here, or a new seat.

import { button, byId, html, putOnce, write } from "../dom.js";
import { clearError } from "../felt/messages.js";
import { savedSeats, usual } from "../saved_seats.js";
import { figure, nameOf, typedNumber } from "../words.js";
import { myPlayer, playerAt, seat, tableId } from "./seat.js";

export const seatsSavedHere = () => savedSeats().filter((saved) => saved.tableId === tableId).map((saved) => saved.seat);

export function showJoining({ scene: { table } }, onReturn) {
  const me = myPlayer(table);
  byId("joining").hidden = Boolean(me);
  byId("playing").hidden = byId("leave").hidden = !me;
  if (me) return;
  const mine = seatsSavedHere().filter((saved) => playerAt(table, saved));
  putOnce(byId("returns"), mine.map(({ id }) => id), () => mine.map((saved) => returnButton(saved, mine, onReturn)));
  const isFull = table.players.length === table.seats;
  byId("sit-down").classList.toggle("quiet", mine.length > 0 || isFull);
  write("sit-down", mine.length ? "Add a player" : "Sit down");
  byId("open-another").hidden = !isFull || mine.length > 0;
  byId("buy-in").placeholder = table.buy_in;
  write("join-note", seat.lost ?? invitationTo(table, mine.length > 0));
  byId("join-note").classList.toggle("lost", Boolean(seat.lost));
}

function returnButton(saved, all, onReturn) {
  const { id, name, number } = saved;
  const isShared = all.filter((other) => other.name === name).length > 1;
  const label = name === null ? `Return to seat ${number}` : ["Return as ", html("bdi", {}, name), isShared && ` (seat ${number})`];
  // Read at the press, since another tab may have played the seat since the button was made.
  return button(label, () => onReturn(seatsSavedHere().find((each) => each.id === id) ?? saved));
}

function invitationTo({ players, seats, min_bet, max_buy_in }, hasSeat) {
  if (hasSeat) return "Return to play on with your chips.";
  if (players.length < seats) return `You are watching. Sit down with ${figure(min_bet)} to ${figure(max_buy_in)} free chips.`;
  return "Every seat is taken. You can sit down only if a player has not bet for ten minutes.";
}

const HOW_A_SEAT_ENDED = {
  left: "has left this table, from another tab or program",
  displaced: "went ten minutes without a bet, so a newcomer took the seat",
};

export const whySeatIsLost = ({ name, number }, how) => `${nameOf({ name, seat: number })} ${HOW_A_SEAT_ENDED[how] ?? "is no longer seated"}.`;

export const joinRequest = () => ({
  name: byId("name").value.trim() || undefined,
  buy_in: typedNumber(byId("buy-in").value),
});

export function startJoining() {
  byId("name").value = seatsSavedHere().length ? "" : usual.name;
  byId("join").addEventListener("input", () => clearError());
}
