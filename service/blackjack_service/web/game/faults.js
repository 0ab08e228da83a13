// Why the service refused the options, said beside each field and in the form's own words.

import { Refusal } from "../api.js";
import { byId } from "../dom.js";
import { faultInWords } from "../felt/errors.js";
import { clearError } from "../felt/messages.js";
import { capitalised } from "../words.js";
import { loadMenus } from "./options.js";
import { onSetupChange } from "./setup.js";
import { withLabels } from "./terms.js";
import { visit } from "./visit.js";

const CODE = "marked_options";

// Returns the error to show on the felt: one that points to the fields, if they are the cause.
export async function markFaults(error) {
  if (error.code !== "rules_clash" && !error.errors?.length) return error;
  const panel = byId("options");
  panel.open = true;
  await loadMenus(); // which marks every clash
  clearFaults();
  for (const fault of error.errors) mark(fault, error.code);
  const first = panel.querySelector("[aria-invalid=true]");
  first?.focus();
  return first ? new Refusal({ code: CODE, detail: "These options cannot be used. See what is marked under Options." }) : error;
}

function mark({ field, detail }, code) {
  // An error about two fields is shown at the first one that it names.
  const [name = detail.match(/`(\w+)`/)?.[1], index] = field;
  if (!byId(`${name}-fault`)) return;
  const place = index === undefined ? "" : `card ${index + 1}: `;
  const cause = code === "script_exceeds_shoe" ? `the shoe has no more of ${visit.setup.cards[index]}` : withLabels(faultInWords({ field, detail }));
  byId(name).setAttribute("aria-invalid", true);
  byId(`${name}-fault`).append(`${capitalised(place + cause)}. `);
}

function clearFaults() {
  clearError(CODE);
  for (const fault of document.querySelectorAll("#options .fault")) fault.textContent = "";
  for (const field of document.querySelectorAll("#options input")) field.removeAttribute("aria-invalid");
}

export function startFaults() {
  byId("options").addEventListener("input", clearFaults);
  onSetupChange(clearFaults);
}
