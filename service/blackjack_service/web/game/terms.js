// The fields for what a table takes besides rules. One left empty gets the service's default.

import { byId, html, put } from "../dom.js";
import { typedNumber, typedShare } from "../words.js";
import { remember, visit } from "./visit.js";

const LABELS = {
  seats: "Seats",
  buy_in: "Chips to start with",
  max_buy_in: "Most chips to bring",
  min_bet: "Smallest bet",
  max_bet: "Largest bet",
  penetration: "Cut card",
  turn_seconds: "Seconds for a turn",
};

// The service names fields as the API does, in backticks. The form names them by their labels.
export const withLabels = (text) =>
  text.replace(/`(\w+)`/g, (_, name) => {
    const label = LABELS[name] ?? byId(name)?.labels?.[0].textContent;
    return label ? `“${label}”` : name;
  });

export function showTerms(schemas) {
  put(byId("term-fields"), Object.entries(LABELS).map(([name, label]) =>
    html("div", { class: "field" },
      html("label", { for: name }, label),
      html("input", {
        id: name,
        value: visit.terms[name] ?? "",
        inputmode: "decimal",
        autocomplete: "off",
        "aria-describedby": `${name}-fault ${name}-note`,
        oninput: ({ target }) => remember({ terms: { ...visit.terms, [name]: (name === "penetration" ? typedShare : typedNumber)(target.value) } }),
      }),
      html("small", { id: `${name}-fault`, class: "fault" }),
      html("small", { id: `${name}-note` }, withLabels(schemas[name].description).replaceAll("`", "")))));
}
