// What stops an option from acting, and the changes that would let it.
// `schemas` are the options' own, whose `x-needs` say what the service would refuse.

import { optionLabel, valueLabel, whyIdle } from "../rules.js";
import { listed } from "../words.js";

function unmetNeeds(option, rules, schemas) {
  return (schemas[option]["x-needs"] ?? []).filter((need) => rules[option] === need.when && rules[need.option] !== need.value);
}

const asChanges = (needs) => Object.fromEntries(needs.map(({ option, value }) => [option, value]));

// The changes, with all that they need in turn.
function completed(changes, rules, schemas) {
  const further = Object.keys(changes).flatMap((option) => unmetNeeds(option, { ...rules, ...changes }, schemas));
  return further.length ? completed({ ...changes, ...asChanges(further) }, rules, schemas) : changes;
}

const inWords = (changes) =>
  listed(Object.entries(changes).map(([option, value]) => `${optionLabel(option)} to “${valueLabel(option, value)}”`));

// Returns { kind, reason, changes, offer }, or null if the option acts as it stands.
export function obstacleTo(option, rules, schemas) {
  const obstacle = (kind, reason, first) => {
    const changes = completed(first, rules, schemas);
    return { kind, reason, changes, offer: `Set ${inWords(changes)}` };
  };
  const unmet = unmetNeeds(option, rules, schemas);
  if (unmet.length) {
    const others = unmet.map((need) => `${optionLabel(need.option)} is “${valueLabel(need.option, rules[need.option])}”`);
    return obstacle("clash", `This cannot be played while ${listed(others)}.`, asChanges(unmet));
  }
  const idle = whyIdle(option, rules);
  if (!idle.length) return null;
  const cures = Object.assign({}, ...idle.map(({ cure }) => cure));
  return obstacle("idle", `No effect, since ${listed(idle.map(({ because }) => because))}.`, cures);
}
