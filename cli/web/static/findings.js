// What searches have found along the line shown: the graph and the review, and the runs that fill them.

import { ask, follow } from "./api.js";
import { byId } from "./dom.js";
import { change, goTo, inSession, isShown, unlessStale, view } from "./game.js";
import { showGraph } from "./graph.js";
import { showHistory } from "./history.js";
import { startQuiz } from "./quiz.js";
import { showReview } from "./review.js";
import { commits } from "./taps.js";
import { startLesson } from "./tasks.js";

let filling = null; // the review or graph that is running

export const stopFilling = () => filling?.abort();

export function notePoint(point) {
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

/** A move of the main line leads back to that line, even where the one shown has it too. */
function goToNode({ ply, line, main }) {
  const other = main ? view.mainLine : line;
  return other === null ? goTo(ply) : change("/switch", { line: other, to: ply });
}

export function showFindings() {
  showHistory(view, goToNode, startLesson);
  showReview(view, filling?.kind === "review", { retry: startLesson, practise: startQuiz });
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
  commits();
  const wasRunning = filling?.kind === kind;
  stopFilling();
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
