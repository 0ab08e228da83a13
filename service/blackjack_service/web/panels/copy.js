// A button that copies an element's text, or the `text` that it stands for.

import { button } from "../dom.js";

const SHOWN_MS = 2000;

export function copyButton(label, source, text) {
  let timer;
  return button(label, ({ currentTarget: pressed }) => {
    // navigator.clipboard is missing on plain HTTP, which is how a classroom serves this page.
    getSelection().selectAllChildren(source);
    const substitute = (event) => {
      event.clipboardData.setData("text/plain", text ?? source.textContent);
      event.preventDefault();
    };
    document.addEventListener("copy", substitute);
    const copied = document.execCommand("copy");
    document.removeEventListener("copy", substitute);
    if (copied) getSelection().removeAllRanges();
    pressed.textContent = copied ? "Copied" : "Selected";
    clearTimeout(timer);
    timer = setTimeout(() => (pressed.textContent = label), SHOWN_MS);
  }, { class: "quiet copy", "aria-live": "polite" });
}
