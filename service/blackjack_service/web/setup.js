// The presets and the options form. Its fields come from the service's own OpenAPI document.

import { call } from "./api.js";
import { byId, html } from "./dom.js";
import { sentence } from "./words.js";

let presets = {};
let options = null;

// `setup` is the body of POST /games.
export async function showPresets(setup, onChoice) {
  presets = await call("GET", "presets", { aside: true });
  byId("presets").append(...Object.keys(presets).map((name) =>
    html("label", {},
      html("input", { type: "radio", name: "preset", value: name, checked: name === setup.preset, onchange: () => onChoice(name) }),
      name.split("-").map(sentence).join("-"))));
}

export async function showOptions(setup) {
  options ??= (await (await fetch("openapi.json")).json()).components.schemas.RuleOverrides.properties;
  const rules = { ...presets[setup.preset], ...setup.rules };
  byId("rules").replaceChildren(...Object.entries(options).map(([name, schema]) =>
    html("label", {},
      sentence(name),
      html("select", { name }, valuesOf(schema).map((value) =>
        html("option", { value: JSON.stringify(value), selected: value === rules[name] }, wordFor(value)))),
      html("small", {}, schema.description.replaceAll("`", "")))));
}

export function showDraws(setup) {
  byId("seed").value = setup.seed ?? "";
  byId("cards").value = setup.cards?.join(", ") ?? "";
}

export function readSetup(preset) {
  const changed = [...byId("rules").querySelectorAll("select")]
    .map((field) => [field.name, JSON.parse(field.value)])
    .filter(([name, value]) => value !== presets[preset][name]);
  const listed = byId("cards").value;
  const cards = listed.split(/[,;]| of /.test(listed) ? /[,;]/ : /\s/).map((card) => card.trim()).filter(Boolean);
  return {
    preset,
    rules: changed.length ? Object.fromEntries(changed) : undefined,
    seed: byId("seed").value || undefined,
    cards: cards.length ? cards : undefined,
  };
}

function valuesOf(schema) {
  if (schema.enum) return schema.enum;
  if (schema.type === "boolean") return [false, true];
  const numbers = Array.from({ length: schema.maximum - schema.minimum + 1 }, (_, n) => schema.minimum + n);
  return schema.anyOf?.some(({ type }) => type === "null") ? [null, ...numbers] : numbers;
}

const wordFor = (value) => ({ null: "endless", true: "yes", false: "no" })[value] ?? String(value).replaceAll("_", " ");
