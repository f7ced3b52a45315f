// The screen of a game: shows the server's view of it, and sends back what the user does.

import { Analysis } from "./analysis.js";
import { ask, follow, inTurn } from "./api.js";
import { showBoard, showPreview, showRecent } from "./board.js";
import { byId, complain } from "./dom.js";
import { showGraph, showHistory } from "./history.js";
import { Picker } from "./picker.js";
import { seatName, showSeats } from "./seats.js";
import { askForTiles } from "./tiles.js";

const ENGINE_PAUSE_MS = 350; // so that the eye can follow a quick reply

export let view = null;
export let picker = null;
export const analysis = new Analysis({ play, preview, onChance });

let previewed = null;
let plotting = null;
let awaitedTable = null;

export const isShown = () => document.body.dataset.screen === "game";
const inSession = (action) => `tables/${view.id}${action}`;

export function show(next = view) {
  if (next.id !== view?.id || next.history.length !== view.history.length) plotting?.abort();
  const isNew = next.id !== view?.id;
  view = next;
  document.body.dataset.screen = "game";
  if (location.hash !== `#${view.id}`) history[isNew && location.hash ? "pushState" : "replaceState"](null, "", `#${view.id}`);

  const seat = view.match?.seat ?? view.toMove;
  const { hand } = view.seats[seat];
  showBoard(view.board);
  showRecent(view.lastCells);
  showSeats(view, reveal);
  showHistory(view, goTo, (line) => change("/switch", { line }));
  drawGraph();
  analysis.study(view);
  picker = null;
  picker = new Picker({
    rules: view.rules,
    seat,
    tiles: Array.isArray(hand) ? hand : [...new Set(view.moves.map(({ tile }) => tile))].filter(Boolean).sort(),
    moves: view.moves,
    intro: intro(),
    play: ({ text }) => play(text),
    preview,
    onChange: () => analysis.setQuiet(picker ? !picker.isIdle : false),
  });
  byId("prompt").classList.toggle("final", view.over);
  byId("takeback").hidden = !view.match;
  byId("takeback").disabled = !view.match?.canTakeBack;
  byId("challenge").hidden = Boolean(view.match);
  byId("challenge").disabled = view.over;
  byId("save-position").href = `api/${inSession("/file")}?ply=${view.ply}`;
  byId("save-record").href = `api/${inSession("/file")}?record`;
  if (view.match?.engineToMove && view.ply === view.history.length) awaitEngine();
}

export function leave() {
  analysis.study(null);
  plotting?.abort();
  previewed = null;
}

function intro() {
  const name = (seat) => seatName(view, seat);
  if (view.over && !view.winners) return "The game is over. Reveal the hands to count the scores.";
  if (view.over) {
    const scores = view.rules.hasPoints ? `: ${view.seats.map(({ score }) => score).join(" – ")}` : "";
    if (view.winners.length > 1) return `A tie between ${view.winners.map(name).join(" and ")}${scores}.`;
    return `${name(view.winners[0])} won${scores}.`;
  }
  if (view.moves.length) return view.match ? "" : `${name(view.toMove)}: `;
  return `${name(view.toMove)} ${view.ply === view.history.length ? "is thinking…" : "to move."}`;
}

/** Sends a change to the position that the user was looking at, unless another has replaced it since. */
function change(action, body) {
  const seen = view;
  return inTurn(async () => {
    if (view !== seen) return null;
    const answer = await ask(inSession(action), { ply: view.ply, ...body });
    complain(null);
    if (answer.id) show(answer);
    return answer;
  });
}

export async function play(move) {
  const byKey = document.activeElement.matches("#table :focus-visible");
  const answer = await change("/move", { move });
  if (answer?.whichDrawn) {
    const question = `Which tile did seat ${view.toMove} draw?`;
    const drawn = await askForTiles(question, view.rules, answer.whichDrawn, view.toMove);
    if (drawn) await change("/move", { move: `${move}+${drawn[0]}` });
  }
  if (byKey) byId("tray").querySelector(":enabled")?.focus();
}

async function reveal(seat) {
  const { hand, mayHold } = view.seats[seat];
  const tiles = await askForTiles(`Which tiles does seat ${seat} hold?`, view.rules, mayHold, seat, hand);
  if (tiles) await change("/reveal", { seat, tiles });
}

export const takeBack = () => change("/takeback", {});
export const challenge = (settings) => change("/challenge", settings);

export const goTo = (ply) => step(() => ply);

/** Goes to the ply that `choose` makes of the one then shown. */
export const step = (choose) =>
  inTurn(async () => {
    const ply = Math.min(Math.max(choose(view.ply), 0), view.history.length);
    if (ply !== view.ply) show(await ask(inSession(`?ply=${ply}`)));
  });

async function awaitEngine() {
  const { id } = view;
  if (awaitedTable === id) return;
  awaitedTable = id;
  const calm = matchMedia("(prefers-reduced-motion)").matches;
  const pause = new Promise((resolve) => setTimeout(resolve, calm ? 0 : ENGINE_PAUSE_MS));
  try {
    await Promise.all([ask(inSession("/reply"), {}), pause]);
  } finally {
    if (awaitedTable === id) awaitedTable = null;
  }
  await inTurn(async () => {
    if (view.id !== id || !isShown()) return;
    const following = view.ply === view.history.length;
    show(await ask(inSession(following ? "" : `?ply=${view.ply}`)));
  });
}

async function preview(move) {
  if (move === previewed) return;
  const seen = view;
  previewed = move;
  if (!move) return showPreview(null);
  const query = new URLSearchParams({ ply: view.ply, move });
  const answer = await ask(inSession(`/preview?${query}`)).catch(() => null); // the game may have moved on
  if (answer && previewed === move && view === seen) showPreview(answer.board);
}

function onChance(point) {
  view.graph = [...view.graph.filter(({ ply, seat }) => ply !== point.ply || seat !== point.seat), point];
  drawGraph();
}

export function drawGraph() {
  if (!isShown()) return;
  showGraph(view, goTo);
  byId("plot").textContent = plotting ? "Stop graphing" : "Graph the game";
  const plotted = new Set(view.graph.map(({ ply }) => ply));
  byId("plot").hidden = !view.searchable.some((ply) => !plotted.has(ply)) || !view.history.length;
}

/** Fills the graph with a short search of each position, or stops doing so. */
export async function togglePlot() {
  if (plotting) return plotting.abort();
  plotting = new AbortController();
  drawGraph();
  try {
    await follow(inSession("/graph"), {}, plotting.signal, onChance);
  } finally {
    plotting = null;
    drawGraph();
  }
}
