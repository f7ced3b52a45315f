// The live analysis: one search at a time, of the position shown.

import { follow } from "./api.js";
import { showAdvice } from "./board.js";
import { byId, html, percent, pointsWon, refill, signed } from "./dom.js";
import { seatName } from "./seats.js";

const compact = new Intl.NumberFormat("en", { notation: "compact" });

export class Analysis {
  #wanted = false;
  #search = null;
  #view = null;
  #found = null;
  #quiet = false;

  /** `onChance` hears the mover's chance as it changes. */
  constructor({ play, preview, onChance }) {
    Object.assign(this, { play, preview, onChance });
  }

  get bestMove() {
    return this.#found?.best_move;
  }

  /** Turns to another position, or with null, to none. */
  study(view) {
    [this.#view, this.#found] = [view, null];
    this.#restart();
  }

  toggle() {
    this.#wanted = !this.#wanted;
    this.#restart();
  }

  /** Keeps the best moves off the board while the user is choosing cells. */
  setQuiet(quiet) {
    this.#quiet = quiet;
    this.#advise();
  }

  async #restart() {
    this.#search?.abort();
    const view = this.#view;
    const search = (this.#search = this.#wanted && view && !view.unsearchable ? new AbortController() : null);
    if (view) this.#draw();
    if (!search) return;
    try {
      await follow(`tables/${view.id}/analysis`, { ply: view.ply }, search.signal, (found) => {
        this.#found = found;
        this.#draw();
        if (found.nodes) this.onChance({ ply: view.ply, seat: view.toMove, win: found.moves[0].win });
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
    const name = seatName(view, view.toMove);
    const whose = name === "You" ? "Your win chance" : `${name}'s win chance`;
    byId("analyse").textContent = this.#search ? "Stop" : this.#wanted ? "Turn off" : "Analyse";
    byId("analyse").ariaPressed = String(this.#wanted);
    byId("chance").textContent = best ? percent(best.win) : "";
    byId("whose").textContent = best ? whose : !this.#wanted ? "The analysis is off." : (view.unsearchable ?? "Thinking…");
    byId("effort").textContent = best ? `${found.exact ? "Exact" : `${compact.format(found.nodes)} nodes`} · ${found.seconds.toFixed(1)} s` : "";
    byId("gauge").dataset.seat = view.toMove;
    byId("gauge").firstChild.style.width = percent(best?.win ?? 0);

    // The rows outlive the reports, so that a click is not lost between two of them.
    const [list, moves] = [byId("best"), found?.moves ?? []];
    while (list.children.length > moves.length) list.lastChild.remove();
    while (list.children.length < moves.length) list.append(this.#row());
    moves.forEach((move, index) => fillRow(list.children[index].firstChild, move, index + 1));
    this.#advise();
  }

  #row() {
    const button = html("button", {
      onclick: () => this.play(button.dataset.move),
      onpointerenter: (event) => event.pointerType === "mouse" && this.preview(button.dataset.move),
      onpointerleave: () => this.preview(null),
    });
    button.append(...["rank", "move", "odds"].map((name) => html("span", { class: name, inert: "" })));
    return html("li", {}, button);
  }

  #advise() {
    const ranked = this.#quiet ? [] : (this.#found?.moves ?? []);
    const moves = ranked.map(({ move }) => this.#view.moves.find(({ text }) => text === move));
    showAdvice(moves, this.#view?.rules.symbols.length > 0); // a bar would hide the squares' symbols
  }
}

function fillRow(button, { move, points, win, margin, line, exact }, rank) {
  const [badge, words, odds] = button.children;
  const gain = points !== 0 && [" ", pointsWon(points)];
  const lead = margin === null ? "" : `margin ${signed(Number(margin.toFixed(1)))}`;
  button.dataset.move = move;
  button.ariaLabel = `Play ${move}, ${percent(win)}`;
  refill(badge, String(rank));
  refill(words, move, gain, html("small", {}, line.slice(1, 5).join(" ")));
  refill(odds, percent(win), html("small", {}, lead || (exact && "exact")));
}
