// A seat's mistakes, set again one by one. An answer is weighed, and never played.

import { ask, inTurn } from "./api.js";
import { byId, chance, complain } from "./dom.js";
import { inSession, picker, show, task, view } from "./game.js";
import { withNames } from "./names.js";
import { hasBetter, isProven, sureness, VERDICTS } from "./review.js";
import { commits } from "./taps.js";
import { begin } from "./tasks.js";

/** `mistakes` are the review's judgements, worst first. `mended` counts those answered well at the first try. */
export function startQuiz(mistakes, index = 0, mended = 0) {
  const [mistake, isLast] = [mistakes[index], index === mistakes.length - 1];
  let answer = null;

  function words() {
    const place = `${index + 1} of ${mistakes.length}.`;
    if (!answer) return `${place} ${mistake.move} (red) lost ${chance(mistake.lost, isProven(mistake))} here. Find a better move.`;
    const odds = (win) => chance(win, isProven(answer));
    const better = hasBetter(answer) ? ` ${answer.best_move} (purple) keeps ${odds(answer.best_win)}.` : "";
    const tally = isLast && `You mended ${mended} of ${mistakes.length} at the first try.`;
    const verdict = `${VERDICTS[answer.verdict]}: ${answer.move} has ${odds(answer.win)}.${better} That is ${sureness(answer)}.`;
    return [place, verdict, ...(answer.why ?? []).map(withNames), tally].filter(Boolean).join(" ");
  }

  function take(move) {
    commits();
    return inTurn(async () => {
      byId("prompt").textContent = "Weighing your move…";
      const weighed = await ask(inSession("/quiz"), { ply: mistake.ply, move }).finally(() => picker.draw());
      if (task !== quiz) return;
      if (!answer && !hasBetter(weighed)) mended += 1;
      answer = weighed;
      complain(null);
      show(view, quiz);
    });
  }

  const marks = () => (!answer ? [mistake.move] : hasBetter(answer) ? [answer.move, answer.best_move] : [null, answer.move]);
  const buttons = () => (isLast ? [] : [[answer ? "Next" : "Skip", () => startQuiz(mistakes, index + 1, mended)]]);
  const quiz = { name: "quiz", words, take, marks, buttons, ending: "Close", hint: "Your answer" };
  return begin(mistake.ply, quiz);
}
