// Single-key shortcuts, and what keeps keys from acting by accident.

import { switches } from "../memory.js";
import { isHandInSight } from "./sight.js";

let lastInput = null;
let wasFocusedByPointer = false;

export function listenForKeys() {
  for (const type of ["pointerdown", "keydown"]) addEventListener(type, () => (lastInput = type), { capture: true });
  document.addEventListener("focusin", () => (wasFocusedByPointer = lastInput === "pointerdown"));
  document.addEventListener("keydown", pressShortcut);
  document.addEventListener("keydown", moveAmongRadios);

  // A clicked button does not take the focus, or Space, meant to scroll, would press it again.
  document.addEventListener("mousedown", (event) => {
    if (!event.target.closest("button")) return;
    event.preventDefault();
    document.activeElement.blur();
  });

  // Nor does a choice made by pointer keep the focus, or an arrow key would go to it.
  document.addEventListener("change", ({ target }) => {
    if (target.matches("select, [type=radio]") && lastInput === "pointerdown") target.blur();
  });
}

// A layout with no Latin letters, or with its digits under Shift, goes by the key's place.
function keyOf({ key, code }) {
  const byPlace = code.startsWith("Digit") || !/^[ -~]$/.test(key);
  return byPlace ? code.replace(/^(Key|Digit)/, "") : key.toUpperCase();
}

function pressShortcut(event) {
  if (event.repeat && event.key === "Enter") event.preventDefault();
  const typing = event.target.matches("input:not([type=checkbox], [type=radio])");
  if (typing || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  if (!switches.shortcuts || document.querySelector("dialog[open]")) return;
  if (event.target.matches("select")) {
    // A menu keeps its keys, unless it was only clicked and the player is looking at the cards.
    if (!wasFocusedByPointer || !isHandInSight()) return;
    if (/^\S$/.test(event.key)) event.preventDefault();
  }
  const shown = [...document.querySelectorAll("[aria-keyshortcuts]")].filter((button) => button.offsetParent);
  const button = shown.find((each) => each.getAttribute("aria-keyshortcuts") === keyOf(event));
  if (!button) return;
  event.preventDefault(); // or the letter is typed into a field that the move brings up
  button.click();
}

// An arrow key only moves the focus, and Space chooses. Passing over "Show it" must not reveal the count.
function moveAmongRadios(event) {
  const step = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[event.key];
  if (!step || !event.target.matches("[type=radio]") || event.altKey || event.metaKey) return;
  event.preventDefault();
  const radios = [...event.target.form.elements[event.target.name]];
  radios.at((radios.indexOf(event.target) + step) % radios.length).focus();
}

export const isUsingKeyboard = () => document.activeElement.matches("button:focus-visible, input:focus-visible");
