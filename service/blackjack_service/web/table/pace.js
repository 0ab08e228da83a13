// The stream is as fast as the quickest player. This slows it to what a person can follow:
// the dealer draws card by card, and a round's results stay up although the next has begun.
//
// A scene's phase is "drawing" during the dealer's turn, "behind"
// while results stay up during later play, and otherwise "current".

import { beforeSettlement, dealerDraws } from "../felt/hands.js";

const HOLD_MS = 4000;
const SHARE_OF_TURN = 0.25; // the most of a player's time that the draws, or the held results, may take

export function pacer(draw) {
  let latest = null;
  let shown = null; // the latest table whose settlement has been shown
  let held = null;
  let drawing = false;
  let timer;

  const spare = () => latest.turn_seconds * 1000 * SHARE_OF_TURN;

  function step() {
    if (drawing) return;
    const { round, last_round } = latest;
    if (held && (round || last_round.number !== held.number)) return draw({ table: latest, round: held, phase: "behind" });
    if (shown && last_round?.number !== shown.last_round?.number) return settle(last_round);
    shown = latest;
    draw({ table: latest, round: round ?? last_round, phase: "current" });
  }

  async function settle(round) {
    const before = shown;
    const opening = latest.rules.deal === "standard" ? 1 : 0;
    const boxes = round.boxes.map(beforeSettlement);
    const giveUp = performance.now() + (latest.players.length > 1 ? spare() : Infinity);
    shown = latest;
    drawing = true;
    for await (const dealer of dealerDraws({ cards: round.dealer.cards.slice(0, opening), hidden: opening }, round.dealer)) {
      if (!shown || performance.now() > giveUp) break;
      draw({ table: before, round: { ...round, dealer, boxes }, phase: "drawing", undrawn: round.dealer.cards.slice(dealer.cards.length) });
    }
    drawing = false;
    held = shown && round; // unless a reset came meanwhile
    timer = setTimeout(moveOn, Math.min(HOLD_MS, spare()));
    step();
  }

  function moveOn() {
    clearTimeout(timer);
    held = null;
    step();
  }

  function show(table) {
    latest = table;
    step();
  }

  // Forgets what has been shown, so that the next table is drawn as it is.
  function reset() {
    clearTimeout(timer);
    held = shown = null;
  }

  return { show, moveOn, reset };
}
