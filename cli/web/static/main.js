// Joins the page's controls to the two screens, and shows the game that the address names.

import { ask, inTurn } from "./api.js";
import { fit, showCoordinates, zoom } from "./board.js";
import { askForChallenge, askForFile, askForGame, gamesIn, openFile, prepareForms } from "./dialogs.js";
import { byId, complain } from "./dom.js";
import * as editor from "./editor.js";
import * as game from "./game.js";
import { onKey } from "./keys.js";
import { showLessons } from "./lessons.js";
import { showGamesOfFile, showRecentGames } from "./library.js";
import { commits } from "./taps.js";

const showAnswer = (request) =>
  inTurn(async () => {
    game.show(await request());
    complain(null);
    zoom(-Infinity);
  });

const inEditor = (begin) =>
  inTurn(async () => {
    await begin();
    complain(null);
    game.leave();
  });

const start = (mode, settings) =>
  mode === "follow"
    ? inEditor(async () => editor.edit(await ask("blank", settings), { id: game.view?.id }))
    : showAnswer(() => ask("new", settings));

const showBackdrop = () => start("study", { game: byId("games").querySelector("input").value, backdrop: true });
const showGame = (id) => showAnswer(() => ask(`tables/${encodeURIComponent(id)}`));
const showAddressed = () => (location.hash === "#edit" ? inEditor(editor.resume) : showGame(location.hash.slice(1)));

function setUp() {
  const { id, key, ply, revision } = game.view;
  const fields = () => ask(`tables/${id}/file?ply=${ply}&revision=${revision}`);
  return inEditor(async () => (editor.isUnfinished({ id, key }) ? editor.resume() : editor.edit(await fields(), { id, key })));
}

async function leaveEditor(show) {
  commits();
  if (game.isShown()) return;
  await show();
  editor.finish();
}

async function open(file, line) {
  const games = line ? [] : await gamesIn(file);
  if (games.length > 1) return showGamesOfFile(games, (chosen) => (commits(), open(file, chosen)));
  await showAnswer(() => openFile(file, line));
  byId("choose-dialog").close();
  if (game.view.history.length) game.toggleFilling("graph");
}

function chooseFile() {
  byId("new-dialog").close();
  askForFile(open);
  showRecentGames(editor.isUnfinished());
}

const clicks = {
  new: () => askForGame(start),
  edit: setUp,
  open: chooseFile,
  resume: chooseFile,
  save: () => byId("save-dialog").showModal(),
  learn: () => showLessons(game.rulesShown()),
  help: () => byId("help-dialog").showModal(),
  alert: ({ target }) => target.matches("button") && complain(null),
  "zoom-in": () => zoom(1),
  "zoom-out": () => zoom(-1),
  coordinates: () => showCoordinates(byId("coordinates").getAttribute("aria-pressed") !== "true"),
  analyse: () => game.analysis.toggle(),
  weigh: game.startWeighing,
  correct: game.startCorrecting,
  plot: () => game.toggleFilling("graph"),
  judge: () => game.toggleFilling("review"),
  first: () => game.goTo(0),
  back: () => game.step((ply) => ply - 1),
  forward: () => game.step((ply) => ply + 1),
  last: () => game.goTo(Infinity),
  promote: () => game.change("/promote"),
  prune: () => confirm("Delete the side line shown?") && game.change("/prune"),
  takeback: () => game.change("/takeback"),
  challenge: () => askForChallenge(game.view, (settings) => game.change("/challenge", settings)),
  start: () => leaveEditor(() => showAnswer(() => (game.isShown() ? game.view : ask("open", editor.draftFile())))),
  abandon: () => leaveEditor(() => (game.view ? showAnswer(() => game.view) : showGame(editor.originId()).catch(showBackdrop))),
};
for (const [id, action] of Object.entries(clicks)) byId(id).addEventListener("click", action);
for (const button of document.querySelectorAll("dialog .close")) {
  button.addEventListener("click", () => button.closest("dialog").close());
}
for (const link of byId("save-dialog").querySelectorAll("a")) {
  link.addEventListener("click", (event) => (event.preventDefault(), commits(), game.save(link)));
}

byId("typed").addEventListener("submit", async (event) => {
  event.preventDefault();
  const [field, { moves }] = [event.target.elements.move, game.view];
  const typed = field.value;
  if (typed.trim() || moves.length === 1) await game.play(typed.trim() || moves[0].text);
  if (field.value === typed) field.value = "";
});
addEventListener("keydown", onKey);
addEventListener("resize", () => (fit(), game.drawGraph()));
addEventListener("hashchange", () => location.hash && showAddressed());
addEventListener("focus", () => game.catchUp().catch(() => {})); // the next thing that the user does will say why
addEventListener("unhandledrejection", (event) => complain(event.reason.message));
addEventListener("dragover", (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
addEventListener("drop", (event) => {
  const [file] = event.dataTransfer.files;
  if (!file) return;
  event.preventDefault();
  open(file);
});

async function begin() {
  await inTurn(prepareForms);
  const lost = location.hash ? await showAddressed().catch((error) => error) : null;
  if (document.body.dataset.screen) return;
  await showBackdrop();
  askForGame(start);
  byId("new-dialog").querySelector(".fault").textContent = lost?.message ?? "";
}
begin();
