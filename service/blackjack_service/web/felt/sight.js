// No key plays a hand that is scrolled out of sight. It brings the hand back instead.

import { notice } from "./messages.js";

const SHARE_IN_SIGHT = 0.8;
const PLAYING_BUTTONS = ":is(#moves, #answers, #betting) button";

const cloth = () => /** @type {HTMLElement} */ (document.querySelector(".cloth"));

export function isHandInSight() {
  const { top, bottom, height } = cloth().getBoundingClientRect();
  return Math.min(bottom, innerHeight) - Math.max(top, 0) >= SHARE_IN_SIGHT * Math.min(height, innerHeight);
}

export function guardUnseenHands() {
  addEventListener("click", (event) => {
    const isByKey = event.detail === 0; // Enter, Space or a shortcut
    if (!isByKey || !(event.target instanceof Element) || !event.target.closest(PLAYING_BUTTONS) || isHandInSight()) return;
    event.stopPropagation();
    scrollTo(0, 0);
    if (!isHandInSight()) cloth().scrollIntoView();
    notice("The cards were out of sight, so that key did nothing.");
  }, { capture: true });
}
