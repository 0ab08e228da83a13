// One game on the felt.

import { byId, write } from "../dom.js";
import { beforeSettlement, cardsInWords, dealerDraws, showDealer, showHands } from "../felt/hands.js";
import { explanation, verdict } from "../felt/results.js";
import { PROMPTS } from "../words.js";

const STAKES = { bet: 1, unit: "bet" };

let shown = null;

export async function showGame(game) {
  const before = shown?.id === game.id ? shown : null;
  const { id, dealer, rules } = (shown = game);
  const showBox = (box) => showHands(byId("hands"), id, box, rules, { owner: "You" });

  if (before && !before.result && game.result) {
    for await (const drawn of dealerDraws(before.dealer, dealer)) {
      if (shown !== game) return;
      showPrompt("", "");
      showBox(beforeSettlement(game));
      showDealer(id, drawn, rules);
    }
    if (shown !== game) return;
  }
  showDealer(id, dealer, rules);
  showBox(game);
  const headline = game.result ? verdict(game, STAKES) : PROMPTS[game.status];
  showPrompt(headline, explanation(game, dealer, rules, STAKES), cardsInWords(game, dealer));
}

export function showPrompt(headline, why, cards = []) {
  write("banner", headline);
  write("why", why);
  write("spoken", [...cards, why, headline].join(" "));
}
