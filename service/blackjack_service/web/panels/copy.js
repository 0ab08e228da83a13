// A button that copies an element's text.

import { button } from "../dom.js";

const SHOWN_MS = 2000;

export function copyButton(label, source) {
  let timer;
  return button(label, ({ currentTarget: pressed }) => {
    // navigator.clipboard is missing on plain HTTP, which is how a classroom serves this page.
    getSelection().selectAllChildren(source);
    const copied = document.execCommand("copy");
    if (copied) getSelection().removeAllRanges();
    pressed.textContent = copied ? "Copied" : "Selected";
    clearTimeout(timer);
    timer = setTimeout(() => (pressed.textContent = label), SHOWN_MS);
  }, { class: "quiet copy", "aria-live": "polite" });
}
