// A game's options in the form for a new game, and the rules that they make.

import { ask } from "./api.js";
import { byId, html, refill } from "./dom.js";

let entry = null; // the chosen game's, from the catalogue
let usual = {}; // its options' defaults, for the chosen number of seats
let latest = 0; // counts the requests for rules, since answers may come out of order

const fields = () => [...byId("options").querySelectorAll("[data-option]")];
const valueOf = (field) => (field.type === "checkbox" ? field.checked : field.value);
const isMadeByOptions = () => Object.keys(entry.choiceWords).length > 0;

export function showOptions(chosen) {
  [entry, usual] = [chosen, chosen.options];
  refill(byId("options"), Object.entries(usual).map(([name, value]) => optionField(name, value)));
  byId("options").closest("details").open ||= isMadeByOptions();
}

/** An option that is still at its default follows the number of seats. */
export function fitOptions(players) {
  const defaults = entry.optionsBySeats[players];
  for (const field of fields()) {
    const name = field.dataset.option;
    if (field.type === "number" && field.value === String(usual[name])) field.value = defaults[name];
  }
  usual = defaults;
}

function optionField(name, value) {
  const words = name[0].toUpperCase() + name.slice(1).replaceAll("_", " ");
  const field = (kind, ...controls) => html("label", { class: `option ${kind}` }, html("span", {}, words, html("small", {}, entry.help[name])), controls);
  const named = { "data-option": name };
  const select = (pairs) => html("select", named, pairs.map(([choice, text]) => html("option", { value: choice }, text)));
  if (entry.choiceWords[name]) return field("whole", select(entry.choiceWords[name]));
  if (entry.choices[name]) return field("", select(entry.choices[name].map((choice) => [choice, choice])));
  if (typeof value === "boolean") return field("", html("input", { ...named, type: "checkbox", checked: value }));
  if (typeof value === "number") return field("", html("input", { ...named, type: "number", value }));
  const rows = html("textarea", { ...named, rows: value.length, spellcheck: "false" }, value.join("\n"));
  const onchange = async ({ target: { files } }) => files[0] && (rows.value = (await ask("text", files[0])).text);
  return field("whole", rows, html("input", { type: "file", "aria-label": "Read the board from a file", onchange }));
}

const rulesIn = ({ elements: { game, players } }) => ({
  game: game.value,
  players: players.value,
  options: Object.fromEntries(fields().map((field) => [field.dataset.option, valueOf(field)])),
});

export function chosenRules(form) {
  const empty = fields().find((field) => valueOf(field) === "");
  if (empty) {
    form.querySelector("details").open = true;
    empty.focus();
    throw new Error(`The option ${empty.dataset.option.replace("_", " ")} is empty. Give it a value.`);
  }
  return rulesIn(form);
}

/** Where the options make the game, says what game that is, or why they make none. */
export async function writeOutRules(form) {
  const request = ++latest;
  byId("made").hidden = !isMadeByOptions();
  if (!isMadeByOptions()) return;
  const paragraphs = await ask("rules", rulesIn(form)).then(
    ({ lessons }) => lessons.map(({ heading, text }) => html("p", {}, html("b", {}, `${heading}. `), text)),
    ({ message }) => html("p", { class: "unplayable" }, message),
  );
  if (request === latest) refill(byId("made").lastChild, paragraphs);
}
