// The forms that start a game or open a file.

import { ask } from "./api.js";
import { byId, html, range, refill } from "./dom.js";
import { showForm } from "./forms.js";
import { showLessons } from "./lessons.js";
import { noteLevel, prepareLevels, usualLevel } from "./levels.js";
import { seatName } from "./names.js";
import { chosenRules, fitOptions, showOptions, writeOutRules } from "./options.js";

const MAX_POSITION_BYTES = 2 ** 20;
const MAX_UPLOAD_BYTES = 2 ** 24;

let catalogue = null;

const option = (value, words = value) => html("option", { value }, words);
const seatOptions = (count) => range(count).map((seat) => option(seat, `Seat ${seat}`));

export async function prepareForms() {
  catalogue = await ask("games");
  const choice = ({ game, title, goal }, number) =>
    html("label", {}, html("input", { type: "radio", name: "game", value: game, checked: !number }), title, html("small", {}, goal));
  refill(byId("games"), catalogue.games.map(choice));
  prepareLevels(catalogue);
  const form = byId("new-dialog").querySelector("form");
  form.onchange = ({ target }) => {
    fitNewForm(form.elements, target.name);
    if (target.dataset.option || ["game", "players"].includes(target.name)) writeOutRules(form);
  };
  byId("learn-chosen").onclick = async () => showLessons(chosenRules(form));
  fitNewForm(form.elements, "game");
}

const company = () => [...byId("company").querySelectorAll(":checked")].map(({ value }) => Number(value));

function fitNewForm({ game, mode, players, seat, level, seed }, changed) {
  if (changed === "game") {
    const entry = catalogue.games.find((each) => each.game === game.value);
    const [fewest, most] = entry.seats;
    refill(players, range(most + 1).slice(fewest).map((count) => option(count)));
    showOptions(entry);
    players.disabled = fewest === most;
    level.value = usualLevel(game.value);
    byId("learn-chosen").textContent = `How to play ${entry.title}`;
  }
  if (changed === "game" || changed === "players") {
    fitOptions(players.value);
    const chosen = Number(seat.value);
    refill(seat, seatOptions(Number(players.value)));
    seat.value = Math.min(chosen, players.value - 1);
  }
  if (["game", "players", "seat"].includes(changed)) {
    const ticked = company();
    const tick = (value) => html("label", {}, html("input", { type: "checkbox", name: "company", value, checked: ticked.includes(value) }), `Seat ${value}`);
    refill(byId("company").lastChild, range(Number(players.value)).filter((other) => other !== Number(seat.value)).map(tick));
  }
  seat.disabled = mode.value === "study";
  byId("company").disabled = mode.value !== "match";
  level.disabled = mode.value !== "match" || company().length === players.value - 1;
  seed.disabled = mode.value === "follow";
}

/** `start` gets the mode, and the settings as the server takes them. */
export function askForGame(start) {
  const form = showForm("new-dialog", ({ game, mode, seat, level, seed }) => {
    const valueOf = (field) => (field.disabled ? null : field.value.trim() || null);
    const seating = mode.value === "match" ? { seats: [seat.value, ...company()], level: valueOf(level) } : { seat: valueOf(seat) };
    if (seating.level) noteLevel(game.value, seating.level);
    return start(mode.value, { ...chosenRules(form), ...seating, seed: valueOf(seed) });
  });
  form.elements.seed.value = ""; // or the last game's would deal the same tiles again
  form.elements.level.value = usualLevel(form.elements.game.value);
}

export function askForChallenge(view, start) {
  const form = showForm("challenge-dialog", ({ seat, level }) => start({ seat: seat.value, level: level.value }));
  refill(form.elements.seat, view.seats.map((_, seat) => option(seat, seatName(seat))));
  form.elements.seat.value = view.toMove;
  form.elements.level.value = usualLevel(view.rules.game);
}

/** The file goes as bytes, so that the server reads it just as the command line would. */
export function openFile(file, game = "") {
  const query = new URLSearchParams({ name: file.name ?? "the pasted text", ...(game && { game }) });
  return ask(`open?${query}`, file.slice(0, game ? MAX_UPLOAD_BYTES : MAX_POSITION_BYTES + 1));
}

export async function gamesIn(file) {
  const { games, notes } = await ask("list", file.slice(0, MAX_UPLOAD_BYTES));
  const isCut = games.length > 0 && file.size > MAX_UPLOAD_BYTES;
  return { games, notes: isCut ? [...notes, "Only the first 16 MiB of the file were read."] : notes };
}

export function askForFile(open) {
  const form = showForm("open-dialog", ({ file, text, game }) => open(file.files[0] ?? new Blob([text.value]), game.value));
  form.reset();
  form.elements.text.oninput = () => (form.elements.file.value = "");
}
