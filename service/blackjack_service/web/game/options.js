// The options form. Its menus come from the service's own OpenAPI document.

import { button, byId, html, put } from "../dom.js";
import { isUsingKeyboard } from "../felt/keys.js";
import { failure } from "../felt/retry.js";
import { choiceOf, choicesOf, loadSchemas } from "../rules.js";
import { obstacleTo } from "./obstacles.js";
import { changeSetup, loadPresets, onSetupChange } from "./setup.js";
import { visit } from "./visit.js";

let presets = null;
let options = null;
let onLoad = null;

// `whenLoaded` is given the document's schemas, once the menus are there.
export function startOptions(whenLoaded = () => {}) {
  onLoad = whenLoaded;
  byId("options").addEventListener("toggle", () => byId("options").open && loadMenus());
  onSetupChange(showForm);
}

const presetRules = () => presets?.[visit.setup.preset];

export const rulesShown = () => ({ ...presetRules(), ...visit.setup.rules });

export async function loadMenus() {
  if (options) return;
  put(byId("rules"), html("p", {}, "Loading the options…"));
  try {
    const [loaded, schemas] = await Promise.all([loadPresets(), loadSchemas()]);
    if (options) return; // an earlier call has built them meanwhile
    put(byId("rules"), Object.entries(schemas.Rules.properties).map(menu));
    [presets, options] = [loaded, schemas.Rules.properties];
    onLoad(schemas);
    showForm();
  } catch (error) {
    put(byId("rules"), html("p", { class: "wide" }, "The options did not load. ", failure(error, loadMenus)));
  }
}

function menu([name, option]) {
  const onchange = ({ target }) => changeRules({ [name]: JSON.parse(target.value) });
  return html("div", { class: "field" },
    html("label", { for: name }, option.title),
    html("select", { id: name, "aria-describedby": `${name}-note`, onchange }, choicesOf(option).map(({ value, label }) =>
      html("option", { value: JSON.stringify(value) }, label))),
    html("small", { id: `${name}-note` }));
}

/**
 * Only what differs from the preset is sent.
 * @param {Record<string, unknown>} rules
 * @param {Record<string, unknown>} preset
 */
function overridesOf(rules, preset) {
  const changed = Object.entries(rules).filter(([name, value]) => value !== preset[name]);
  return changed.length ? Object.fromEntries(changed) : undefined;
}

function changeRules(changes) {
  changeSetup({ rules: overridesOf({ ...rulesShown(), ...changes }, presetRules()) });
}

function showForm() {
  if (!options) return;
  Object.keys(options).forEach(showOption);
  put(byId("suggestion"), isHalfwayToCasino() && [
    `These are still the lab's rules, with no ${lackingMoves().join(" or ")}. `,
    button("Start from the Casino preset", startFromCasino, { class: "link" }),
  ]);
}

const lackingMoves = () => [rulesShown().double === "none" && "double", rulesShown().max_hands === 1 && "split"].filter(Boolean);

// Some option has been given a casino's value, or one that needs a casino's deal.
function isHalfwayToCasino() {
  const { preset, rules = {} } = visit.setup;
  const isCasinos = ([name, value]) => value === presets.casino[name] || obstacleTo(name, rulesShown(), options);
  return preset === "lab" && lackingMoves().length > 0 && Object.entries(rules).some(isCasinos);
}

function startFromCasino() {
  changeSetup({ preset: "casino", rules: overridesOf(visit.setup.rules, presets.casino) });
}

function showOption(name) {
  const rules = rulesShown();
  const obstacle = obstacleTo(name, rules, options);
  const field = byId(name);
  const accept = () => {
    const byKeyboard = isUsingKeyboard();
    changeRules(obstacle.changes);
    if (byKeyboard) field.focus(); // the button that had the focus is gone
  };
  field.value = JSON.stringify(rules[name]);
  field.parentElement.dataset.obstacle = obstacle?.kind ?? "";
  field.setAttribute("aria-invalid", obstacle?.kind === "clash");
  const offersCure = obstacle?.kind === "clash" || name in (visit.setup.rules ?? {});
  put(byId(`${name}-note`), obstacle
    ? [obstacle.reason, " ", offersCure && button(obstacle.offer, accept, { class: "link" })]
    : choiceOf(options[name], rules[name]).meaning);
}
