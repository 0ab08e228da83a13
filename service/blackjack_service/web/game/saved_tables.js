// Links to the tables at which this browser still has a seat.

import { call } from "../api.js";
import { byId, html, put } from "../dom.js";
import { eraseSeat, savedSeats } from "../saved_seats.js";
import { nameOf, plural } from "../words.js";

// Returns the seat's link, or null if the seat is gone or the server does not answer.
async function linkTo({ tableId, seat }) {
  try {
    const { number, chips, table } = await call("GET", `players/${seat.id}`, { unlisted: true });
    const name = nameOf({ name: seat.name, seat: seat.number });
    const { rounds_played } = table.players.find((player) => player.number === number);
    const shoe = table.rules.decks ? plural(table.rules.decks, "deck") : "an endless deck";
    return html("li", {},
      html("a", { href: `table?id=${tableId}` }, html("bdi", {}, name), `, with ${plural(chips, "chip")}`),
      ` after ${plural(rounds_played, "round")}, at a table of ${plural(table.players.length, "player")} with ${shoe}`);
  } catch (error) {
    if (error.code === "player_not_found") eraseSeat(seat.id);
    return null;
  }
}

export async function showSavedTables() {
  const links = (await Promise.all(savedSeats().map(linkTo))).filter(Boolean);
  put(byId("saved-seats"), links);
  byId("your-seats").hidden = !links.length;
}
