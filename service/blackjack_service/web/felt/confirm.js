// A question before something is lost.

import { button, html } from "../dom.js";

export function confirmed(question, { yes, no }) {
  const dialog = html("dialog", { role: "alertdialog", "aria-labelledby": "question" },
    html("p", { id: "question" }, question),
    html("div", { class: "rail" },
      button(no, () => dialog.close(), { class: "quiet" }),
      button(yes, () => dialog.close("yes"))));
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((answer) => dialog.addEventListener("close", () => {
    dialog.remove();
    answer(dialog.returnValue === "yes");
  }));
}
