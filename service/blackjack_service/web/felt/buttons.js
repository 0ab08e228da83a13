// The move buttons. Each keeps its place, open or closed, so that a press meant for one move never
// lands on another. A press is never sent twice, and one that is ignored gets a notice.

import { byId, html } from "../dom.js";
import { MOVES } from "../words.js";
import { notice } from "./messages.js";
import { DOUBLE_PRESS_MS } from "./presses.js";

// The moves in the bottom row, and the rules under which each can come up. The others answer a question.
const IN_THE_ROW = {
  hit: () => true,
  stand: () => true,
  double: (rules) => rules.double !== "none",
  split: (rules) => rules.max_hands > 1,
  surrender: (rules) => rules.surrender !== "none",
};

const buttons = new Map();
let open = [];
let unaffordable = [];
let busy = false;
let pressed = null; // the latest press, until it is answered and a second one would not be a double press

export const isBusy = () => busy;

export const buttonFor = (name) => buttons.get(name);

// `starter` is { name, label, key, act }: the button that begins the next round.
export function addButtons(onMove, starter) {
  const moves = Object.entries(MOVES).map(([name, words]) => ({ name, ...words, act: () => onMove(name) }));
  for (const { name, label, key, act } of [...moves, starter]) {
    const button = html("button", { type: "button", name, "aria-keyshortcuts": key, onclick: (event) => press(event, act) },
      html("span", {}, html("span", { class: "label" }, label), html("kbd", { "aria-hidden": true }, key)),
      html("small", {}));
    button.classList.toggle("starter", name === starter.name);
    button.hidden = name in MOVES;
    buttons.set(name, button);
    byId(isAnswer(name) ? "answers" : "moves").append(button);
  }
  paint();
}

const isAnswer = (name) => name in MOVES && !(name in IN_THE_ROW);

export function layOut(rules) {
  for (const [name, canComeUp] of Object.entries(IN_THE_ROW)) buttons.get(name).hidden = !canComeUp(rules);
}

// `tooCostly` are moves that the rules allow, but the player lacks the chips for.
export function offer(names, tooCostly = []) {
  open = names;
  unaffordable = tooCostly;
  paint();
}

// Runs one request at a time, and shows that it is under way.
export async function whileBusy(work) {
  if (busy) return refuseWhileBusy();
  busy = true;
  paint();
  try {
    return await work();
  } finally {
    busy = false;
    paint();
  }
}

const refuseWhileBusy = () => notice("Still waiting for the server, so that press was not sent.");

async function press({ currentTarget: button, isTrusted, detail }, act) {
  // Since the first press, another button may have come under the focus or the pointer.
  const mayRepeat = isTrusted && detail !== 1; // Enter, Space, or the second of a double click
  if (busy) return refuseWhileBusy();
  if (pressed && (pressed.button === button || mayRepeat)) return notice("Pressed twice, and counted once.");
  if (open.includes(button.name)) return debounce(button, act);
  const label = button.querySelector(".label").textContent;
  notice(unaffordable.includes(button.name) ? `“${label}” takes more chips than you have.` : `“${label}” is not open now.`);
}

async function debounce(button, act) {
  const thisPress = (pressed = { button });
  await Promise.all([act(), new Promise((resume) => setTimeout(resume, DOUBLE_PRESS_MS))]);
  if (pressed === thisPress) pressed = null;
  paint();
}

function paint() {
  const focused = [...buttons.values()].find((button) => button === document.activeElement);
  byId("controls").setAttribute("aria-busy", busy);
  byId("controls").classList.toggle("debouncing", pressed !== null);
  for (const [name, button] of buttons) {
    const isOpen = open.includes(name);
    if (isAnswer(name)) button.hidden = !isOpen && !unaffordable.includes(name);
    button.classList.toggle("closed", !isOpen);
    button.classList.toggle("pressed", button === pressed?.button);
    button.setAttribute("aria-disabled", !isOpen || busy || button === pressed?.button);
  }
  if (focused && !open.includes(focused.name)) focusFirstOpen(focused.hidden ? buttons.get("stand") : focused);
}

function focusFirstOpen(otherwise) {
  (buttons.get(open.find((name) => buttons.has(name))) ?? otherwise)?.focus({ preventScroll: true });
}

// Returns to play after a form is sent. A second Enter, meant for the form, must not make a move.
export function resumePlay({ byKeyboard }) {
  if (byKeyboard) focusFirstOpen();
  debounce(null, paint);
}
