// The shoe as the cards on the felt leave it. The table's own may be ahead of the felt, or shuffled.

import { roundsSettled } from "./ordering.js";

// Returns { number, seen, unseen, ran_out, isFinished }.
export function shoeOnFelt(scene) {
  const { table, round, phase, undrawn = [] } = scene;
  if (!round?.shoe_after) return { ...table.shoe, isFinished: false };
  const seen = { ...round.shoe_after.seen };
  for (const { rank } of undrawn) seen[rank in seen ? rank : "10"] -= 1;
  const { unseen, ran_out } = round.shoe_after;
  const isFinished = phase !== "drawing" && round.shoe !== table.shoe.number;
  return { number: round.shoe, seen, unseen: unseen === null ? null : unseen + undrawn.length, ran_out, isFinished };
}

const roundInPlay = (table) => roundsSettled(table) + 1;

// Among fast players, the page may never show a shoe's first round. So it notes when it first sees one.
export function shuffleAfter({ shuffle }, { table, phase }) {
  if (phase !== "current" || shuffle?.shoe === table.shoe.number) return shuffle;
  return { shoe: table.shoe.number, round: shuffle && roundInPlay(table) };
}

export function shuffleInWords({ scene, shuffle }) {
  const { table, round } = scene;
  const { number, ran_out, isFinished } = shoeOnFelt(scene);
  if (isFinished && ran_out) return `Shuffled. Shoe ${number} ran out in this round, so its last count is of these cards alone.`;
  if (isFinished) return `Shuffled. These cards ended shoe ${number}.`;
  if (ran_out) return "The shoe ran out, and its discards were shuffled. Count again from the cards on the table.";
  const isFirstRound = table.last_round !== null && table.last_round.shoe !== number && round?.shoe === number;
  return isFirstRound || shuffle?.round === roundInPlay(table) ? `Shuffled. Shoe ${number} has begun.` : "";
}
