// The shoe with its cut card, and a warning if somebody knows what is in it.

import { byId, html, put, write } from "../dom.js";
import { notice } from "../felt/messages.js";

let number = null;

export function showShoe({ shoe, rules, penetration }) {
  const endless = shoe.unseen === null;
  write("known", shoe.source === "server" ? "" : "Whoever opened this table knows the cards.");
  put(byId("shoe-words"), endless ? "Endless deck" : [html("span", {}, `Shoe ${shoe.number} · `), `${shoe.unseen} unseen`]);
  byId("stack").hidden = endless;
  if (endless) return;
  byId("stack").setAttribute("aria-label", `The cut card is ${Math.round(penetration * 100)}% of the way into the shoe`);
  byId("stack").style.setProperty("--left", shoe.unseen / (52 * rules.decks));
  byId("stack").style.setProperty("--cut", 1 - penetration);
  if (number !== null && shoe.number !== number) notice("The shoe has been shuffled.");
  number = shoe.number;
}
