// What the next deal will use. The form edits it, and the header and the felt always show it.

import { fetchedOnce } from "../api.js";
import { button, byId, html, put, putOnce } from "../dom.js";
import { whenServerIsBack } from "../felt/retry.js";
import { choiceOf, loadOptions, whyNoEffect } from "../rules.js";
import { capitalised } from "../words.js";
import { remember, visit } from "./visit.js";

export const loadPresets = fetchedOnce("presets", { aside: true });

const NO_CHANGES = { rules: undefined, seed: undefined, cards: undefined };

const listeners = [showSetup];

let presets = null;
let options = null;

export const onSetupChange = (listener) => listeners.push(listener);

// `cleared` is an earlier setup that Undo can bring back.
export function changeSetup(changes, cleared = null) {
  const { preset, rules, seed, cards } = { ...visit.setup, ...changes };
  remember({ setup: { preset, rules, seed, cards }, cleared });
  for (const listener of listeners) listener();
}

export function resetToPreset(preset) {
  const { rules, seed, cards } = visit.setup;
  changeSetup({ preset, ...NO_CHANGES }, rules || seed || cards ? visit.setup : visit.cleared);
}

export function startSetup() {
  byId("undo").addEventListener("click", () => changeSetup({ ...NO_CHANGES, ...visit.cleared }));
  changeSetup({}, visit.cleared);
}

export async function showPresets(onChoice) {
  const bar = byId("presets");
  if (bar.querySelector("[aria-pressed]")) return;
  try {
    presets = await loadPresets();
    put(bar, Object.keys(presets).map((name) =>
      button(name.split("-").map(capitalised).join("-"), () => onChoice(name), { value: name, "aria-pressed": "false" })));
  } catch (error) {
    if (error.code === "unreachable") whenServerIsBack(() => showPresets(onChoice));
    put(bar, button("The presets did not load. Try again", () => showPresets(onChoice)));
  }
  showSetup();
}

function showSetup() {
  const { preset, rules, seed, cards } = visit.setup;
  for (const choice of byId("presets").querySelectorAll("[aria-pressed]")) {
    choice.setAttribute("aria-pressed", choice.value === preset);
  }
  const tags = [
    rules && ["rules", "changed rules", changedRules(preset, rules)],
    seed && ["seed", "seed", `Seed: ${seed}`],
    cards && ["cards", "fixed cards", `Cards: ${cards.join(", ")}`],
  ].filter(Boolean);
  putOnce(byId("in-force"), tags, () => tags.map(tag));
  byId("cleared").hidden = !visit.cleared;
}

function changedRules(preset, changes) {
  if (!options) {
    loadOptions().then((loaded) => (options = loaded)).then(showSetup, () => {});
    return "Changed rules";
  }
  const rules = { ...presets?.[preset], ...changes };
  return Object.entries(changes).map(([name, value]) => {
    const hasNoEffect = presets && whyNoEffect(options[name], rules).length;
    return `${options[name].title}: ${choiceOf(options[name], value).label}${hasNoEffect ? " (no effect)" : ""}`;
  }).join(", ");
}

function tag([field, name, text]) {
  const clear = button("×", () => changeSetup({ [field]: undefined }), { "aria-label": `Clear the ${name}`, title: `Clear the ${name}` });
  return html("li", { title: text, "data-field": field }, html("span", {}, text), clear);
}
