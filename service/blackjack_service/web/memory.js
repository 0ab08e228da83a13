// What the pages keep: in sessionStorage for one tab, in localStorage for the browser.
// If storage is blocked, full or garbled, play goes on, and only a reload forgets.

function attempt(work) {
  try {
    return work();
  } catch {
    return null;
  }
}

export const load = (storage, key) => attempt(() => JSON.parse(window[storage].getItem(key)));

export const save = (storage, key, value) => attempt(() => window[storage].setItem(key, JSON.stringify(value)));

export const erase = (storage, key) => attempt(() => window[storage].removeItem(key));

export const keysOf = (storage) => attempt(() => Object.keys(window[storage])) ?? [];

// Returns the values, and a function that changes some of them. It saves only those, so that it
// does not overwrite what another tab has changed.
export function remembered(storage, key, defaults) {
  const values = { ...defaults, ...load(storage, key) };
  function remember(changes) {
    Object.assign(values, changes);
    save(storage, key, { ...load(storage, key), ...changes });
  }
  return [values, remember];
}

export const [switches, setSwitches] = remembered("localStorage", "blackjack-switches", { hints: false, shortcuts: true });

export function bindSwitches() {
  for (const box of document.querySelectorAll("#hints, #shortcuts")) {
    box.checked = switches[box.id];
    box.addEventListener("change", () => setSwitches({ [box.id]: box.checked }));
  }
}
