// Narrows the server's list of moves to one, click by click: a tile, then its cells. It knows no rule.

import { focusTargets, showTargets } from "./board.js";
import { byId, classes, html, refill, signed } from "./dom.js";
import { restoreFocus } from "./focus.js";
import { tileButton, tileImage } from "./tiles.js";

const PROMPTS = {
  place: "Pick a tile.",
  pawn: "Put a pawn on a marked cell.",
  step: "Pick a pawn to move.",
  take: "Pick a tile to take away.",
  swap: "No tile fits. Pick one to swap.",
  draw: "No tile fits.",
  pass: "No tile fits.",
};

const mostPoints = (moves) => Math.max(...moves.map((move) => move.points));
const reversed = (items) => [...items].reverse();

export class Picker {
  #tile = null;
  #turned = false; // the tile's second half is laid first
  #clicked = [];

  /**
   * `tiles` fill the tray and `intro` starts the prompt. `play` gets the move picked, and `preview` the one
   * pointed at. `movesFor`, if given, fetches a tile's moves when it is picked, or gives null to end the picking.
   */
  constructor({ rules, seat, tiles, moves = [], intro = "", play, preview, movesFor, onChange }) {
    Object.assign(this, { rules, seat, tiles, moves, intro, play, preview, movesFor, onChange });
    this.draw();
  }

  get isIdle() {
    return !this.#tile && !this.#clicked.length;
  }

  /** Takes back the last choice, and says whether there was one. */
  back() {
    if (this.isIdle) return false;
    if (!this.#clicked.pop()) this.#tile = null;
    this.draw();
    return true;
  }

  draw() {
    const matching = this.#matching();
    const targets = new Map();
    for (const { move, path } of matching) {
      const cell = path[this.#clicked.length];
      if (cell) targets.set(cell, Math.max(move.points, targets.get(cell) ?? -Infinity));
    }
    const labels = this.#held?.length === 2 && !this.#isPrinted ? this.#held : null;
    const marks = [
      ...[...targets].map(([cell, points]) => ({ cell, points })),
      ...this.#clicked.map((cell, half) => ({ cell, chosen: true, label: labels?.[half] })),
    ];
    const reach = this.#matching([]).flatMap(({ path }) => path);
    showTargets(marks, (cell, how) => this.#choose(cell, how), (cell) => this.#point(cell), reach);
    this.#drawTray();
    refill(byId("actions"), this.#actions());
    byId("unpick").disabled = this.isIdle;
    byId("prompt").textContent = this.intro + this.#prompt();
    this.#point(null);
    this.onChange?.();
    restoreFocus();
  }

  get #held() {
    return this.#turned && this.#tile ? reversed(this.#tile).join("") : this.#tile;
  }

  /** A tile that bears symbols covers the same ones, so the board says which way round it goes. */
  get #isPrinted() {
    return Boolean(this.rules.symbols[this.#tile?.[0]]);
  }

  get #canTurn() {
    return this.#tile?.length === 2 && this.#tile[0] !== this.#tile[1] && !this.#isPrinted;
  }

  /** The runs of clicks that name a move. */
  #paths({ kind, cells, values }) {
    if (kind === "take") return cells.map((cell) => [cell]);
    if (kind !== "place" || cells.length === 1) return [cells];
    if (!this.#canTurn) return [cells, reversed(cells)];
    return [values === this.#held ? cells : reversed(cells)];
  }

  #matching(clicked = this.#clicked) {
    return this.moves
      .filter((move) => move.cells.length && move.tile === (this.#tile ?? ""))
      .flatMap((move) => this.#paths(move).map((path) => ({ move, path })))
      .filter(({ path }) => clicked.every((cell, number) => path[number] === cell));
  }

  #named(clicked = this.#clicked) {
    return this.#matching(clicked).filter(({ path }) => path.length === clicked.length).map(({ move }) => move);
  }

  async #pick(tile, byKey) {
    if (tile === this.#tile && this.#canTurn) this.#turned = !this.#turned;
    else [this.#tile, this.#turned] = [tile === this.#tile ? null : tile, false];
    this.#clicked = [];
    if (this.movesFor) this.moves = await this.movesFor(tile);
    if (!this.moves) return;
    this.draw();
    if (byKey) this.#focus();
  }

  #choose(cell, { byKey, isUnsure }) {
    if (this.#clicked.includes(cell)) this.#clicked = [];
    else {
      const named = this.#named([...this.#clicked, cell]);
      if (named.length === 1 && !isUnsure) return this.play(named[0]);
      this.#clicked.push(cell);
    }
    this.draw();
    if (byKey) this.#focus();
  }

  #focus() {
    const button = byId("actions").querySelector(".tile, .primary");
    if (button && this.#tile) button.focus();
    else focusTargets();
  }

  #point(cell) {
    const named = this.#named(cell ? [...this.#clicked, cell] : this.#clicked);
    this.preview?.(named.length === 1 ? named[0].text : null);
  }

  #drawTray() {
    const button = (tile) => {
      const moves = this.moves.filter((move) => move.tile === tile);
      return tileButton(this.rules, tile, this.seat, {
        shown: tile === this.#tile ? this.#held : tile,
        pressed: tile === this.#tile,
        points: mostPoints(moves),
        disabled: !moves.length && !this.movesFor,
        onclick: (event) => this.#pick(tile, event.detail === 0),
      });
    };
    byId("tray").className = classes({ many: this.tiles.length > 9, waiting: !this.moves.length });
    refill(byId("tray"), this.tiles.map(button));
  }

  #actions() {
    const rotation = (move) =>
      html("button", { class: "tile", ...this.#playing(move) }, tileImage(this.rules, move.values, this.seat));
    const blocked = (move) => html("button", { class: "primary", ...this.#playing(move) }, this.#caption(move));
    const confirm = (move) => html("button", { class: "primary", ...this.#playing(move), onpointerleave: null }, "Confirm");
    const plain = (words, onclick) => html("button", { "data-key": words, onclick }, words);
    return [
      ...this.#named().map(this.#named().length > 1 ? rotation : confirm),
      ...this.moves.filter((move) => !move.cells.length && move.tile === (this.#tile ?? "")).map(blocked),
      this.#canTurn && !this.#named().length && plain("Turn round", () => this.#pick(this.#tile)),
    ];
  }

  #playing(move) {
    return {
      "data-move": move.text,
      "data-key": move.text,
      onclick: () => this.play(move),
      onpointerenter: () => move.cells.length && this.preview?.(move.text),
      onpointerleave: () => this.preview?.(null),
    };
  }

  #caption({ kind, tile, points }) {
    const [pass] = this.rules.passWords;
    const words = { draw: "Draw a tile", swap: `Swap ${tile || "a tile"}`, pass }[kind];
    return points ? `${words} (${signed(points)})` : words;
  }

  #prompt() {
    if (this.isIdle) {
      const kind = this.movesFor ? "place" : this.moves[0]?.kind;
      return kind === "swap" && !this.moves[0].tile ? PROMPTS.pass : (PROMPTS[kind] ?? "");
    }
    if (this.#named().length === 1) return "Is that the move?";
    if (!this.#tile) return "Where does the pawn go?";
    if (this.moves[0]?.kind === "swap") return "Swap this tile?";
    if (!this.#matching().length) return "This tile has no place.";
    if (this.#named().length) return "Which way round?";
    if (this.#tile.length === 3) return "Where does it go?";
    if (this.#canTurn) return this.#clicked.length ? `And the ${this.#held[1]}?` : `Where does the ${this.#held[0]} go?`;
    return this.#clicked.length ? "And the other half?" : "Where does one half go?";
  }
}
