// The forms that start a game or open a file.

import { ask } from "./api.js";
import { byId, html, range, refill } from "./dom.js";
import { showForm } from "./forms.js";

const MAX_POSITION_BYTES = 2 ** 20;
const MAX_UPLOAD_BYTES = 2 ** 24;
const DEFAULT_STRENGTH = 3;

let catalogue = null;

const option = (value, words = value) => html("option", { value }, words);
const seatOptions = (count) => range(count).map((seat) => option(seat, `Seat ${seat}`));

export async function prepareForms() {
  catalogue = await ask("games");
  const choice = ({ game, title, goal }, number) =>
    html("label", {}, html("input", { type: "radio", name: "game", value: game, checked: !number }), title, html("small", {}, goal));
  refill(byId("games"), catalogue.games.map(choice));
  for (const select of document.querySelectorAll("[name=strength]")) {
    refill(select, catalogue.strengths.map((words, level) => option(level, words)));
    select.value = DEFAULT_STRENGTH;
  }
  const form = byId("new-dialog").querySelector("form");
  form.onchange = ({ target }) => fitNewForm(form.elements, target.name);
  fitNewForm(form.elements, "game");
}

function fitNewForm({ game, mode, players, seat, strength, seed }, changed) {
  if (changed === "game") {
    const { seats: [fewest, most], options, choices } = catalogue.games.find((entry) => entry.game === game.value);
    refill(players, range(most + 1).slice(fewest).map((count) => option(count)));
    refill(byId("options"), Object.entries(options).map(([name, value]) => optionField(name, value, choices[name])));
    players.disabled = fewest === most;
  }
  if (changed === "game" || changed === "players") {
    const chosen = Number(seat.value);
    refill(seat, seatOptions(Number(players.value)));
    seat.value = Math.min(chosen, players.value - 1);
  }
  seat.disabled = mode.value === "study";
  strength.disabled = mode.value !== "match";
  seed.disabled = mode.value === "follow";
}

function optionField(name, value, choices) {
  const words = name[0].toUpperCase() + name.slice(1).replace("_", " ");
  const field = (kind, ...controls) => html("label", { class: `field ${kind}` }, words, controls);
  const named = { "data-option": name };
  if (typeof value === "boolean") return field("", html("input", { ...named, type: "checkbox", checked: value }));
  if (typeof value === "number") return field("", html("input", { ...named, type: "number", value }));
  if (choices) return field("", html("select", named, choices.map((choice) => option(choice))));
  const rows = html("textarea", { ...named, rows: value.length, spellcheck: "false" }, value.join("\n"));
  const onchange = async ({ target: { files } }) => files[0] && (rows.value = (await ask("text", files[0])).text);
  return field("whole", rows, html("input", { type: "file", "aria-label": "Read the board from a file", onchange }));
}

/** `start` gets the mode, and the settings as the server takes them. */
export function askForGame(start) {
  const form = showForm("new-dialog", ({ game, mode, players, seat, strength, seed }) => {
    const entries = [...byId("options").querySelectorAll("[data-option]")].map((field) => [
      field.dataset.option,
      field.type === "checkbox" ? field.checked : field.value,
    ]);
    const [empty] = entries.find(([, value]) => value === "") ?? [];
    if (empty) {
      form.querySelector("details").open = true;
      form.querySelector(`[data-option=${empty}]`).focus();
      throw new Error(`The option ${empty.replace("_", " ")} is empty. Give it a value.`);
    }
    const valueOf = (field) => (field.disabled ? null : field.value.trim() || null);
    return start(mode.value, {
      game: game.value,
      players: players.value,
      options: Object.fromEntries(entries),
      seat: valueOf(seat),
      strength: valueOf(strength),
      seed: valueOf(seed),
    });
  });
  form.elements.seed.value = ""; // or the last game's would deal the same tiles again
}

export function askForChallenge(view, start) {
  const form = showForm("challenge-dialog", ({ seat, strength }) => start({ seat: seat.value, strength: strength.value }));
  refill(form.elements.seat, seatOptions(view.seats.length));
  form.elements.seat.value = view.toMove;
}

/** The file goes as bytes, so that the server reads it just as the command line would. */
export function openFile(file, game = "") {
  const query = new URLSearchParams({ name: file.name ?? "the pasted text", ...(game && { game }) });
  return ask(`open?${query}`, file.slice(0, game ? MAX_UPLOAD_BYTES : MAX_POSITION_BYTES + 1));
}

export const gamesIn = async (file) => (await ask("list", file.slice(0, MAX_UPLOAD_BYTES))).games;

export function askForFile(open) {
  const form = showForm("open-dialog", ({ file, text, game }) => open(file.files[0] ?? new Blob([text.value]), game.value));
  form.reset();
  form.elements.text.oninput = () => (form.elements.file.value = "");
}
