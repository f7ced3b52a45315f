// The screen of a game: shows the server's view of it, and sends back what the user does.

import { Analysis } from "./analysis.js";
import { ask, inTurn, send } from "./api.js";
import { showBoard, showLesson, showRecent } from "./board.js";
import { byId, complain, html, inform } from "./dom.js";
import { notePoint, showFindings, stopFilling } from "./findings.js";
import { restoreFocus } from "./focus.js";
import { conceal, reveal } from "./mending.js";
import { seatName, useNamesOf } from "./names.js";
import { Picker } from "./picker.js";
import { notePlace, showPlace } from "./place.js";
import { forgetPreview, preview, previewLine } from "./previews.js";
import { showSeats } from "./seats.js";
import { endingWords, introWords, recentMoves, recentWords } from "./story.js";
import { commits } from "./taps.js";
import { showTask, showTaskWords } from "./tasks.js";
import { askForName, askForTiles } from "./tiles.js";

const ENGINE_PAUSE_MS = 350; // so that the eye can follow a quick reply
const WAS_DONE = "That was done the first time, though its answer was lost. This is the game now.";
const WAS_PLAYED = "Your move was played, though its answer was lost. This is the game now.";

export let view = null;
export let task = null; // what a move is picked for, if not to be played: see tasks.js
export let picker = null;
export const analysis = new Analysis({
  play: (move) => play(move),
  preview: (move) => preview(move),
  previewLine: (moves) => previewLine(moves),
  onChance: (point) => notePoint(point),
  onReport: () => showTaskWords(),
  onStale: () => catchUp(),
});

let [awaitedTable, silentTable] = [null, null];
let unanswered = null; // the last change, until its answer comes

export const isShown = () => document.body.dataset.screen === "game";
export const isEngineSilent = () => silentTable === view.id && view.match?.engineToMove;
export const rulesShown = () => ({ game: view.rules.game, options: view.rules.options, players: view.seats.length });
export const inSession = (action) => `tables/${view.id}${action}`;

const isStill = (seen) => ["id", "revision", "ply"].every((name) => view[name] === seen[name]);
const continues = (next) => next.id === view.id && view.turns.every(({ key }, ply) => next.turns[ply]?.key === key);
const moveNamed = (name) => view.moves.find(({ text }) => text === name);

/** For a change that the user did not make to the position: any task goes on. */
const refresh = (next) => show(next, continues(next) && next.key === view.key ? task : null);

export function show(next = view, nextTask = null) {
  if (view && !continues(next)) stopFilling();
  const isNew = next.id !== view?.id;
  [view, task] = [next, nextTask];
  document.body.dataset.screen = "game";
  useNamesOf(view);
  notePlace(view, task, isNew);
  forgetPreview();

  const seat = view.match?.seat ?? view.toMove;
  const { hand } = view.seats[seat];
  showBoard(view.board, view.laidCells);
  showRecent(recentMoves(view));
  showLesson(task?.marks?.().map(moveNamed), view.rules);
  showSeats(view, { reveal, conceal, rename });
  showPlace(view);
  showFindings();
  analysis.study(view);
  picker = null;
  picker = new Picker({
    rules: view.rules,
    seat,
    tiles: Array.isArray(hand) ? hand : [...new Set(view.moves.map(({ tile }) => tile))].filter(Boolean).sort(),
    moves: view.moves,
    intro: introWords(view, isEngineSilent()),
    play: ({ text }) => play(text),
    preview,
    onChange: () => analysis.setQuiet(Boolean(task?.marks) || (picker ? !picker.isIdle : false)),
  });
  showTask();
  showControls();
  restoreFocus();
  if (view.match?.engineToMove && view.ply === view.history.length && !isEngineSilent()) awaitEngine();
}

function showControls() {
  byId("prompt").classList.toggle("final", view.over);
  byId("story").textContent = endingWords(view) || recentWords(view);
  byId("takeback").hidden = !view.match;
  byId("takeback").disabled = !view.match?.canTakeBack;
  byId("challenge").hidden = byId("correct").hidden = Boolean(view.match);
  byId("challenge").disabled = view.over;
  byId("weigh").disabled = Boolean(view.unsearchable);
  byId("side-line").hidden = view.onMainLine;
  byId("save-position").href = `api/${inSession("/file")}?ply=${view.ply}&revision=${view.revision}`;
  byId("save-record").href = `api/${inSession("/file")}?record&revision=${view.revision}`;
  byId("save-record").lastChild.textContent = `${view.onMainLine ? "The whole game" : "The side line shown, from the start"}. It opens again as it is`;
}

