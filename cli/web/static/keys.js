// Shortcuts. The help dialog in index.html lists them.

import { focusTargets } from "./board.js";
import { byId } from "./dom.js";
import * as editor from "./editor.js";
import { leaveFocus } from "./focus.js";
import * as game from "./game.js";
import { endTask } from "./tasks.js";

const press = (id) => () => byId(id).click();

const EVERYWHERE = {
  Escape: () => (game.isShown() ? game : editor).picker?.back() || (game.isShown() && endTask()) || leaveFocus(),
  b: focusTargets,
  "+": press("zoom-in"),
  "=": press("zoom-in"),
  "-": press("zoom-out"),
  c: press("coordinates"),
  "?": press("help"),
};
const IN_GAME = {
  ArrowLeft: () => game.step((ply) => ply - 1),
  ArrowRight: () => game.step((ply) => ply + 1),
  Home: () => game.goTo(0),
  End: () => game.goTo(Infinity),
  g: () => game.backToTheGame(),
  a: press("analyse"),
  w: press("weigh"),
  r: press("judge"),
  h: press("learn"),
  p: () => game.task?.name !== "quiz" && game.analysis.bestMove && game.play(game.analysis.bestMove),
  m: () => byId("typed").elements.move.focus(),
};

export function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
  if (event.target.matches("input, select, textarea") && event.key !== "Escape") return;
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  const pickTile = /^[1-9]$/.test(key) && (() => byId("tray").children[key - 1]?.click());
  const action = pickTile || EVERYWHERE[key] || (game.isShown() && IN_GAME[key]);
  if (!action) return;
  event.preventDefault();
  if (!(event.repeat && key === "p")) action();
}
