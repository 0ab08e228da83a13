// The options form. Its menus come from the service's own OpenAPI document.

import { button, byId, html, put, write } from "../dom.js";
import { isUsingKeyboard } from "../felt/keys.js";
import { choiceOf, choicesOf, loadSchemas } from "../rules.js";
import { obstacleTo } from "./obstacles.js";
import { changeSetup, loadPresets, onSetupChange } from "./setup.js";
import { showTerms } from "./terms.js";
import { visit } from "./visit.js";

let presets = null;
let options = null;

const presetRules = () => presets[visit.setup.preset];

const rulesShown = () => ({ ...presetRules(), ...visit.setup.rules });

export async function loadMenus() {
  if (options) return;
  put(byId("rules"), html("p", {}, "Loading the options…"));
  try {
    const [loaded, schemas] = await Promise.all([loadPresets(), loadSchemas()]);
    if (options) return; // an earlier call has built them meanwhile
    put(byId("rules"), Object.entries(schemas.Rules.properties).map(menu));
    [presets, options] = [loaded, schemas.Rules.properties];
    showTerms(schemas.NewTable.properties);
    showForm();
  } catch (error) {
    const again = button("Try again", loadMenus, { class: "quiet" });
    put(byId("rules"), html("p", { class: "wide" }, `The options did not load. ${error.message} `, again));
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

// Only what differs from the preset is sent.
function changeRules(changes) {
  const preset = presetRules();
  const changed = Object.entries({ ...rulesShown(), ...changes }).filter(([name, value]) => value !== preset[name]);
  changeSetup({ rules: changed.length ? Object.fromEntries(changed) : undefined });
}

// Cards come as "A, 9", as "A 9", or pasted from JSON with its quotes and brackets.
function readCards(typed) {
  const bare = typed.replace(/["'“”‘’[\]]/g, "");
  const cards = bare.split(/[,;]| of /.test(bare) ? /[,;]/ : /\s/).map((card) => card.trim()).filter(Boolean);
  return cards.length ? cards : undefined;
}

function showForm() {
  const { seed = "", cards } = visit.setup;
  if (byId("seed").value !== seed) byId("seed").value = seed;
  if (String(readCards(byId("cards").value)) !== String(cards)) byId("cards").value = cards?.join(", ") ?? "";
  if (!options) return;
  Object.keys(options).forEach(showOption);
  const lasts = rulesShown().decks === null ? "the first round only, since the deck is endless" : "the first shoe only";
  write("cards-at-table", cards ? `At a table, the fixed cards are for ${lasts}.` : "");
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

byId("options").addEventListener("toggle", () => byId("options").open && loadMenus());
byId("seed").addEventListener("input", () => changeSetup({ seed: byId("seed").value || undefined }));
byId("cards").addEventListener("input", () => changeSetup({ cards: readCards(byId("cards").value) }));
onSetupChange(showForm);