export function leave() {
  analysis.study(null);
  stopFilling();
  forgetPreview();
}

/** Shows the game as it is now, and says whether a change that got no answer is why it has moved on. */
function showLatest(latest) {
  const done = latest.receipt && latest.receipt === unanswered?.receipt && unanswered;
  unanswered = null;
  if (!done) return refresh(latest), false;
  show(latest);
  inform(done.action === "/move" ? WAS_PLAYED : WAS_DONE);
  return true;
}

/** Where the game has moved on without this page, shows it as it is now, and gives null or fails. */
export async function unlessStale(request) {
  try {
    return await request();
  } catch (error) {
    if (error.status !== 409) throw error;
    if (showLatest(await ask(inSession("")))) return null;
    throw new Error("The game has changed, perhaps in another tab, so that was not done. This is the game now.");
  }
}

export function catchUp() {
  return inTurn(async () => {
    const latest = isShown() && (await ask(inSession("")));
    if (latest && latest.revision !== view.revision) showLatest(latest);
  });
}

/** Sends a change to the position that the user was looking at, unless another has replaced it since. */
export function change(action, body = {}, seen = view) {
  commits();
  return inTurn(async () => {
    if (!isStill(seen)) return null;
    // Tries from one revision share a receipt, since any of them may be the one that arrived.
    const { id, ply, revision } = view;
    const isRetry = unanswered?.id === id && unanswered.revision === revision;
    if (!isRetry) unanswered = { id, revision, action, receipt: Math.random().toString(36) };
    const answer = await unlessStale(() => ask(inSession(action), { ply, revision, receipt: unanswered.receipt, ...body })).catch((error) => {
      if (error.status < 500) unanswered = null;
      throw error;
    });
    if (!answer) return null;
    [silentTable, unanswered] = [null, null];
    if (answer.id) (action === "/name" ? refresh : show)(answer);
    inform(answer.notice);
    return answer;
  });
}

/** What the user has picked, typed or clicked in a list, for whatever it is wanted. */
export const play = (move) => (task?.take ?? playMove)(move);

async function playMove(move) {
  const seen = view;
  const answer = await change("/move", { move });
  const drawn = answer?.whichDrawn && (await askForDraw(answer.whichDrawn));
  if (drawn) await change("/move", { move: `${move}+${drawn[0]}` }, seen);
}

export const askForDraw = (tiles) => askForTiles(`Which tile did ${seatName(view.toMove)} draw?`, view.rules, tiles, view.toMove);

const rename = (seat) => askForName(seat, view.names[seat], (name) => change("/name", { seat, name }));

export const goTo = (ply, nextTask) => step(() => ply, nextTask);

/** Goes to the ply that `choose` makes of the one then shown. */
export const step = (choose, nextTask) =>
  inTurn(async () => {
    const ply = Math.min(Math.max(choose(view.ply), 0), view.history.length);
    if (ply === view.ply && nextTask === undefined) return;
    const next = await ask(inSession(`?ply=${ply}`)).catch((error) => (error.status === 400 ? ask(inSession("")) : Promise.reject(error)));
    complain(null);
    show(next, next.revision === view.revision ? nextTask : null);
  });

/** To the end of the main line. */
export const backToTheGame = () => (view.onMainLine ? goTo(Infinity, null) : change("/switch", { line: view.mainLine }));

async function awaitEngine() {
  const { id } = view;
  if (awaitedTable === id) return;
  awaitedTable = id;
  const calm = matchMedia("(prefers-reduced-motion)").matches;
  const pause = new Promise((resolve) => setTimeout(resolve, calm ? 0 : ENGINE_PAUSE_MS));
  const isHere = () => view.id === id && isShown();
  try {
    await Promise.all([ask(inSession("/reply"), {}), pause]).finally(() => awaitedTable === id && (awaitedTable = null));
    await inTurn(async () => isHere() && refresh(await ask(inSession(view.ply === view.history.length ? "" : `?ply=${view.ply}`))));
  } catch (error) {
    silentTable = id;
    if (isHere()) refresh(view);
    throw error;
  }
}

export function askEngineAgain() {
  silentTable = null;
  complain(null);
  show();
}

/** The file is fetched first, since a browser says nothing of a download that fails. */
export const save = ({ pathname, search }) =>
  inTurn(async () => {
    const response = await unlessStale(() => send(pathname.replace(/.*\/api\//, "") + search));
    if (!response) return;
    const [, download] = response.headers.get("Content-Disposition").match(/filename="(.*)"/);
    html("a", { href: URL.createObjectURL(await response.blob()), download }).click();
  });
