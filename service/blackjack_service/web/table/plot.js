// The player's chips after each of his rounds.

import { byId, html, put, svg } from "../dom.js";
import { counted, figure, signed } from "../words.js";
import { keepSeat, myBox, seat } from "./seat.js";

const [WIDTH, HEIGHT, MARGIN] = [300, 110, 18];
const ROUNDS_KEPT = 1000;

export function recordChips({ last_round }) {
  const box = myBox(last_round);
  if (!box || seat.chipsAfter.at(-1)?.[0] >= last_round.number) return;
  const chips = Math.round((box.chips_before + box.net_chips) * 10) / 10;
  keepSeat({ chipsAfter: [...seat.chipsAfter, [last_round.number, chips]].slice(-ROUNDS_KEPT) });
}

export function plotChips({ buy_in }) {
  const played = seat.chipsAfter.map(([, chips]) => chips);
  if (!played.length) return put(byId("plot"), html("small", {}, "Your chips are plotted here as you play."));
  const values = played.length < ROUNDS_KEPT ? [buy_in, ...played] : played;
  const [low, high] = [Math.min(buy_in, ...values), Math.max(buy_in, ...values)];
  const x = (index) => 4 + (index * (WIDTH - 8)) / (values.length - 1);
  const y = (chips) => (high === low ? HEIGHT / 2 : MARGIN + ((high - chips) * (HEIGHT - 2 * MARGIN)) / (high - low));
  const points = values.map((chips, index) => `${x(index)},${y(chips)}`).join(" ");
  const now = values.at(-1);
  put(byId("plot"),
    svg("svg", { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": `Your chips have ranged from ${figure(low)} to ${figure(high)}` },
      svg("polygon", { points: `${x(0)},${y(buy_in)} ${points} ${WIDTH - 4},${y(buy_in)}` }),
      svg("line", { x1: 0, x2: WIDTH, y1: y(buy_in), y2: y(buy_in) }),
      svg("polyline", { points }),
      svg("circle", { cx: WIDTH - 4, cy: y(now), r: 3 }),
      svg("text", { x: 4, y: y(high) - 6 }, figure(high)),
      low < high && svg("text", { x: 4, y: y(low) + 14 }, figure(low))),
    html("figcaption", {}, `${counted(now, "chip")} (${signed(now - buy_in)}) after ${counted(played.length, "round")}`));
}
