// The player's chips after each round, against a dashed line of the chips bought.

import { byId, html, putOnce, svg } from "../dom.js";
import { figure, plural, signed } from "../words.js";
import { ROUNDS_KEPT } from "./history.js";
import { myBox, myPlayer, seat } from "./seat.js";

const [WIDTH, HEIGHT, MARGIN] = [300, 110, 18];

export function showPlot({ scene: { table } }) {
  const me = myPlayer(table);
  const rounds = me ? Math.max(me.rounds_played, seat.chipsAfter.length) : 0;
  const steps = rounds ? stepsOf(table, me) : [];
  putOnce(byId("plot"), [steps.length, steps.at(-1), steps.at(-2), rounds], () =>
    (rounds ? plot(steps, rounds) : html("small", {}, "Your chips are plotted here as you play.")));
}

// The plot ends at the chips that the player has now, a stake included.
function stepsOf(table, me) {
  const now = { chips: myBox(table.round)?.chips_before ?? me.chips + (me.bet ?? 0), bought: me.bought_in };
  const steps = seat.chipsAfter.map(([, chips, bought]) => ({ chips, bought: bought ?? table.buy_in }));
  const { bought } = steps[0] ?? now;
  if (steps.length < ROUNDS_KEPT) steps.unshift({ chips: bought, bought });
  const isRecorded = steps.length > 1 && figure(steps.at(-1).chips) === figure(now.chips) && steps.at(-1).bought === now.bought;
  return isRecorded ? steps : [...steps, now];
}

function plot(steps, rounds) {
  const amounts = steps.flatMap(Object.values);
  const [low, high] = [Math.min(...amounts), Math.max(...amounts)];
  const x = (index) => 4 + (index * (WIDTH - 8)) / (steps.length - 1);
  const y = (chips) => (high === low ? HEIGHT / 2 : MARGIN + ((high - chips) * (HEIGHT - 2 * MARGIN)) / (high - low));
  const pointsOf = (series) => steps.map((step, index) => `${x(index)},${y(step[series])}`);
  const { chips, bought } = steps.at(-1);
  const net = `${signed(chips - bought)}${bought === steps[0].bought ? "" : ` on ${figure(bought)} bought`}`;
  const caption = `${plural(chips, "chip")} (${net}) after ${plural(rounds, "round")}`;
  return [
    svg("svg", { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": "Your chips after each round" },
      svg("polygon", { points: [...pointsOf("chips"), ...pointsOf("bought").reverse()].join(" ") }),
      svg("path", { d: `M${pointsOf("bought").join(" ")}` }),
      svg("polyline", { points: pointsOf("chips").join(" ") }),
      svg("circle", { cx: WIDTH - 4, cy: y(chips), r: 3 }),
      svg("text", { x: 4, y: y(high) - 6 }, figure(high)),
      low < high && svg("text", { x: 4, y: y(low) + 14 }, figure(low))),
    html("figcaption", {}, caption),
  ];
}
