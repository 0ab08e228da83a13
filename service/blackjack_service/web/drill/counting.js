// The player's count: its form, and the indices that the service works out for it.

/** @import { Indices } from "blackjack-api" */
/** @import { Course, State } from "./state.js" */

import { call, fetchedOnce, Refusal } from "../api.js";
import { byId, html, put, putOnce } from "../dom.js";
import { errorInWords, faultInWords, isBadInput } from "../felt/errors.js";
import { failure } from "../felt/retry.js";
import { remembered } from "../memory.js";
import { systemName, typedNumber, typedShare } from "../words.js";
import { state, update } from "./state.js";
import { indexTopics } from "./topics.js";

const OWN_TAGS = "own";
const PARTS = 7; // of the service's work, each of which it keeps
const MOST_INDICES = 100; // as many as the card has room for

/** @type {Record<string, string>} The form's fields, by the names that the service has for them. */
const LABELS = { count: "Your tags", top: "How many indices", ramp: "Your bets", penetration: "Cut card" };

const [counter, keepCounter] = remembered("localStorage", "blackjack-drill-count", { system: "", tags: "", top: "20", ramp: "", penetration: "", rounding: "floor" });

/** @type {() => Promise<Record<string, Record<string, number>>>} */
const fetchSystems = fetchedOnce("counts", { aside: true });

/** @param {string} name */
const field = (name) => /** @type {HTMLInputElement} */ (byId(name));

/** @type {object | null} The latest request for indices. An earlier one's reply is dropped. */
let wanted = null;

export const hasCount = () => counter.system !== "";

/** @param {() => void} onChange */
export function startCounting(onChange) {
  for (const [name, value] of Object.entries(counter)) if (name !== "system" && byId(name)) field(name).value = value;
  listSystems();
  byId("counter").addEventListener("change", () => {
    const typed = [...new FormData(/** @type {HTMLFormElement} */ (byId("counter")))];
    if (typed.every(([name, value]) => counter[name] === value)) return;
    keepCounter(Object.fromEntries(typed));
    onChange();
  });
}

/** @param {string} system */
export function chooseSystem(system) {
  keepCounter({ system });
  field("system").value = system;
}

async function listSystems() {
  /** @param {string[]} names */
  function list(names) {
    const choices = [["", "None"], ...names.map((name) => [name, systemName(name)]), [OWN_TAGS, "Your own tags"]];
    put(byId("system"), choices.map(([value, label]) => html("option", { value, selected: value === counter.system }, label)));
  }
  list([...new Set(["hi-lo", counter.system])].filter((name) => name && name !== OWN_TAGS));
  await fetchSystems().then((systems) => list(Object.keys(systems)), (error) => failure(error, listSystems));
}

/**
 * @param {string} name
 * @param {string} detail
 */
const wrongField = (name, detail) => new Refusal({ code: "invalid_request", detail, errors: [{ field: [name], detail }] });

/**
 * Reads "0:10, 2:40" and "5=1 A=-1". The service checks the values.
 * @param {string} name
 * @param {string} text
 * @param {string} example
 */
function readPairs(name, text, example) {
  const plain = text.normalize("NFKC").replace(/[−\p{Dash}]/gu, "-").replace(/[$£€{}"']|\b(tc|rc)/gi, "");
  const pair = /([+-]?\w+)\+?\s*[:=]\s*([+-]?\d{1,3}(?:,\d{3})+(?![\d.]|\s*\+?\s*[:=])|[+-]?[\d.]+)[\s,;]*/g;
  const pairs = [...plain.matchAll(pair)].map(([, key, value]) => /** @type {[string, number]} */ ([key.toUpperCase(), Number(value.replaceAll(",", ""))]));
  if (!pairs.length || plain.replace(pair, "").trim()) throw wrongField(name, `write them like ${example}`);
  if (new Set(pairs.map(([key]) => key)).size < pairs.length) throw wrongField(name, "one entry is given twice");
  return Object.fromEntries(pairs);
}

/** @param {Course} course */
function requestFor({ odds }) {
  const top = Number(typedNumber(counter.top) ?? 20);
  if (!(Number.isInteger(top) && top >= 1 && top <= MOST_INDICES)) throw wrongField("top", `give a whole number from 1 to ${MOST_INDICES}`);
  return {
    rules: odds.rules,
    count: counter.system === OWN_TAGS ? readPairs("count", counter.tags, "5=1, A=-1") : counter.system,
    ramp: counter.ramp.trim() ? readPairs("ramp", counter.ramp, "0:10, 2:40") : undefined,
    penetration: typedShare(counter.penetration),
    rounding: counter.rounding,
    top,
  };
}

/**
 * Brings the state's count up to date with the form and the rules.
 * @param {() => void} onChange Is called when the old indices go, and again when the new ones have come.
 */
export async function loadCount(onChange) {
  const { course } = state;
  const asked = (wanted = {});
  const canCount = course !== null && course.odds.rules.decks !== null && hasCount();
  update({ count: null, countFault: null, countProgress: canCount ? 0 : null });
  onChange();
  if (!canCount) return;
  try {
    const body = requestFor(course);
    for (let part = 1; part <= PARTS && wanted === asked; part++) {
      await call("POST", "indices", { body: { ...body, part }, unlisted: true });
      if (wanted === asked) update({ countProgress: part / (PARTS + 1) });
    }
    if (wanted !== asked) return;
    /** @type {Indices} */
    const { indices, count: tags } = await call("POST", "indices", { body: { ...body, near: true }, aside: true });
    if (wanted !== asked) return;
    const name = counter.system === OWN_TAGS ? "Your own count" : systemName(counter.system);
    const topics = indexTopics(indices, course.cells, `${Object.values(tags)} ${body.rounding}`);
    update({ count: { name, tags, rounding: body.rounding, ramp: body.ramp, indices, topics }, countProgress: null });
  } catch (error) {
    if (wanted !== asked) return;
    update({ countFault: withLabel(error), countProgress: null });
  }
  onChange();
}

/** @param {unknown} error */
function withLabel(error) {
  if (!isBadInput(error)) return error;
  const [fault] = error.errors;
  return wrongField("", `${LABELS[fault.field[0]] ?? fault.field[0]}: ${faultInWords(fault)}`);
}

/**
 * @param {State} state
 * @param {() => void} tryAgain
 */
export function showCounting({ course, count, countFault, countProgress }, tryAgain) {
  byId("tags-field").hidden = counter.system !== OWN_TAGS;
  const isEndless = hasCount() && course?.odds.rules.decks === null;
  byId("count-status").classList.toggle("fault", isEndless || Boolean(countFault));
  putOnce(byId("count-status"), [isEndless, String(countFault), countProgress === null, count?.indices.length], () => {
    if (isEndless) return "An endless deck has nothing to count. Choose the Casino preset, or a number of decks under Options.";
    if (countFault) return isBadInput(countFault) ? errorInWords(countFault) : failure(countFault, tryAgain);
    if (countProgress !== null) return "Working out your indices…";
    return count && `Indices to drill, and on the card: ${count.indices.length}.`;
  });
}
