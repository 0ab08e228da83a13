// Building elements. Strings become text nodes, so nothing that a user typed is ever markup.

/** @type {(id: string) => HTMLElement} */
export const byId = (id) => document.getElementById(id);

export const html = (tag, attributes, ...children) =>
  fill(document.createElement(tag), attributes, children);

export const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.replace(/^on/, ""), value);
    else if (value !== false) element.setAttribute(name, value);
  }
  return put(element, ...children);
}

// Replaces an element's children. One that is false, null or undefined is left out.
export function put(element, ...children) {
  element.replaceChildren(...children.flat(2).filter((child) => (child ?? false) !== false));
  return element;
}

// The same text is not written twice, since a screen reader would read it out again.
export function write(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

// Rebuilds an element's children only when `key` changes, so that a button is not replaced under a press.
export function putOnce(element, key, build) {
  if (element.dataset.key === JSON.stringify(key)) return;
  element.dataset.key = JSON.stringify(key);
  put(element, build());
}

export const button = (label, onclick, attributes = {}) =>
  html("button", { type: "button", onclick, ...attributes }, label);

export const headings = (names) =>
  html("thead", {}, html("tr", {}, names.map((name) => html("th", { scope: "col" }, name))));
