// The screen of a game: shows the server's view of it, and sends back what the user does.

import { Analysis } from "./analysis.js";
import { ask, follow, inTurn, send } from "./api.js";
import { showBoard, showLesson, showPreview, showRecent } from "./board.js";
import { byId, complain, html, refill } from "./dom.js";
import { restoreFocus } from "./focus.js";
import { showGraph } from "./graph.js";
import { showHistory } from "./history.js";
import { nextLevels, noteLevel } from "./levels.js";
import { Picker } from "./picker.js";
import { Quiz } from "./quiz.js";
import { lessonWords, showReview } from "./review.js";
import { seatName, showSeats } from "./seats.js";
import { endingWords, introWords, recentMoves, recentWords } from "./story.js";
import { commits } from "./taps.js";
import { askForName, askForTiles } from "./tiles.js";

const ENGINE_PAUSE_MS = 350; // so that the eye can follow a quick reply

export let view = null;
export let picker = null;
export const analysis = new Analysis({ play: playMove, preview, previewLine, onChance, onStale: catchUp });

let task = null; // what a move is picked for, if not to be played: {weigh}, {lesson}, {quiz} or {correct}
let previewed = null;
let filling = null; // the review or graph that is running
let [awaitedTable, silentTable] = [null, null];

export const isShown = () => document.body.dataset.screen === "game";
export const rulesShown = () => ({ game: view.rules.game, options: view.rules.options, players: view.seats.length });
const inSession = (action) => `tables/${view.id}${action}`;
const isStill = (seen) => ["id", "revision", "ply"].every((name) => view[name] === seen[name]);
const continues = (next) => next.id === view.id && view.turns.every(({ key }, ply) => next.turns[ply]?.key === key);

export function show(next = view, nextTask = null) {
  if (view && !continues(next)) filling?.abort();
  const isNew = next.id !== view?.id || location.hash === "#edit";
  [view, task, previewed] = [next, nextTask, null];
  document.body.dataset.screen = "game";
  if (location.hash !== `#${view.id}`) history[isNew && location.hash ? "pushState" : "replaceState"](null, "", `#${view.id}`);

  const seat = view.match?.seat ?? view.toMove;
  const { hand } = view.seats[seat];
  showBoard(view.board, view.laidCells);
  showRecent(recentMoves(view));
  showLesson((task?.lesson ? [task.lesson.move, task.lesson.best_move] : task?.quiz?.marks)?.map(moveNamed), view.rules);
  document.body.classList.toggle("quizzing", Boolean(task?.quiz));
  showSeats(view, { reveal, conceal, rename });
  showFindings();
  analysis.study(view);
  picker = null;
  picker = new Picker({
    rules: view.rules,
    seat,
    tiles: Array.isArray(hand) ? hand : [...new Set(view.moves.map(({ tile }) => tile))].filter(Boolean).sort(),
    moves: view.moves,
    intro: introWords(view, silentTable === view.id),
    play: ({ text }) => play(text),
    preview,
    onChange: () => analysis.setQuiet(Boolean(task?.lesson || task?.quiz) || (picker ? !picker.isIdle : false)),
  });
  showTask();
  showControls();
  restoreFocus();
  if (view.match?.engineToMove && view.ply === view.history.length && silentTable !== view.id) awaitEngine();
}

const moveNamed = (name) => view.moves.find(({ text }) => text === name);

function showControls() {
  byId("prompt").classList.toggle("final", view.over);
  byId("story").textContent = endingWords(view) || recentWords(view);
  byId("takeback").hidden = !view.match;
  byId("takeback").disabled = !view.match?.canTakeBack;
  byId("challenge").hidden = byId("correct").hidden = Boolean(view.match);
  byId("challenge").disabled = view.over;
  byId("correct").disabled = view.ply === 0;
  byId("weigh").disabled = Boolean(view.unsearchable);
  byId("side-line").hidden = view.onMainLine;
  byId("save-position").href = `api/${inSession("/file")}?ply=${view.ply}&revision=${view.revision}`;
  byId("save-record").href = `api/${inSession("/file")}?record&revision=${view.revision}`;
}

