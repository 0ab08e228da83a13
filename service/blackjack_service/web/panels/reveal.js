// Buttons on the felt that open a panel below it, and scroll to it.

import { byId } from "../dom.js";

export function reveal(id) {
  const panel = byId(id);
  if (panel.matches("details")) panel.open = true;
  panel.tabIndex = -1;
  panel.focus({ preventScroll: true });
  panel.scrollIntoView();
  followAsItLoads(panel);
}

// The page may be too short to scroll to a panel until its contents have come.
function followAsItLoads(panel) {
  let scrolledTo = scrollY;
  const growth = new ResizeObserver(() => {
    if (scrollY !== scrolledTo) return growth.disconnect();
    panel.scrollIntoView();
    scrolledTo = scrollY;
  });
  growth.observe(panel);
  for (const type of ["pointerdown", "keydown"]) addEventListener(type, () => growth.disconnect(), { once: true, capture: true });
}

export function addRevealButtons() {
  for (const button of document.querySelectorAll("[data-reveals]")) {
    button.addEventListener("click", () => reveal(button.dataset.reveals));
  }
}
