// What the pages keep: in sessionStorage for one tab, in localStorage for the browser.

import { byId } from "./dom.js";

// Returns the values, and a function that changes and saves some of them.
export function remembered(storage, key, defaults) {
  const values = { ...defaults };
  try {
    Object.assign(values, JSON.parse(window[storage].getItem(key)));
  } catch {
    // With storage blocked or garbled, the page starts afresh.
  }
  function remember(changes) {
    Object.assign(values, changes);
    try {
      window[storage].setItem(key, JSON.stringify(values));
    } catch {
      // Play goes on; only a reload forgets.
    }
  }
  return [values, remember];
}

export const [switches, setSwitches] = remembered("localStorage", "blackjack-switches", { hints: false, shortcuts: true });

for (const name of ["hints", "shortcuts"]) {
  byId(name).checked = switches[name];
  byId(name).addEventListener("change", () => setSwitches({ [name]: byId(name).checked }));
}
