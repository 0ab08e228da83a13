// What the next deal will use. The form edits it, and the header and the felt always show it.

import { fetchedOnce } from "../api.js";
import { button, byId, html, put, write } from "../dom.js";
import { optionLabel, valueLabel, whyIdle } from "../rules.js";
import { capitalised } from "../words.js";
import { remember, visit } from "./visit.js";

export const loadPresets = fetchedOnce("presets", { aside: true });

const listeners = [showSetup];

let presets = null;

export const onSetupChange = (listener) => listeners.push(listener);

export function changeSetup(changes) {
  const { preset, rules, seed, cards } = { ...visit.setup, ...changes };
  remember({ setup: { preset, rules, seed, cards } });
  for (const listener of listeners) listener();
}

export function dealtWith(setup) {
  remember({ dealtWith: setup });
  showSetup();
}

export async function showPresets(onChoice) {
  const bar = byId("presets");
  if (bar.querySelector("[aria-pressed]")) return;
  try {
    presets = await loadPresets();
    put(bar, Object.keys(presets).map((name) =>
      button(name.split("-").map(capitalised).join("-"), () => onChoice(name), { value: name, "aria-pressed": "false" })));
  } catch {
    put(bar, button("The presets did not load. Try again", () => showPresets(onChoice)));
  }
  showSetup();
}

function showSetup() {
  const { preset, rules, seed, cards } = visit.setup;
  for (const choice of byId("presets").querySelectorAll("[aria-pressed]")) {
    choice.setAttribute("aria-pressed", choice.value === preset);
  }
  const isIdle = (option) => presets && whyIdle(option, { ...presets[preset], ...rules }).length;
  const changed = Object.entries(rules ?? {}).map(([option, value]) =>
    `${optionLabel(option)}: ${valueLabel(option, value)}${isIdle(option) ? " (no effect)" : ""}`);
  put(byId("in-force"),
    changed.length > 0 && tag("rules", "changed rules", changed.join(", ")),
    Boolean(seed) && tag("seed", "seed", `Seed: ${seed}`),
    Boolean(cards) && tag("cards", "fixed cards", `Cards: ${cards.join(", ")}`));
  const pending = visit.dealtWith && JSON.stringify(visit.dealtWith) !== JSON.stringify(visit.setup);
  write("pending", pending ? "Your changes apply from the next game." : "");
}

function tag(field, name, text) {
  const clear = button("×", () => changeSetup({ [field]: undefined }), { "aria-label": `Clear the ${name}`, title: `Clear the ${name}` });
  return html("li", { title: text }, html("span", {}, text), clear);
}