function showTask() {
  const button = (words, onclick) => html("button", { "data-key": words, onclick }, words);
  const say = (words, ...buttons) => refill(byId("task"), html("p", {}, words), buttons);
  const cancel = button(task?.lesson || task?.quiz ? "Close" : "Cancel", () => show());
  if (task?.weigh) say("Pick or type the move to weigh. It will not be played.", cancel);
  else if (task?.lesson) say(lessonWords(task.lesson), cancel);
  else if (task?.quiz) {
    const { quiz } = task;
    say(quiz.words(view), !quiz.isLast && button(quiz.answer ? "Next" : "Skip", () => (commits(), quiz.next(), setQuiz(quiz))), cancel);
  } else if (task?.correct) {
    const { text, kind } = task.correct;
    const isReveal = kind === "reveal";
    say(
      `Correcting move ${view.ply + 1}, ${text}.${isReveal ? "" : " Make it as it was really played."}`,
      isReveal && button("Choose the tiles", correctReveal),
      text.includes("+") && button("Change the draw", correctDraw),
      button("Delete it", () => change("/correct", { move: "" })),
      cancel,
    );
  } else if (silentTable === view.id && view.match?.engineToMove) say("The engine's move did not arrive.", button("Ask again", askAgain));
  else if (Number.isInteger(view.match?.awaited)) {
    const seat = view.match.awaited;
    const uncover = html("button", { id: "uncover", class: "primary", "data-key": "uncover", onclick: () => change("/uncover", { seat }) }, "Show my tiles");
    say(`Pass the screen to ${seatName(view, seat)}. The tiles stay covered until then.`, uncover);
  } else if (view.match && view.winners) {
    const { words, offers } = nextLevels(view);
    say(words, ...offers.map(([level, caption]) => button(caption, () => playAgain(level))));
  } else refill(byId("task"));
}

function playAgain(level) {
  const { match, rules, id } = view;
  commits();
  if (match.engine) noteLevel(rules.game, level);
  return inTurn(async () => view.id === id && show(await ask("new", { ...rulesShown(), seats: match.seats, level, names: view.names })));
}

const setQuiz = (quiz) => goTo(quiz.mistake.ply, { quiz });

function answerQuiz(move) {
  const [asked, { ply }] = [task, view];
  commits();
  return inTurn(async () => {
    byId("prompt").textContent = "Weighing your move…";
    const answer = await ask(inSession("/quiz"), { ply, move }).finally(() => picker.draw());
    if (task !== asked) return;
    asked.quiz.take(answer);
    complain(null);
    show(view, asked);
  });
}

export function leave() {
  analysis.study(null);
  filling?.abort();
  previewed = null;
}

/** Where the game has moved on without this page, shows it as it is now, and fails. */
async function unlessStale(request) {
  try {
    return await request();
  } catch (error) {
    if (error.status !== 409) throw error;
    show(await ask(inSession("")));
    throw new Error("The game has changed, perhaps in another tab, so that was not done. This is the game now.");
  }
}

export function catchUp() {
  return inTurn(async () => {
    const latest = isShown() && (await ask(inSession("")));
    if (latest && latest.revision !== view.revision) show(latest);
  });
}

/** Sends a change to the position that the user was looking at, unless another has replaced it since. */
export function change(action, body = {}, seen = view) {
  commits();
  return inTurn(async () => {
    if (!isStill(seen)) return null;
    const answer = await unlessStale(() => ask(inSession(action), { ply: view.ply, revision: view.revision, ...body }));
    complain(answer.notice);
    silentTable = null;
    if (answer.id) show(answer);
    return answer;
  });
}

/** What the user has picked or typed, for whatever it is wanted. */
export async function play(move) {
  if (task?.quiz) return answerQuiz(move);
  if (!task?.weigh) return playMove(move, task?.correct ? "/correct" : "/move");
  show();
  analysis.weigh(move);
}

async function playMove(move, action = "/move") {
  const seen = view;
  const answer = await change(action, { move });
  const drawn = answer?.whichDrawn && (await askForDraw(answer.whichDrawn));
  if (drawn) await change(action, { move: `${move}+${drawn[0]}` }, seen);
}

const askForDraw = (tiles) => askForTiles(`Which tile did seat ${view.toMove} draw?`, view.rules, tiles, view.toMove);

function askForHand(seat) {
  const { hand, mayHold } = view.seats[seat];
  return askForTiles(`Which tiles does seat ${seat} hold?`, view.rules, mayHold, seat, hand.length ?? hand);
}

async function reveal(seat) {
  const [seen, tiles] = [view, await askForHand(seat)];
  if (tiles) await change("/reveal", { seat, tiles }, seen);
}

const conceal = (ply) => change("/correct", { ply, move: "" });

async function rename(seat) {
  await askForName(seat, view.names[seat], (name) => change("/name", { seat, name }));
}

async function correctDraw() {
  const [seen, [move]] = [view, task.correct.text.split("+")];
  const drawn = await askForDraw(view.drawable);
  if (drawn) await change("/correct", { move: `${move}+${drawn[0]}` }, seen);
}

async function correctReveal() {
  const [seen, { seat }] = [view, task.correct];
  const tiles = await askForHand(seat);
  if (tiles) await change("/correct", { move: `reveal@${seat}=${tiles}` }, seen);
}

