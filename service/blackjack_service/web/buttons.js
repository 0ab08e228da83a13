// A button and a key for each thing that the player can do now.

import { byId, html } from "./dom.js";
import { signed, wordsFor } from "./words.js";

const bar = byId("actions");
let lastUsed = null; // where the keyboard's focus returns to, once the buttons are rebuilt

// Each choice is { name, label, key, act }.
export function offer(choices) {
  if (bar.contains(document.activeElement)) lastUsed = document.activeElement.name;
  bar.replaceChildren(...choices.map(({ name, label, key, act }) =>
    html("button", {
      type: "button",
      name,
      class: name === "deal" && "deal",
      "aria-keyshortcuts": key ?? false,
      // The second click of a double click may land after the reply, on the next state's button.
      onclick: (event) => event.detail < 2 && act(),
    }, label, Boolean(key) && html("kbd", { "aria-hidden": true }, key))));
  if (lastUsed && document.activeElement === document.body) {
    (bar.children.namedItem(lastUsed) ?? bar.firstChild)?.focus({ preventScroll: true });
  }
}

export function showAdvice(advice) {
  for (const button of bar.children) {
    button.querySelector("small")?.remove();
    button.classList.toggle("best", button.name === advice?.best);
    if (advice && button.name in advice.ev) button.append(html("small", {}, signed(advice.ev[button.name], 3)));
  }
  const bust = advice?.bust_if_hit ? ` A hit busts ${Math.round(advice.bust_if_hit * 100)}% of the time.` : "";
  byId("hint").textContent = advice ? `Best: ${wordsFor(advice.best).label.toLowerCase()}.${bust}` : "";
}

document.addEventListener("keydown", (event) => {
  if (event.repeat && bar.contains(event.target) && event.key === "Enter") event.preventDefault();
  const typing = event.target.matches("select, input:not([type=checkbox], [type=radio])");
  if (typing || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  if (!byId("shortcuts").checked) return;
  [...bar.children].find((button) => button.getAttribute("aria-keyshortcuts") === event.key.toUpperCase())?.click();
});
