// The live analysis: one search at a time, of the position shown.

import { follow } from "./api.js";
import { showAdvice } from "./board.js";
import { byId, chance, complain, html, percent, pointsWon, refill, signed } from "./dom.js";
import { whose, withNames } from "./names.js";
import { isByTouch } from "./taps.js";

const GUESSED_LINE = 3;
const RESULTS = { 0: "loss", 0.5: "tie", 1: "win" };

export class Analysis {
  #wanted = false;
  #search = null;
  #view = null;
  #asked = null; // the user's own move, as picked or typed
  #isOwn = false; // that move is the user's, and not the one that the game went on with
  #deepest = new Map(); // the best report so far, by position and move asked
  #told = null; // the move whose reasons are shown
  #quiet = false;

  /** `onChance` hears the mover's chance as it changes, `onReport` of each answer, and `onStale` that the game has moved on. */
  constructor({ play, preview, previewLine, onChance, onReport, onStale }) {
    Object.assign(this, { play, preview, previewLine, onChance, onReport, onStale });
    byId("best").onpointerleave = () => this.#view && this.#draw();
  }

  /** How the user's move fares, once there is one. */
  get weighedWords() {
    const [best, own] = [this.#found?.moves[0], this.#found?.moves.find(({ asked }) => asked)];
    if (!(this.#isOwn && own)) return null;
    return `Weighed, not played: ${own.move} has ${odds(own)}, ${own === best ? "the best found" : `against ${odds(best)} for ${best.move}`}.`;
  }

  get bestMove() {
    return this.#found?.best_move;
  }

  get #key() {
    return `${this.#view?.id} ${this.#view?.key} ${this.#asked}`;
  }

  get #found() {
    return this.#deepest.get(this.#key);
  }

  /** Turns to another position, or with null, to none. The move that was played from it is weighed too. */
  study(view) {
    const isSame = view && view.id === this.#view?.id && view.key === this.#view.key;
    this.#view = view;
    if (isSame) return this.#draw();
    const played = view?.history[view.ply]?.text.split("+")[0];
    [this.#asked, this.#isOwn, this.#told] = [view?.moves.some(({ text }) => text === played) ? played : null, false, null];
    this.#restart();
  }

  toggle() {
    this.#wanted = !this.#wanted;
    this.#restart();
  }

  /** Resolves at the first answer, with the move's row in sight. A move that is refused changes nothing. */
  weigh(move) {
    const before = [this.#asked, this.#isOwn, this.#wanted];
    [this.#asked, this.#isOwn, this.#wanted, this.#told] = [move, true, true, "asked"];
    return new Promise((resolve, reject) => {
      let hasAnswer = false;
      const onAnswer = () => {
        if (!hasAnswer) complain(null);
        hasAnswer = true;
        resolve();
      };
      this.#restart(onAnswer).then(resolve, (refusal) => {
        if (refusal.status === 400) {
          [this.#asked, this.#isOwn, this.#wanted] = before;
          this.#restart();
        }
        if (hasAnswer) throw refusal;
        reject(refusal);
      });
    });
  }

  /** Keeps the best moves off the board while the user is choosing cells. */
  setQuiet(quiet) {
    this.#quiet = quiet;
    this.#advise();
  }

  async #restart(onAnswer) {
    this.#search?.abort();
    const [view, key] = [this.#view, this.#key];
    const search = (this.#search = this.#wanted && view && !view.unsearchable ? new AbortController() : null);
    if (view) this.#draw();
    if (!search) return;
    try {
      await follow(`tables/${view.id}/analysis`, { ply: view.ply, move: this.#asked }, search.signal, (found) => {
        if (found.key !== view.key) return search.abort(), this.onStale();
        if (found.effort >= (this.#deepest.get(key)?.effort ?? 0)) this.#deepest.set(key, found);
        this.#draw();
        onAnswer?.();
        if (found.nodes || found.exact) this.onChance({ ply: view.ply, seat: view.toMove, win: found.moves[0].win, effort: found.effort });
      });
    } finally {
      if (search === this.#search) {
        this.#search = null;
        this.#draw();
      }
    }
  }

  #draw() {
    const [view, found] = [this.#view, this.#found];
    const best = found?.moves[0];
    const effort = found && `${found.seconds.toFixed(1)} s`;
    byId("analyse").textContent = this.#search ? "Stop" : this.#wanted ? "Turn off" : "Analyse";
    byId("analyse").setAttribute("aria-pressed", this.#wanted);
    byId("chance").textContent = best ? odds(best) : "";
    byId("whose").textContent = best
      ? `${whose(view.toMove)} chance`
      : !this.#wanted ? "The analysis is off." : withNames(view.unsearchable ?? (this.#search ? "Thinking…" : "No answer came."));
    byId("effort").textContent = best ? `${standing(found)} · ${effort}` : "";
    byId("gauge").dataset.seat = view.toMove;
    ["win", "tie"].forEach((name, part) => (byId("gauge").children[part].style.width = percent(best?.outcomes[name] ?? 0)));

    // The rows outlive the reports, so that a click is not lost between two of them.
    const [list, moves] = [byId("best"), found?.moves ?? []];
    while (list.children.length > moves.length) list.lastChild.remove();
    while (list.children.length < moves.length) list.append(this.#row());
    const rows = !isByTouch() && list.matches(":hover") ? inOrderOf(list, moves) : moves;
    rows.forEach((row, index) => this.#fillRow(list.children[index], row, moves.indexOf(row) + 1));
    this.#keepInSight(list.children[rows.findIndex(({ asked }) => asked && this.#isOwn)]);
    this.#explain();
    this.#advise();
    this.onReport();
  }

  /** Scrolls only the list, and not while the pointer is on it. */
  #keepInSight(item) {
    const list = byId("best");
    if (!item || list.matches(":hover")) return;
    const [row, frame] = [item, list].map((each) => each.getBoundingClientRect());
    list.scrollTop += Math.min(row.top - frame.top, Math.max(0, row.bottom - frame.bottom));
  }

  #explain() {
    const [view, found] = [this.#view, this.#found];
    const row = found?.moves.find(({ move, asked }) => move === this.#told || (asked && this.#told === "asked")) ?? found?.moves[0];
    const sentences = (list) => html("ul", {}, list.map((sentence) => html("li", {}, withNames(sentence))));
    byId("why").hidden = !row;
    if (!row) return;
    const unseen = found.notes.length > 0 && [html("h3", {}, "Unseen tiles"), sentences(found.notes)];
    refill(byId("why"), html("h3", {}, `Why ${row.move}`), sentences(row.why), unseen);
  }

  #row() {
    const isMouse = (event) => event.pointerType === "mouse";
    const tell = () => {
      this.#told = button.dataset.move;
      this.#explain();
    };
    const button = html("button", {
      onclick: () => this.play(button.dataset.move),
      onpointerenter: (event) => isMouse(event) && this.preview(button.dataset.move),
      onpointerleave: () => this.preview(null),
    });
    button.append(...["rank", "move", "odds"].map((name) => html("span", { class: name, inert: "" })));
    const line = html("div", { class: "line", onpointerleave: (event) => isMouse(event) && this.preview(null) });
    const why = html("button", { class: "ask", onclick: tell }, "Why?");
    return html("li", {}, button, html("div", { class: "under" }, line, why));
  }

  #fillRow(item, row, rank) {
    const { move, points, margin, line, line_points: linePoints, exact, asked } = row;
    const [button, moves] = [item.firstChild, item.querySelector(".line")];
    const [badge, words, figures] = button.children;
    const lead = margin === null ? "" : ` · ${signed(Number(margin.toFixed(1)))}`;
    button.dataset.move = move;
    button.setAttribute("aria-label", `${move}, ${outcomeWords(row)}`);
    refill(badge, String(rank));
    refill(words, move, points !== 0 && [" ", pointsWon(points)], asked && html("em", {}, this.#isOwn ? " yours" : " played"), html("small", {}, outcomeWords(row)));
    refill(figures, odds(row), html("small", {}, (row.error ? `± ${(100 * row.error).toFixed(1)}` : "proven") + lead));

    const shown = exact ? line : line.slice(0, GUESSED_LINE);
    if (moves.dataset.line === shown.join()) return;
    moves.dataset.line = shown.join();
    const step = (text, number) => {
      const point = () => this.previewLine(shown.slice(0, number + 1));
      const gain = linePoints[number] ? `(${signed(linePoints[number])})` : "";
      const pointing = { onpointerenter: (event) => event.pointerType === "mouse" && point(), onclick: point, onfocus: point };
      return html("button", { class: "move", "data-key": number, ...pointing, onblur: () => this.preview(null) }, text + gain);
    };
    refill(moves, shown.map(step).slice(1));
  }

  #advise() {
    const ranked = this.#quiet || !this.#view ? [] : (this.#found?.moves ?? []);
    showAdvice(ranked.map(({ move }) => this.#view.moves.find(({ text }) => text === move)), this.#view?.rules);
  }
}

/** Each move that is listed keeps its row, so that none slips under the pointer. */
function inOrderOf(list, moves) {
  const kept = [...list.children].map((item) => moves.find(({ move }) => move === item.firstChild.dataset.move));
  const others = moves.filter((row) => !kept.includes(row));
  return kept.map((row) => row ?? others.shift());
}

const odds = ({ win, error }) => chance(win, error === 0);

function standing({ exact, fitted }) {
  return exact ? "Proven best" : fitted ? "An estimate" : "A rough estimate, not fitted to rules like these";
}

function outcomeWords({ error, win, outcomes }) {
  return error ? Object.entries(outcomes).filter(([name, share]) => share || name !== "tie").map(([name, share]) => `${name} ${chance(share, false)}`).join(", ") : `a proven ${RESULTS[win]}`;
}
