// The counting trainer: its panel, and the count on the felt. questions.js decides when it asks.

import { fetchedOnce } from "../api.js";
import { button, byId, html, put, putOnce, write } from "../dom.js";
import { notice } from "../felt/messages.js";
import { failure } from "../felt/retry.js";
import { plural, signed, systemName } from "../words.js";
import { remember, trainer } from "./accuracy.js";
import { countOf } from "./count.js";
import { postpone, questionsAfter } from "./questions.js";
import { myPlayer } from "./seat.js";
import { shoeOnFelt } from "./shuffles.js";
import { state, update } from "./state.js";

const CARD_VALUES = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "A"];
const USUAL_DECKS = [1, 2, 4, 6, 8];

const fetchSystems = fetchedOnce("counts", { aside: true });

// `onDecks` is given the number of decks that the player wants.
export function startTrainer(onDecks) {
  put(byId("deck-choices"), USUAL_DECKS.map((decks) =>
    button(decks, () => onDecks(decks), { class: "quiet", value: decks, "aria-label": plural(decks, "deck") })));
  byId("training").addEventListener("change", () => {
    remember({ system: byId("system").value, mode: byId("training").elements.mode.value });
    postpone(state.table);
    updateAndAsk({ question: null, marking: null });
  });
  byId("ask-now").addEventListener("click", () => {
    const { seconds_left, turn } = state.table;
    if (seconds_left !== null && turn === myPlayer(state.table)?.seat) notice("Make your move first, since the clock is running.");
    else updateAndAsk({ wantsQuestion: true });
    scrollTo(0, 0);
  });
}

const updateAndAsk = (changes) => update({ ...changes, ...questionsAfter({ ...state, ...changes }, state.scene) });

export async function loadSystems() {
  try {
    const systems = await fetchSystems();
    put(byId("trainer-fault"));
    put(byId("system"), Object.keys(systems).map((name) => html("option", { value: name, selected: name === trainer.system }, systemName(name))));
    byId("training").elements.mode.value = trainer.mode;
    updateAndAsk({ systems });
  } catch (error) {
    put(byId("trainer-fault"), "The systems did not load. ", failure(error, loadSystems));
  }
}

export function showTrainer({ scene, systems }) {
  const { decks } = scene.table.rules;
  byId("uncountable").hidden = decks !== null;
  for (const choice of byId("deck-choices").children) choice.setAttribute("aria-current", Number(choice.value) === decks);
  byId("training").hidden = !systems;
  if (!systems) return;
  const tags = systems[trainer.system];
  const countIn = (shoe) => countOf(shoe, decks, tags);
  write("count", trainer.mode === "show" ? countInWords(scene, countIn) : "");
  document.body.classList.toggle("counting", trainer.mode === "show");
  byId("ask-now").hidden = trainer.mode !== "ask";
  showSystem(tags, countIn(scene.table.shoe));
}

function countInWords(scene, countIn) {
  const shoe = shoeOnFelt(scene);
  const count = countIn(shoe);
  if (shoe.isFinished) return `Was ${signed(count.running)} · New shoe ${signed(count.start)}`;
  return `Running ${signed(count.running)}${count.true === null ? "" : ` · True ${signed(count.true)}`}`;
}

function showSystem(tags, { start, true: trueCount }) {
  putOnce(byId("tags"), tags, () => [
    html("tr", {}, html("th", { scope: "row" }, "Card"), CARD_VALUES.map((value) => html("td", {}, value))),
    html("tr", {}, html("th", { scope: "row" }, "Add"), CARD_VALUES.map((value) => html("td", { "data-sign": Math.sign(tags[value]) }, signed(tags[value])))),
  ]);
  write("method", `Start from ${signed(start)} at each shuffle, and add every card that you see: that is the running count. ${trueCount === null
    ? "This system needs no true count."
    : "Divide it by the decks unseen, and round down, for the true count."} The higher it is, the better the shoe is for you.`);
}
