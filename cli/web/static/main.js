// Joins the page's controls to the two screens, and shows the game that the address names.

import { ask, inTurn } from "./api.js";
import { zoom } from "./board.js";
import { askForChallenge, askForFile, askForGame, openFile, prepareForms } from "./dialogs.js";
import { byId, complain } from "./dom.js";
import * as editor from "./editor.js";
import * as game from "./game.js";
import { onKey } from "./keys.js";

const showAnswer = (request) =>
  inTurn(async () => {
    game.show(await request());
    complain(null);
    zoom(-Infinity);
  });

const editAnswer = (request) =>
  inTurn(async () => {
    await editor.edit(await request());
    game.leave();
  });

const start = (mode, settings) =>
  mode === "follow" ? editAnswer(() => ask("blank", settings)) : showAnswer(() => ask("new", settings));

async function open(file, line) {
  await showAnswer(() => openFile(file, line));
  if (game.view.history.length) game.togglePlot();
}

const showAddressed = () => showAnswer(() => ask(`tables/${encodeURIComponent(location.hash.slice(1))}`));

const clicks = {
  new: () => askForGame(start),
  edit: () => editAnswer(() => ask(`tables/${game.view.id}/file?ply=${game.view.ply}`)),
  open: () => askForFile(open),
  save: () => byId("save-dialog").showModal(),
  help: () => byId("help-dialog").showModal(),
  alert: ({ target }) => target.matches("button") && complain(null),
  "zoom-in": () => zoom(1),
  "zoom-out": () => zoom(-1),
  analyse: () => game.analysis.toggle(),
  plot: game.togglePlot,
  first: () => game.goTo(0),
  back: () => game.step((ply) => ply - 1),
  forward: () => game.step((ply) => ply + 1),
  last: () => game.goTo(Infinity),
  takeback: game.takeBack,
  challenge: () => askForChallenge(game.view, game.challenge),
  start: () => showAnswer(() => ask("open", editor.draftFile())),
  abandon: () => showAnswer(() => game.view),
};
for (const [id, action] of Object.entries(clicks)) byId(id).addEventListener("click", action);
for (const button of document.querySelectorAll("dialog .close")) {
  button.addEventListener("click", () => button.closest("dialog").close());
}

byId("phase").addEventListener("change", ({ target }) => editor.setPhase(target.value));
byId("typed").addEventListener("submit", async (event) => {
  event.preventDefault();
  const field = event.target.elements.move;
  const typed = field.value;
  await game.play(typed);
  if (field.value === typed) field.value = "";
});
addEventListener("keydown", onKey);
addEventListener("resize", game.drawGraph);
addEventListener("hashchange", () => location.hash && showAddressed());
addEventListener("unhandledrejection", ({ reason }) => complain(reason.message));
addEventListener("dragover", (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
addEventListener("drop", (event) => {
  const [file] = event.dataTransfer.files;
  if (!file) return;
  event.preventDefault();
  open(file);
});

await inTurn(prepareForms);
const lost = location.hash ? await showAddressed().catch((error) => error) : null;
if (!game.view) {
  await start("study", { game: byId("games").querySelector("input").value });
  askForGame(start);
  byId("new-dialog").querySelector(".fault").textContent = lost?.message ?? "";
}
