// The review of a game, or of a player's latest round.

import { call } from "../api.js";
import { button, byId, headings, html, put } from "../dom.js";
import { shoeChanged } from "../felt/hints.js";
import { EXACT_CARDS, labelOf, totalOf } from "../words.js";

const SMALLEST_SHOWN = 0.0005;

let wanted = null;

// `subject` is { path, title, rules }, or null to show none.
export async function showReview(subject) {
  wanted = subject;
  byId("review").hidden = !subject;
  if (!subject) return;
  byId("review-title").textContent = subject.title;
  put(byId("decisions"), html("p", {}, "Working it out…"));
  try {
    const review = await call("GET", `${subject.path}/review`, { aside: true });
    if (wanted !== subject) return;
    byId("review").hidden = !review.decisions.length; // at a table, his next round may have begun
    put(byId("decisions"), decisionsOf(review, subject));
  } catch (error) {
    const again = button("Try again", () => showReview({ ...subject, title: "Review" }), { class: "quiet" });
    if (wanted === subject) put(byId("decisions"), html("p", {}, error.message, " ", again));
  }
}

function decisionsOf({ decisions, regret }, { rules }) {
  const firstSplit = decisions.find(({ move }) => move === "split")?.version ?? Infinity;
  const rows = decisions.map((decision) =>
    html("tr", { class: decision.cost >= SMALLEST_SHOWN && "mistake" },
      html("td", {}, held(decision, decision.version > firstSplit)),
      html("td", {}, labelOf(decision.move)),
      html("td", {}, labelOf(decision.best),
        shoeChanged(decision) && html("small", { class: "changed" }, ` A full shoe says ${labelOf(decision.full_shoe_best).toLowerCase()}`)),
      html("td", {}, cost(decision.cost))));
  return [
    html("table", {}, headings(["You held", "Your move", "Best", "Cost"]), html("tbody", {}, rows)),
    html("p", {}, verdict(regret)),
    regret > 0 && rules.decks !== null && html("small", {}, EXACT_CARDS),
  ];
}

function held(decision, afterSplit) {
  if (decision.move.startsWith("ace-")) return decision.total ? `${decision.total} and an ace` : "An ace";
  return afterSplit ? `Hand ${decision.hand + 1}: ${totalOf(decision)}` : totalOf(decision);
}

const cost = (amount) => (amount >= SMALLEST_SHOWN ? amount.toFixed(3) : amount ? "next to none" : "none");

function verdict(regret) {
  if (regret >= SMALLEST_SHOWN) return `Whatever the cards did, these moves gave up ${cost(regret)} of a bet on average.`;
  return regret ? "Every move was as good as the best, to a thousandth of a bet." : "Every move was the best one.";
}
