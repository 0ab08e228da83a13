// Wires up what every page with a felt has. Importing a part of the felt does nothing by itself.

import { bindSwitches } from "../memory.js";
import { addRevealButtons } from "../panels/reveal.js";
import { listenForKeys } from "./keys.js";
import { addRulesDialog } from "./placard.js";
import { guardPresses } from "./presses.js";
import { guardUnseenHands } from "./sight.js";

export function startFelt() {
  bindSwitches();
  listenForKeys();
  guardPresses();
  guardUnseenHands();
  addRulesDialog();
  addRevealButtons();
}
