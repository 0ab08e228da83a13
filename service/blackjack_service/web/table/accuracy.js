// The trainer's settings and the player's accuracy, which every tab of the browser shares.

import { button, byId, putOnce } from "../dom.js";
import { load, remembered } from "../memory.js";
import { update } from "./state.js";

const KEY = "blackjack-trainer";
const POSITIONS_KEPT = 50;

// `marks` holds [right, asked] by system and kind of count. `marked` lists the latest positions scored.
export const [trainer, remember] = remembered("localStorage", KEY, { mode: "off", system: "hi-lo", marks: {}, marked: [] });

const latest = () => ({ ...trainer, ...load("localStorage", KEY) }); // another tab may have added to it

// `answers` is [{ kind, isRight }]. A position is scored once, since its answer is then known.
// Returns whether this one was scored.
export function score(position, answers) {
  const { marks, marked } = latest();
  const key = `${position} ${trainer.system}`;
  if (marked.includes(key)) return false;
  const updated = answers.map(({ kind, isRight }) => {
    const [right, asked] = marks[trainer.system]?.[kind] ?? [0, 0];
    return [kind, [isRight ? right + 1 : right, asked + 1]];
  });
  remember({
    marks: { ...marks, [trainer.system]: { ...marks[trainer.system], ...Object.fromEntries(updated) } },
    marked: [...marked, key].slice(-POSITIONS_KEPT),
  });
  return true;
}

export function showAccuracy({ resetMarks }) {
  const lines = Object.entries(latest().marks[trainer.system] ?? {})
    .filter(([, [, asked]]) => asked > 0)
    .map(([kind, [right, asked]]) => `${kind} count ${right} of ${asked} (${Math.round((100 * right) / asked)}%)`);
  const mayUndo = !lines.length && resetMarks?.system === trainer.system;
  putOnce(byId("accuracy"), [lines, mayUndo], () => [
    lines.length > 0 && [`Your accuracy: ${lines.join(", ")}. `, button("Reset", reset, { class: "link" })],
    mayUndo && ["Your accuracy was reset. ", button("Undo", () => setMarks(resetMarks.marks, null), { class: "link" })],
  ]);
}

const reset = () => setMarks(undefined, { system: trainer.system, marks: latest().marks[trainer.system] });

function setMarks(marks, resetMarks) {
  remember({ marks: { ...latest().marks, [trainer.system]: marks } });
  update({ resetMarks });
}

export const startAccuracy = () => addEventListener("storage", ({ key }) => key === KEY && update());
