// A seat's mistakes, set again one by one. An answer is weighed, and never played.

import { percent } from "./dom.js";
import { hasBetter, sureness, VERDICTS } from "./review.js";
import { withNames } from "./seats.js";

export class Quiz {
  #index = 0;
  #solved = new Set(); // at the first try
  #tried = new Set();
  answer = null; // its judgement, once there is one

  /** `mistakes` are the review's judgements, worst first. */
  constructor(mistakes) {
    this.mistakes = mistakes;
  }

  get mistake() {
    return this.mistakes[this.#index];
  }

  get isLast() {
    return this.#index === this.mistakes.length - 1;
  }

  /** The moves to mark on the board: a poor one, and a better. */
  get marks() {
    const { answer } = this;
    return !answer ? [this.mistake.move] : hasBetter(answer) ? [answer.move, answer.best_move] : [null, answer.move];
  }

  take(answer) {
    if (!hasBetter(answer) && !this.#tried.has(this.#index)) this.#solved.add(this.#index);
    this.#tried.add(this.#index);
    this.answer = answer;
  }

  next() {
    [this.#index, this.answer] = [this.#index + 1, null];
  }

  words(view) {
    const { answer, mistake, mistakes } = this;
    const place = `${this.#index + 1} of ${mistakes.length}.`;
    if (!answer) return `${place} ${mistake.move} (red) lost ${percent(mistake.lost)} here. Find a better move.`;
    const better = hasBetter(answer) ? ` ${answer.best_move} (purple) keeps ${percent(answer.best_win)}.` : "";
    const why = (answer.why ?? []).map((sentence) => ` ${withNames(view, sentence)}`).join("");
    const tally = this.isLast ? ` You mended ${this.#solved.size} of ${mistakes.length} at the first try.` : "";
    return `${place} ${VERDICTS[answer.verdict]}: ${answer.move} has ${percent(answer.win)}.${better} That is ${sureness(answer)}.${why}${tally}`;
  }
}
