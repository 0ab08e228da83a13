// The aim and the rules in force: in brief on the felt, and in full behind its Rules button.

import { button, byId, html, put, write } from "../dom.js";
import { inPlainWords, loadOptions } from "../rules.js";
import { failure } from "./retry.js";

const BASICS = [
  "Hit to take another card, or stand to keep what you have.",
  "Number cards count their number. Jacks, queens and kings count 10.",
  "Over 21 you are bust, and lose. If the dealer busts, or has less than you, you win as much as you bet.",
];

let inForce = null;

export function addRulesDialog() {
  const dialog = html("dialog", { "aria-labelledby": "rules-title" },
    html("div", { class: "title" },
      html("h2", { id: "rules-title" }, "The rules in force"),
      button("Close", () => dialog.close(), { class: "quiet" })),
    html("p", {}, byId("aim").textContent),
    html("ul", { id: "rule-list" }));
  document.body.append(dialog);
  byId("show-rules").addEventListener("click", () => {
    dialog.showModal();
    loadSentences();
  });
}

const showSentences = (...more) => put(byId("rule-list"), [...BASICS, ...more].map((text) => html("li", {}, text)));

async function loadSentences() {
  showSentences("Loading the rest…");
  try {
    const options = await loadOptions();
    showSentences(...(inForce ? [...inPlainWords(inForce.rules, options), ...inForce.terms] : []));
  } catch (error) {
    showSentences(["The other rules did not load. ", ...failure(error, loadSentences)]);
  }
}

// The few rules that a casino prints on its felt.
export const inBrief = (rules) => [
  rules.naturals !== "none" && `Blackjack pays ${rules.blackjack_pays}`,
  rules.dealer_hits_soft_17 ? "Dealer hits soft 17" : "Dealer stands on 17",
  rules.ties !== "push" && "Dealer wins ties",
  rules.charlie && `${rules.charlie} cards win`,
  rules.decks ? `${rules.decks}-deck shoe` : "Endless deck",
].filter(Boolean);

// `terms` are sentences about a table's limits and clock.
export function showRules(rules, terms = []) {
  inForce = { rules, terms };
  write("brief", inBrief(rules).join(" · "));
}
