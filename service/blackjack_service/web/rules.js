// The rule options, as the service's OpenAPI document describes them. `options` is that description:
// each option's schema, by name. The document is large, so it is fetched only when words are needed.

import { fetchedOnce } from "./api.js";

const loadDocument = fetchedOnce("openapi.json", { unlisted: true });

export const loadSchemas = async () => (await loadDocument()).components.schemas;

export const loadOptions = async () => (await loadSchemas()).Rules.properties;

// Returns [{ value, label, meaning }]. A feature that the game lacks has no `meaning`. The document omits nulls.
export const choicesOf = (option) => option["x-choices"].map((choice) => ({ value: null, ...choice }));

export const choiceOf = (option, value) => choicesOf(option).find((choice) => choice.value === value);

// The settings of other options that leave this one with no effect. The service accepts such rules.
export const whyNoEffect = (option, rules) => (option["x-idle"] ?? []).filter((cause) => rules[cause.option] === cause.value);

export function inPlainWords(rules, options) {
  return Object.entries(options)
    .filter(([, option]) => !whyNoEffect(option, rules).length)
    .map(([name, option]) => choiceOf(option, rules[name]).meaning)
    .filter(Boolean);
}
