// Hints: each open move's value on its button, and a line that says what they mean.

import { call } from "../api.js";
import { byId, html, put } from "../dom.js";
import { switches } from "../memory.js";
import { labelOf, MOVES, signed } from "../words.js";
import { buttonFor } from "./buttons.js";
import { failure } from "./retry.js";

let due = null;

export const shoeChanged = ({ best, full_shoe_best }) => Boolean(full_shoe_best) && full_shoe_best !== best;

// `decision` is { path, version, box }, or null while the player has nothing to decide.
export function hintFor(decision) {
  if (decision?.path === due?.path && decision?.version === due?.version) return;
  due = decision;
  load();
}

export const startHints = () => byId("hints").addEventListener("change", load);

async function load() {
  const asked = due;
  const stillWanted = () => asked === due && switches.hints;
  showValues(null);
  put(byId("hint"), Boolean(asked) && switches.hints && "Working out the hint…");
  if (!asked || !switches.hints) return;
  try {
    const advice = await call("GET", `${asked.path}/advice`, { aside: true });
    if (!stillWanted()) return;
    showValues(advice);
    put(byId("hint"), inWords(advice, asked.box));
  } catch (error) {
    if (!stillWanted()) return;
    const [reason, , again] = failure(error, load, "Ask again");
    put(byId("hint"), again, ` No hint. ${reason}`); // the button comes first, since a long reason is cut
  }
}

function showValues(advice) {
  for (const move of Object.keys(MOVES)) {
    buttonFor(move).classList.toggle("best", move === advice?.best);
    buttonFor(move).querySelector("small").textContent = advice && move in advice.ev ? signed(advice.ev[move], 3) : "";
  }
}

// The service values the whole box, not only the hand in play.
function scopeOf({ hands, insurance }) {
  const cards = hands.length > 1 ? `all ${hands.length} hands together` : "your exact cards";
  return insurance ? `${cards}, with the insurance` : cards;
}

const inWords = (advice, box) => [
  html("b", {}, `Best: ${labelOf(advice.best).toLowerCase()}.`),
  shoeChanged(advice) && html("b", { class: "changed" }, ` The shoe has changed this from ${labelOf(advice.full_shoe_best).toLowerCase()}.`),
  advice.bust_if_hit > 0 && ` A hit busts ${Math.round(advice.bust_if_hit * 100)}%.`,
  ` Numbers are the average win, in bets, for ${scopeOf(box)}.`,
];
