// The options form. Its menus come from the service's own OpenAPI document.

import { fetchedOnce } from "../api.js";
import { button, byId, html, put } from "../dom.js";
import { meaningOf, OPTION_NAMES, optionLabel, valueLabel } from "../rules.js";
import { obstacleTo } from "./needs.js";
import { changeSetup, loadPresets, onSetupChange } from "./setup.js";
import { showTerms } from "./terms.js";
import { visit } from "./visit.js";

const loadDocument = fetchedOnce("openapi.json", { unlisted: true });

let presets = null;
let schemas = null;

const rulesShown = () => ({ ...presets[visit.setup.preset], ...visit.setup.rules });

export async function loadMenus() {
  if (schemas) return;
  put(byId("rules"), html("p", {}, "Loading the options…"));
  try {
    const [loaded, { components }] = await Promise.all([loadPresets(), loadDocument()]);
    if (schemas) return; // an earlier call has built them meanwhile
    [presets, schemas] = [loaded, components.schemas.Rules.properties];
    put(byId("rules"), OPTION_NAMES.map(menu));
    showTerms(components.schemas.NewTable.properties);
    showForm();
  } catch (error) {
    const again = button("Try again", loadMenus, { class: "quiet" });
    put(byId("rules"), html("p", { class: "wide" }, `The options did not load. ${error.message} `, again));
  }
}

function menu(option) {
  const onchange = ({ target }) => changeRules({ [option]: JSON.parse(target.value) });
  return html("div", { class: "field" },
    html("label", { for: option }, optionLabel(option)),
    html("select", { id: option, "aria-describedby": `${option}-note`, onchange }, valuesOf(schemas[option]).map((value) =>
      html("option", { value: JSON.stringify(value) }, valueLabel(option, value)))),
    html("small", { id: `${option}-note` }));
}

function valuesOf(schema) {
  if (schema.enum) return schema.enum;
  if (schema.type === "boolean") return [false, true];
  const numbers = Array.from({ length: schema.maximum - schema.minimum + 1 }, (_, n) => schema.minimum + n);
  return schema.anyOf?.some(({ type }) => type === "null") ? [null, ...numbers] : numbers;
}

function changeRules(changes) {
  const preset = presets[visit.setup.preset];
  const changed = Object.entries({ ...rulesShown(), ...changes }).filter(([option, value]) => value !== preset[option]);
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
  if (schemas) OPTION_NAMES.forEach(showOption);
}

function showOption(option) {
  const rules = rulesShown();
  const obstacle = obstacleTo(option, rules, schemas);
  const field = byId(option);
  const accept = () => {
    changeRules(obstacle.changes);
    field.focus();
  };
  field.value = JSON.stringify(rules[option]);
  field.parentElement.dataset.obstacle = obstacle?.kind ?? "";
  field.setAttribute("aria-invalid", obstacle?.kind === "clash");
  const isWanted = obstacle?.kind === "clash" || option in (visit.setup.rules ?? {});
  put(byId(`${option}-note`), obstacle
    ? [obstacle.reason, " ", isWanted && button(obstacle.offer, accept, { class: "link" })]
    : meaningOf(option, rules[option]));
}

byId("options").addEventListener("toggle", () => byId("options").open && loadMenus());
byId("seed").addEventListener("input", () => changeSetup({ seed: byId("seed").value || undefined }));
byId("cards").addEventListener("input", () => changeSetup({ cards: readCards(byId("cards").value) }));
onSetupChange(showForm);
