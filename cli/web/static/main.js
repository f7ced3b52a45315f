// Joins the page's controls to the two screens, and shows the game that the address names.

import { ask, inTurn } from "./api.js";
import { fit, showCoordinates, zoom } from "./board.js";
import { askForChallenge, askForFile, askForGame, gamesIn, openFile, prepareForms } from "./dialogs.js";
import { bringIntoView, byId, complain, inform } from "./dom.js";
import * as editor from "./editor.js";
import * as game from "./game.js";
import { drawGraph, toggleFilling } from "./findings.js";
import { onKey } from "./keys.js";
import { showLessons } from "./lessons.js";
import { showGamesOfFile, showRecentGames } from "./library.js";
import { answering, startCorrecting } from "./mending.js";
import { plyLeftAt } from "./place.js";
import { commits } from "./taps.js";
import { startWeighing } from "./tasks.js";

const showAnswer = (request) =>
  inTurn(async () => {
    const answer = await request();
    if (!answer.id) return answer;
    game.show(answer);
    inform(answer.notice);
    zoom(-Infinity);
    scrollTo(0, 0);
  });

const inEditor = (begin) =>
  inTurn(async () => {
    await begin();
    complain(null);
    game.leave();
    scrollTo(0, 0);
  });

function start(mode, settings) {
  if (mode !== "follow") return showAnswer(() => ask("new", settings));
  editor.mayReplaceDraft();
  return inEditor(async () => editor.edit(await ask("blank", settings), { id: game.view?.id }));
}

const showBackdrop = () => start("study", { game: byId("games").querySelector("input").value, backdrop: true });

const showGame = (id) =>
  showAnswer(async () => {
    const path = `tables/${encodeURIComponent(id)}`;
    const latest = await ask(path);
    return plyLeftAt(latest) === null ? latest : ask(`${path}?ply=${plyLeftAt(latest)}`);
  });

const showAddressed = () => (!location.hash ? showBackdrop() : location.hash === "#edit" ? inEditor(editor.resume) : showGame(location.hash.slice(1)));

/** The position shown; or where it `mends` the game, the first one. */
function setUp(mends) {
  const { id, revision, names } = game.view;
  const [ply, key] = mends ? [0, "start"] : [game.view.ply, game.view.key];
  const from = { id, key, names, mends };
  return inEditor(async () => {
    if (editor.isUnfinished(from)) return editor.resume();
    editor.mayReplaceDraft();
    return editor.edit(await ask(`tables/${id}/file?ply=${ply}&revision=${revision}`), from);
  });
}

/** `show` may leave the editor open, as when the user does not answer a question. */
async function leaveEditor(show) {
  commits();
  if (game.isShown()) return;
  await show();
  if (game.isShown()) editor.finish();
}

function useDraft() {
  const { id, mends } = editor.draftOrigin();
  const send = (more) => (mends ? ask(`tables/${id}/correct`, { position: editor.draftFields(), ...more }) : ask("open", editor.draftFile()));
  return answering((more) => showAnswer(() => (game.isShown() ? game.view : send(more))), editor.draftRules());
}

/** Back to where the user was before the editor, and before any task that led there. */
async function dropDraft() {
  if (!game.view) return showGame(editor.draftOrigin().id).catch(showBackdrop);
  const from = game.task?.from;
  await showAnswer(() => game.view);
  if (from !== undefined) await game.goTo(from);
}

async function open(file, line) {
  const list = line ? null : await gamesIn(file);
  if (list && list.games.length + list.notes.length > 1) return showGamesOfFile(list, (chosen) => (commits(), open(file, chosen)));
  await showAnswer(() => openFile(file, line));
  byId("choose-dialog").close();
  if (game.view.history.length) toggleFilling("graph");
}

function chooseFile() {
  byId("new-dialog").close();
  askForFile(open);
  showRecentGames(editor.isUnfinished());
}

const clicks = {
  new: () => askForGame(start),
  edit: () => setUp(false),
  open: chooseFile,
  resume: chooseFile,
  save: () => byId("save-dialog").showModal(),
  learn: () => showLessons(game.rulesShown()),
  help: () => byId("help-dialog").showModal(),
  alert: ({ target }) => target.matches("button") && complain(null),
  "zoom-in": () => zoom(1),
  "zoom-out": () => zoom(-1),
  coordinates: () => showCoordinates(byId("coordinates").getAttribute("aria-pressed") !== "true"),
  unpick: () => (game.isShown() ? game : editor).picker?.back(),
  return: () => (commits(), game.backToTheGame()),
  analyse: () => (commits(), game.analysis.toggle()),
  weigh: startWeighing,
  correct: () => startCorrecting(() => setUp(true)),
  plot: () => toggleFilling("graph"),
  judge: () => toggleFilling("review"),
  first: () => game.goTo(0),
  back: () => game.step((ply) => ply - 1),
  forward: () => game.step((ply) => ply + 1),
  last: () => game.goTo(Infinity),
  promote: () => game.change("/promote"),
  prune: () => game.change("/prune"),
  takeback: () => game.change("/takeback"),
  challenge: () => askForChallenge(game.view, (settings) => game.change("/challenge", settings)),
  start: () => leaveEditor(useDraft),
  abandon: () => leaveEditor(dropDraft),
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
  bringIntoView(byId("table"));
});
addEventListener("keydown", onKey);
addEventListener("resize", () => (fit(), drawGraph()));
addEventListener("hashchange", showAddressed);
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
