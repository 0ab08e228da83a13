// The player's chips after each round, against a dashed line of the chips bought.

import { byId, html, put, svg } from "../dom.js";
import { figure, plural, signed } from "../words.js";
import { keepSeat, myBox, myPlayer, seat } from "./seat.js";

const [WIDTH, HEIGHT, MARGIN] = [300, 110, 18];
const ROUNDS_KEPT = 1000;

export function recordChips(table) {
  const [me, round] = [myPlayer(table), table.last_round];
  const box = myBox(round);
  if (!me || !box || seat.chipsAfter.at(-1)?.[0] >= round.number) return;
  const chips = Math.round((box.chips_before + box.net_chips) * 10) / 10;
  keepSeat({ chipsAfter: [...seat.chipsAfter, [round.number, chips, me.bought_in]].slice(-ROUNDS_KEPT) });
}

// After a rollback, the table's last round may have had another result, and later ones never happened.
export const forgetChipsFrom = (round) => keepSeat({ chipsAfter: seat.chipsAfter.filter(([number]) => number < (round?.number ?? 0)) });

export function plotChips({ buy_in }) {
  const played = seat.chipsAfter.map(([, chips, bought = buy_in]) => ({ chips, bought }));
  if (!played.length) return put(byId("plot"), html("small", {}, "Your chips are plotted here as you play."));
  const start = { chips: played[0].bought, bought: played[0].bought };
  const steps = played.length < ROUNDS_KEPT ? [start, ...played] : played;
  const amounts = steps.flatMap(Object.values);
  const [low, high] = [Math.min(...amounts), Math.max(...amounts)];
  const x = (index) => 4 + (index * (WIDTH - 8)) / (steps.length - 1);
  const y = (chips) => (high === low ? HEIGHT / 2 : MARGIN + ((high - chips) * (HEIGHT - 2 * MARGIN)) / (high - low));
  const pointsOf = (series) => steps.map((step, index) => `${x(index)},${y(step[series])}`);
  const { chips, bought } = steps.at(-1);
  const net = `${signed(chips - bought)}${bought === start.bought ? "" : ` on ${figure(bought)} bought`}`;
  const caption = `${plural(chips, "chip")} (${net}) after ${plural(played.length, "round")}`;
  put(byId("plot"),
    svg("svg", { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": "Your chips after each round" },
      svg("polygon", { points: [...pointsOf("chips"), ...pointsOf("bought").reverse()].join(" ") }),
      svg("path", { d: `M${pointsOf("bought").join(" ")}` }),
      svg("polyline", { points: pointsOf("chips").join(" ") }),
      svg("circle", { cx: WIDTH - 4, cy: y(chips), r: 3 }),
      svg("text", { x: 4, y: y(high) - 6 }, figure(high)),
      low < high && svg("text", { x: 4, y: y(low) + 14 }, figure(low))),
    html("figcaption", {}, caption));
}
