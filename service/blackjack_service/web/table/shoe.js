// The shoe with its cut card, a lasting note of each shuffle, and a warning if somebody knows the cards.

import { byId, write } from "../dom.js";
import { shoeOnFelt, shuffleInWords } from "./shuffles.js";

export function showShoe(state) {
  const { table, phase } = state.scene;
  const { rules, penetration } = table;
  const onFelt = shoeOnFelt(state.scene);
  const shoe = phase === "current" ? table.shoe : onFelt;
  const endless = shoe.unseen === null;
  write("known", table.shoe.source === "server" ? "" : "Whoever opened this table knows the cards.");
  write("shoe-words", endless ? "Endless deck" : `Shoe ${shoe.number} · ${shoe.unseen} unseen`);
  byId("stack").hidden = endless;
  if (endless) return;
  byId("stack").setAttribute("aria-label", `The cut card is ${Math.round(penetration * 100)}% of the way into the shoe`);
  byId("stack").style.setProperty("--left", shoe.unseen / (52 * rules.decks));
  byId("stack").style.setProperty("--cut", 1 - penetration);
  write("shuffle", shuffleInWords(state));
  byId("cloth").classList.toggle("old-shoe", onFelt.isFinished);
}
