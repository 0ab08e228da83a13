// The options that fix a deal's cards: its seed, and its first cards.

import { byId, write } from "../dom.js";
import { rulesShown } from "./options.js";
import { changeSetup, onSetupChange } from "./setup.js";
import { visit } from "./visit.js";

/** @param {string} id */
const field = (id) => /** @type {HTMLInputElement} */ (byId(id));

export function startDealFields() {
  field("seed").addEventListener("input", () => changeSetup({ seed: field("seed").value || undefined }));
  field("cards").addEventListener("input", () => changeSetup({ cards: readCards(field("cards").value) }));
  onSetupChange(showDealFields);
}

/** @param {string} typed Cards come as "A, 9", as "A 9", or pasted from JSON with its quotes and brackets. */
function readCards(typed) {
  const bare = typed.replace(/["'“”‘’[\]]/g, "");
  const cards = bare.split(/[,;]| of /.test(bare) ? /[,;]/ : /\s/).map((card) => card.trim()).filter(Boolean);
  return cards.length ? cards : undefined;
}

export function showDealFields() {
  const { seed = "", cards } = visit.setup;
  if (field("seed").value !== seed) field("seed").value = seed;
  if (String(readCards(field("cards").value)) !== String(cards)) field("cards").value = cards?.join(", ") ?? "";
  const lasts = rulesShown().decks === null ? "the first round only, since the deck is endless" : "the first shoe only";
  write("cards-at-table", cards ? `At a table, the fixed cards are for ${lasts}.` : "");
}
