// The review of a game, or of a player's latest round. The felt says if it holds a mistake.

import { call } from "../api.js";
import { button, byId, headings, html, put } from "../dom.js";
import { shoeChanged } from "../felt/hints.js";
import { failure } from "../felt/retry.js";
import { EXACT_CARDS, inBets, labelOf, pairInWords, plural, totalOf } from "../words.js";
import { reveal } from "./reveal.js";

const SMALLEST_SHOWN = 0.0005;

let wanted = null;

const isMistake = ({ cost, by_clock }) => !by_clock && cost >= SMALLEST_SHOWN;

export const reviewedRound = () => wanted?.round;

// `subject` is { path, rules, dealer }, with its `round` at a table, or null to show none.
export function showReview(subject) {
  if (subject?.path !== wanted?.path || subject?.round !== wanted?.round) load(subject);
}

async function load(subject) {
  wanted = subject;
  byId("review").hidden = !subject;
  put(byId("mistakes"));
  if (!subject) return;
  byId("review-title").textContent = subject.round ? `Review of round ${subject.round}` : "Review";
  put(byId("decisions"), html("p", {}, "Working it out…"));
  try {
    const review = await call("GET", `${subject.path}/review`, { aside: true });
    if (wanted !== subject) return;
    const { decisions } = review;
    const mistakes = decisions.filter(isMistake).length;
    byId("review").hidden = review.round !== subject.round; // the player's next round has begun
    if (byId("review").hidden) return;
    put(byId("decisions"), decisionsOf(decisions, subject));
    put(byId("mistakes"), mistakes > 0 && button(`${plural(mistakes, "mistake")}: see the review`, () => reveal("review"), { class: "link" }));
  } catch (error) {
    if (wanted === subject) put(byId("decisions"), html("p", {}, failure(error, () => wanted === subject && load({ ...subject }))));
  }
}

function decisionsOf(decisions, { rules, dealer }) {
  const firstSplit = decisions.find(({ move }) => move === "split")?.version ?? Infinity;
  const own = decisions.filter(({ by_clock }) => !by_clock);
  const regret = own.reduce((sum, { cost }) => sum + cost, 0);
  const rows = decisions.map((decision) =>
    html("tr", { class: isMistake(decision) && "mistake" },
      html("td", {}, held(decision, decision.version > firstSplit)),
      html("td", {}, labelOf(decision.move), decision.by_clock && html("small", {}, " by the clock")),
      html("td", {}, labelOf(decision.best),
        shoeChanged(decision) && html("small", { class: "changed" }, ` A full shoe says ${labelOf(decision.full_shoe_best).toLowerCase()}`)),
      html("td", {}, decision.by_clock ? "not counted" : costInWords(decision.cost))));
  return [
    rules.deal === "standard" && html("p", {}, `The dealer showed ${upCardInWords(dealer.cards[0])}.`),
    html("table", {}, headings(["You held", "Your move", "Best", "Cost"]), html("tbody", {}, rows)),
    own.length < decisions.length && html("p", {}, "Your time ran out, so the clock finished for you."),
    own.length > 0 && html("p", {}, verdict(regret)),
    regret > 0 && rules.decks !== null && html("small", {}, EXACT_CARDS),
  ];
}

const upCardInWords = ({ rank }) => ({ A: "an ace", 8: "an 8", J: "a jack (10)", Q: "a queen (10)", K: "a king (10)" })[rank] ?? `a ${rank}`;

function held(decision, afterSplit) {
  if (decision.move.startsWith("ace-")) return decision.total ? `${decision.total} and an ace` : "An ace";
  const cards = decision.pair ? pairInWords(decision.pair) : totalOf(decision);
  return afterSplit ? `Hand ${decision.hand + 1}: ${cards}` : cards;
}

const costInWords = (amount) => (amount >= SMALLEST_SHOWN ? amount.toFixed(3) : amount ? "next to none" : "none");

function verdict(regret) {
  if (regret >= SMALLEST_SHOWN) return `Whatever the cards did, your moves gave up ${inBets(costInWords(regret))} on average.`;
  return regret ? "Every move was as good as the best, to a thousandth of a bet." : "Every move was the best one.";
}
