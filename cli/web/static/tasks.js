// The bar under the board. It says what a move is being picked for, or else what the game is waiting on.
//
// A task has a `name`, its `words()` and the ply `from` which it was begun, where it ends. It may have:
//   take(move)   gets the move, which is otherwise played
//   buttons()    besides the one that ends it, each as its words and what it does
//   marks()      a poor move and a better one, for the board
//   ending       the words on that last button, and `hint`, those in the field for typing

import { ask, inTurn } from "./api.js";
import { bringIntoView, byId, html, refill } from "./dom.js";
import { analysis, askEngineAgain, change, goTo, isEngineSilent, isShown, rulesShown, show, task, view } from "./game.js";
import { nextLevels, noteLevel } from "./levels.js";
import { seatName } from "./names.js";
import { lessonWords } from "./review.js";
import { commits } from "./taps.js";

/** Shows a ply with a task on it. */
export async function begin(ply, next) {
  commits();
  await goTo(ply, Object.assign(next, { from: task?.from ?? view.ply }));
  bringIntoView(byId("table"));
}

/** Goes back to where the user was. Says whether there was a task to end. */
export function endTask() {
  if (task) goTo(task.from, null);
  return Boolean(task);
}

export function startWeighing() {
  const words = () => analysis.weighedWords ?? "Weighing: pick or type a move. Nothing is played until you choose Done.";
  if (task?.name === "weigh") return bringIntoView(byId("table"));
  return begin(view.ply, { name: "weigh", words, take: weigh, ending: "Done", hint: "Move to weigh" });
}

async function weigh(move) {
  commits();
  show(view, task);
  await analysis.weigh(move);
}

export function startLesson(judgement) {
  const marks = () => [judgement.move, judgement.best_move];
  return begin(judgement.ply, { name: "lesson", words: () => lessonWords(judgement), marks, ending: "Close" });
}

function playAgain(level) {
  const { match, rules, id, names } = view;
  if (match.engine) noteLevel(rules.game, level);
  return inTurn(async () => view.id === id && show(await ask("new", { ...rulesShown(), seats: match.seats, level, names })));
}

/** The words and the buttons. */
function bar() {
  const { match, winners, canUndo } = view;
  if (task) return [task.words(), ...(task.buttons?.() ?? []), [task.ending ?? "Cancel", endTask]];
  if (isEngineSilent()) return ["The engine's move did not arrive.", ["Ask again", askEngineAgain]];
  if (Number.isInteger(match?.awaited)) {
    const uncover = () => change("/uncover", { seat: match.awaited });
    return [`Pass the screen to ${seatName(match.awaited)}.`, ["Show my tiles", uncover, { id: "uncover", class: "primary" }]];
  }
  if (canUndo) return ["The moves were changed.", ["Undo", () => change("/undo")]];
  if (!(match && winners)) return [];
  const { words, offers } = nextLevels(view);
  return [words, ...offers.map(([level, caption]) => [caption, () => playAgain(level)])];
}

export function showTask() {
  const [words, ...buttons] = bar();
  const button = ([caption, action, more]) => html("button", { "data-key": caption, onclick: () => (commits(), action()), ...more }, caption);
  refill(byId("task"), words !== undefined && [html("p", {}, words), html("div", {}, buttons.map(button))]);
  document.body.dataset.task = task?.name ?? "";
  byId("typed").elements.move.placeholder = task?.hint ?? "Type a move";
  byId("weigh").setAttribute("aria-pressed", task?.name === "weigh");
  byId("correct").setAttribute("aria-pressed", task?.name === "correct");
}

/** Leaves the buttons as they are, since one may be under a finger. */
export function showTaskWords() {
  const words = isShown() && task && byId("task").firstChild;
  if (words && words.textContent !== task.words()) words.textContent = task.words();
}
