// The aim and the rules in force: in brief on the felt, and in full behind its Rules button.

import { button, byId, html, put, write } from "../dom.js";
import { inBrief, inPlainWords } from "../rules.js";

const BASICS = [
  "Hit to take another card, or stand to keep what you have.",
  "Number cards count their number. Jacks, queens and kings count 10.",
  "Over 21 you are bust, and lose. If the dealer busts, or has less than you, you win as much as you bet.",
];

const list = html("ul", {});
const dialog = html("dialog", { "aria-labelledby": "rules-title" },
  html("div", { class: "title" },
    html("h2", { id: "rules-title" }, "The rules in force"),
    button("Close", () => dialog.close(), { class: "quiet" })),
  html("p", {}, byId("aim").textContent),
  list);
document.body.append(dialog);

let sentences = BASICS;

byId("show-rules").addEventListener("click", () => {
  put(list, sentences.map((text) => html("li", {}, text)));
  dialog.showModal();
});

// `more` are sentences about the table.
export function showRules(rules, more = []) {
  write("brief", inBrief(rules).join(" · "));
  sentences = [...BASICS, ...inPlainWords(rules), ...more];
}
