// The player's own rounds. They come from the service, since they may have been played while this
// tab was closed, or in another.

/** @import { PlayerRounds, TableRound, TableState } from "blackjack-api" */
/** @import { Scene, State } from "./state.js" */

import { call } from "../api.js";
import { savedSeat } from "../saved_seats.js";
import { roundsSettled } from "./ordering.js";
import { keepSeat, myBox, myPlayer, playerPath, seat } from "./seat.js";
import { state, update } from "./state.js";

/** @typedef {[round: number, chips: number, bought?: number]} Point */

export const ROUNDS_KEPT = 1000;

/**
 * The player's latest settled round, which need not be the table's.
 * @param {State} state
 * @returns {TableRound | null}
 */
export const latestRound = ({ scene, history }) => [scene?.table.last_round, history.latest].find(myBox) ?? null;

/** @param {Scene} scene */
export async function catchUp({ table, phase }) {
  const me = myPlayer(table);
  const key = me && `${seat.id} ${me.rounds_played}`;
  if (!key || key === state.history.key || phase === "drawing") return;
  const history = { key, latest: null };
  update({ history });
  const after = Math.max((seat.chipsAfter.at(-1)?.[0] ?? 0) - 1, 0);
  /** @type {Promise<PlayerRounds>} */
  const asked = call("GET", `${playerPath()}/rounds?after=${after}`, { unlisted: true });
  const reply = await asked.catch(() => null);
  if (state.history !== history || !myPlayer(table)) return;
  if (!reply) return update({ history: { key: null, latest: null } }); // the next scene asks again
  record(reply.rounds.map(pointOf));
  update({ history: { key, latest: reply.rounds.at(-1) ?? null } });
}

/**
 * @param {TableRound} round
 * @returns {Point}
 */
function pointOf(round) {
  const { chips_before, net_chips, bought_in } = myBox(round);
  return [round.number, Math.round((chips_before + net_chips) * 10) / 10, bought_in];
}

/** @param {Point[]} points */
function record(points) {
  /** @type {Point[]} */
  const all = [...seat.chipsAfter, ...(savedSeat(seat.id)?.chipsAfter ?? []), ...points];
  const byRound = new Map(all.map((point) => [point[0], point]));
  keepSeat({ chipsAfter: [...byRound.values()].sort(([a], [b]) => a - b).slice(-ROUNDS_KEPT) });
}

/**
 * After a rollback, the table's last round may have had another result, and later ones never happened.
 * @param {TableState} table
 */
export function forgetUndoneRounds(table) {
  /** @type {Point[]} */
  const points = seat.chipsAfter;
  if (seat.id) keepSeat({ chipsAfter: points.filter(([round]) => round < roundsSettled(table)) });
  update({ history: { key: null, latest: null } });
}
