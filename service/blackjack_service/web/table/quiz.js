// The trainer's question. It takes the place of the buttons until it is answered or skipped.

import { byId, html, putOnce, write } from "../dom.js";
import { resumePlay } from "../felt/buttons.js";
import { isUsingKeyboard } from "../felt/keys.js";
import { notice } from "../felt/messages.js";
import { signed } from "../words.js";
import { score } from "./accuracy.js";
import { trueCountSum } from "./count.js";
import { postpone } from "./questions.js";
import { state, update } from "./state.js";

const KINDS = ["running", "true"];

export function showQuiz({ question, marking }) {
  const form = byId("quiz");
  const isNew = question && (form.hidden || form.dataset.position !== question.position);
  form.hidden = !question;
  putOnce(byId("marking"), marking, () => marking && verdicts(marking));
  if (!isNew) return;
  form.dataset.position = question.position;
  write("quiz-context", question.context);
  form.reset();
  for (const kind of KINDS) byId(kind).setCustomValidity("");
  byId("true-field").hidden = question.count.true === null;
  if (matchMedia("(hover: hover)").matches) byId("running").focus({ preventScroll: true }); // a phone's keyboard would cover the cards
}

const verdicts = ({ count, answers, wasScored }) => [
  ...answers.map(({ kind, given, isRight }) => [
    isRight
      ? html("span", { class: "right" }, `✓ Right: the ${kind} count is ${signed(count[kind])}.`)
      : html("span", { class: "wrong" }, `✗ No: the ${kind} count is ${signed(count[kind])}, not ${signed(given)}${kind === "true" ? ` (${trueCountSum(count)})` : ""}.`),
    " ",
  ]),
  !wasScored && html("span", {}, "Not scored again."),
];

// Takes any dash for a minus, the page's own "−" included. Returns NaN unless it is a whole number.
function numberIn(field) {
  const typed = field.value.normalize("NFKC").replace(/[−\p{Dash}]/gu, "-").replace(/\s/g, "");
  return /^[+-]?\d+$/.test(typed) ? Number(typed) : NaN;
}

function check(field) {
  field.setCustomValidity(field.value.trim() && Number.isNaN(numberIn(field)) ? "Type a whole number, such as 4 or −3." : "");
}

function mark(event) {
  event.preventDefault();
  const { count, position } = state.question;
  const answers = KINDS.filter((kind) => byId(kind).value.trim()).map((kind) => {
    const given = numberIn(byId(kind));
    return { kind, given, isRight: given === count[kind] };
  });
  close({ position, count, answers, wasScored: score(position, answers) });
}

function close(marking = null) {
  const byKeyboard = isUsingKeyboard();
  postpone(state.table, state.question.position);
  update({ question: null, marking });
  resumePlay({ byKeyboard });
  scrollTo(0, 0); // a phone's keyboard may have scrolled the verdict out of view
}

export function startQuiz() {
  byId("quiz").addEventListener("submit", mark);
  byId("quiz").addEventListener("input", ({ target }) => check(target));
  byId("skip").addEventListener("click", () => close());
  for (const kind of KINDS) byId(`${kind}-sign`).addEventListener("click", () => changeSign(byId(kind)));
  document.addEventListener("keydown", catchStrayKey);
}

// A phone's number pad has no minus.
function changeSign(field) {
  field.value = /^\s*[−\p{Dash}]/u.test(field.value) ? field.value.trim().slice(1) : `−${field.value.replace("+", "")}`;
  check(field);
  field.focus({ preventScroll: true });
}

function catchStrayKey(event) {
  if (!state.question || event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
  if (event.key === "Escape") return close();
  const isInField = event.target.matches("#quiz input");
  if (event.target.matches("select") || !(isInField ? /^\p{L}$/u : /^[\p{L}\d]$/u).test(event.key)) return;
  event.preventDefault();
  notice("Answer the question first, or press Esc to skip it.");
}
