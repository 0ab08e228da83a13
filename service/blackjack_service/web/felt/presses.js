// No control acts on a click or tap that began before the control was there. A double click is one
// press: its second half cannot land on whatever the first half put under the pointer.

import { notice } from "./messages.js";

export const DOUBLE_PRESS_MS = 600; // systems allow a double click 500 ms by default
const SAME_SPOT_PX = 32;
const CONTROLS = "button, a, summary, label";

let places = new Map(); // where each open control was when the press began
let lastClick = null;
let isPointerDown = false;

const isOpen = (control) => !control.classList.contains("closed") && control.getClientRects().length > 0;

const continuesLastClick = ({ clientX, clientY }) =>
  lastClick !== null &&
  performance.now() - lastClick.time < DOUBLE_PRESS_MS &&
  Math.hypot(clientX - lastClick.x, clientY - lastClick.y) < SAME_SPOT_PX;

function wasThere(control) {
  const [then, now] = [places.get(control), control.getBoundingClientRect()];
  return then && then.left < now.right && now.left < then.right && then.top < now.bottom && now.top < then.bottom;
}

export function guardPresses() {
  addEventListener("pointerdown", notePlaces, { capture: true });
  addEventListener("click", checkClick, { capture: true });
}

function notePlaces(event) {
  isPointerDown = true;
  if (continuesLastClick(event)) return;
  const open = [...document.querySelectorAll(CONTROLS)].filter(isOpen);
  places = new Map(open.map((control) => [control, control.getBoundingClientRect()]));
}

function checkClick(event) {
  const control = event.target.closest(CONTROLS);
  const isByPointer = isPointerDown && event.detail > 0; // not by a key, a screen reader or a label
  isPointerDown = false;
  if (!control || !isByPointer) return;
  const beganOnAnotherPage = lastClick === null && event.detail > 1;
  if (!isOpen(control) || (wasThere(control) && !beganOnAnotherPage)) {
    lastClick = { x: event.clientX, y: event.clientY, time: performance.now() };
    return;
  }
  event.preventDefault();
  event.stopPropagation();
  notice("That press began before the button was there, so it did nothing.");
}