export const startCorrecting = () => goTo(view.ply - 1, { correct: view.history[view.ply - 1] });
export const startWeighing = () => show(view, { weigh: true });
const startLesson = (lesson) => goTo(lesson.ply, { lesson });

export const goTo = (ply, nextTask) => step(() => ply, nextTask);

/** Goes to the ply that `choose` makes of the one then shown. */
export const step = (choose, nextTask) =>
  inTurn(async () => {
    const ply = Math.min(Math.max(choose(view.ply), 0), view.history.length);
    if (ply === view.ply && !nextTask) return;
    const next = await ask(inSession(`?ply=${ply}`)).catch((error) => (error.status === 400 ? ask(inSession("")) : Promise.reject(error)));
    complain(null);
    show(next, next.revision === view.revision ? nextTask : null);
  });

async function awaitEngine() {
  const { id } = view;
  if (awaitedTable === id) return;
  awaitedTable = id;
  const calm = matchMedia("(prefers-reduced-motion)").matches;
  const pause = new Promise((resolve) => setTimeout(resolve, calm ? 0 : ENGINE_PAUSE_MS));
  const isHere = () => view.id === id && isShown();
  try {
    await Promise.all([ask(inSession("/reply"), {}), pause]).finally(() => awaitedTable === id && (awaitedTable = null));
    await inTurn(async () => isHere() && show(await ask(inSession(view.ply === view.history.length ? "" : `?ply=${view.ply}`))));
  } catch (error) {
    silentTable = id;
    if (isHere()) show();
    throw error;
  }
}

function askAgain() {
  silentTable = null;
  complain(null);
  show();
}

/** The file is fetched first, since a browser says nothing of a download that fails. */
export const save = ({ pathname, search }) =>
  inTurn(async () => {
    const response = await unlessStale(() => send(pathname.replace(/.*\/api\//, "") + search));
    const [, download] = response.headers.get("Content-Disposition").match(/filename="(.*)"/);
    html("a", { href: URL.createObjectURL(await response.blob()), download }).click();
  });

function preview(move) {
  return showPicture(move && `/preview?${new URLSearchParams({ ply: view.ply, move })}`, false);
}

function previewLine(moves) {
  return showPicture(moves && `/line?${new URLSearchParams({ ply: view.ply, moves: moves.join(" ") })}`, true);
}

async function showPicture(request, isLine) {
  if (request === previewed) return;
  previewed = request;
  if (!request) return showPreview(null);
  const answer = await ask(inSession(request)).catch(() => null); // the game may have moved on
  if (answer && previewed === request) showPreview(answer.board, isLine);
}

function onChance(point) {
  const isOther = ({ ply, seat }) => ply !== point.ply || seat !== point.seat;
  if (view.graph.some((known) => !isOther(known) && known.effort > point.effort)) return;
  view.graph = [...view.graph.filter(isOther), point];
  drawGraph();
}

export function drawGraph() {
  if (!isShown()) return;
  showGraph(view, goTo);
  const plotted = new Set(view.graph.map(({ ply }) => ply));
  byId("plot").textContent = filling?.kind === "graph" ? "Stop graphing" : "Graph the game";
  byId("plot").hidden = view.searchable.every((ply) => plotted.has(ply)) || !view.history.length || filling?.kind === "review";
}

function showFindings() {
  const choose = ({ ply, line }) => (line === null ? goTo(ply) : change("/switch", { line, to: ply }));
  showHistory(view, choose, startLesson);
  showReview(view, filling?.kind === "review", { retry: startLesson, practise: (mistakes) => setQuiz(new Quiz(mistakes)) });
  drawGraph();
}

/** Takes in what a search has found, and leaves alone whatever the user is doing. */
async function fetchFindings() {
  const latest = await ask(inSession(""));
  if (!isShown() || latest.id !== view.id || latest.revision !== view.revision) return;
  Object.assign(view, { graph: latest.graph, review: latest.review });
  showFindings();
}

/** Starts a "graph" or a "review" of the line shown, or stops the one that is running. */
export async function toggleFilling(kind) {
  const wasRunning = filling?.kind === kind;
  filling?.abort();
  if (wasRunning) return;
  const own = (filling = Object.assign(new AbortController(), { kind }));
  let fetched = Promise.resolve();
  const refresh = () => (fetched = fetched.then(fetchFindings, () => {}));
  showFindings();
  try {
    await unlessStale(() => follow(inSession(`/${kind}`), { revision: view.revision }, own.signal, refresh));
    await refresh();
  } finally {
    if (filling === own) filling = null;
    if (isShown()) showFindings();
  }
}
