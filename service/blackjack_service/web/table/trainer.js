// The counting trainer: it shows the count, or hides it and asks every few rounds.

import { fetchedOnce } from "../api.js";
import { button, byId, html, put, write } from "../dom.js";
import { takeOver } from "../felt/buttons.js";
import { isUsingKeyboard } from "../felt/keys.js";
import { remembered } from "../memory.js";
import { signed } from "../words.js";
import { countOf } from "./count.js";

const VALUES = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "A"];
const NAMES = { "hi-lo": "Hi-Lo", ko: "KO", "hi-opt-1": "Hi-Opt I", "hi-opt-2": "Hi-Opt II", "omega-2": "Omega II", zen: "Zen" };
const KINDS = ["running", "true"];

// `marks` are, by system and kind of count, [right, asked].
const [trainer, remember] = remembered("localStorage", "blackjack-trainer", { mode: "off", system: "hi-lo", marks: {} });
const loadSystems = fetchedOnce("counts", { aside: true });

let systems = null;
let table = null;
let dueAfter = null; // the round after which to ask
let question = null; // { count, seen }

const countNow = () => countOf(table, systems[trainer.system]);
const roundsPlayed = () => table.last_round?.number ?? 0;
const postpone = () => (dueAfter = roundsPlayed() + 2 + Math.floor(Math.random() * 3));

// `shown` is a table whose cards are all on the felt, or have been.
export function train(shown) {
  const isFirst = !table;
  table = shown;
  if (isFirst) load();
  else show();
}

async function load() {
  const endless = table.shoe.unseen === null;
  byId("uncountable").hidden = !endless;
  if (endless) return;
  try {
    systems = await loadSystems();
  } catch (error) {
    return put(byId("trainer-fault"), `The systems did not load. ${error.message} `, button("Try again", load, { class: "quiet" }));
  }
  put(byId("trainer-fault"));
  put(byId("system"), Object.keys(systems).map((name) => html("option", { value: name, selected: name === trainer.system }, NAMES[name] ?? name)));
  byId("training").elements.mode.value = trainer.mode;
  byId("training").hidden = false;
  restart();
}

function restart() {
  question = null;
  postpone();
  write("marking", "");
  showSystem();
  showAccuracy();
  show();
}

function show() {
  if (!systems) return;
  const count = countNow();
  write("count", trainer.mode === "show" ? inWords(count) : "");
  if (question && question.seen !== JSON.stringify(table.shoe.seen)) question = null; // still due, at the next break
  if (table.round) write("marking", "");
  const isBreak = !table.round && table.last_round?.shoe === table.shoe.number;
  if (trainer.mode === "ask" && !question && isBreak && roundsPlayed() >= dueAfter) ask();
  byId("quiz").hidden = !question;
  byId("ask-now").hidden = trainer.mode !== "ask";
}

const inWords = (count) => `Running ${signed(count.running)}${count.true === null ? "" : ` · True ${signed(count.true)}`}`;

function ask() {
  question = { count: countNow(), seen: JSON.stringify(table.shoe.seen) };
  write("marking", "");
  byId("quiz").reset();
  byId("quiz").hidden = false;
  byId("true-field").hidden = question.count.true === null;
  if (matchMedia("(hover: hover)").matches) byId("running").focus(); // a phone's keyboard would cover the cards
}

function mark(event) {
  event.preventDefault();
  const { count } = question;
  const marks = { running: [0, 0], true: [0, 0], ...trainer.marks[trainer.system] };
  const verdicts = KINDS.filter((kind) => byId(kind).value !== "").map((kind) => {
    const right = byId(kind).valueAsNumber === count[kind];
    marks[kind] = [marks[kind][0] + right, marks[kind][1] + 1];
    return right ? `Right: the ${kind} count is ${signed(count[kind])}.` : `No: the ${kind} count is ${signed(count[kind])}, not ${signed(byId(kind).valueAsNumber)}.`;
  });
  remember({ marks: { ...trainer.marks, [trainer.system]: marks } });
  closeQuiz();
  write("marking", verdicts.join(" "));
}

function closeQuiz() {
  takeOver({ byKeyboard: isUsingKeyboard() });
  restart();
}

function showSystem() {
  const tags = systems[trainer.system];
  const { start, true: trueCount } = countNow();
  put(byId("tags"),
    html("tr", {}, html("th", { scope: "row" }, "Card"), VALUES.map((value) => html("td", {}, value))),
    html("tr", {}, html("th", { scope: "row" }, "Add"), VALUES.map((value) => html("td", { "data-sign": Math.sign(tags[value]) }, signed(tags[value])))));
  write("method", `Start from ${signed(start)} at each shuffle, and add every card that you see: that is the running count. ${trueCount === null
    ? "This system needs no true count."
    : "Divide it by the decks unseen, and round down, for the true count."} The higher it is, the better the shoe is for you.`);
}

function showAccuracy() {
  const marks = trainer.marks[trainer.system] ?? {};
  const asked = KINDS.filter((kind) => marks[kind]?.[1]).map((kind) => {
    const [right, times] = marks[kind];
    return `${kind} count ${right} of ${times} (${Math.round((100 * right) / times)}%)`;
  });
  const forget = () => {
    remember({ marks: { ...trainer.marks, [trainer.system]: undefined } });
    showAccuracy();
  };
  put(byId("accuracy"), asked.length > 0 && [`Your accuracy: ${asked.join(", ")}. `, button("Reset", forget, { class: "link" })]);
}

byId("training").addEventListener("change", () => {
  remember({ system: byId("system").value, mode: byId("training").elements.mode.value });
  restart();
});
byId("ask-now").addEventListener("click", () => {
  ask();
  byId("quiz").scrollIntoView({ block: "nearest" });
});
byId("quiz").addEventListener("submit", mark);
byId("skip").addEventListener("click", closeQuiz);
byId("quiz").addEventListener("keydown", (event) => event.key === "Escape" && closeQuiz());
