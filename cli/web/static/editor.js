// Setting up a position. The draft is a position file's fields; the server checks and draws it.

import { ask, inTurn } from "./api.js";
import { showBoard, showTargets } from "./board.js";
import { byId, classes, complain, html, range, refill } from "./dom.js";
import { fromControls } from "./editor-fields.js";
import { seatForm } from "./editor-seats.js";
import { restoreFocus } from "./focus.js";
import { recall, remember } from "./memory.js";
import { useNamesOf, withNames } from "./names.js";
import { Picker } from "./picker.js";
import { showHeading } from "./seats.js";
import { commits } from "./taps.js";
import { tileButton } from "./tiles.js";

export let picker = null;

let draft = null;
let aside = null; // the hands and pawns that a tick or the phase has put away; whose scores were `given`; if it `isChanged`
let origin = null; // the game and the ply that the draft began from, its `names`, and whether it `mends` that game
let checked = null; // the server's account of the draft
let toolName = null;
let pickingFrom = null; // all that the picker depends on

export const draftFields = () => draft;
export const draftFile = () => new Blob([JSON.stringify(origin.names?.some(Boolean) ? { ...draft, meta: { names: origin.names } } : draft)]);
export const draftOrigin = () => origin;
export const draftRules = () => checked.rules;

const check = (position, more) => ask("draft", { position, lenient: true, ...more });

/** Starts from a position's fields. What is in no hand and not on the table is left to draw. */
export async function edit({ boneyard, boneyards, meta, ...fields }, from, kept = { hands: {} }) {
  checked = await check(fields);
  [draft, origin, aside, toolName, picker] = [fields, from, kept, null, null];
  const isOpening = String(checked.openingScores) === String(draft.scores) || (!draft.board.length && !draft.scores.some(Boolean));
  aside.given ??= isOpening ? [] : range(draft.hands.length);
  useNamesOf({ names: origin.names ?? draft.hands.map(() => null) });
  byId("start").textContent = origin.mends ? "Keep the moves" : "Start from here";
  document.body.dataset.screen = "editor";
  if (location.hash !== "#edit") history.pushState(null, "", "#edit");
  byId("prompt").classList.remove("final");
  draw();
}

/** Goes on with the draft that the browser has kept. */
export function resume() {
  const kept = recall("draft");
  if (kept?.format !== 1) throw new Error("No position is being set up.");
  return edit(kept.draft, kept.origin, kept.aside);
}

/** Whether a draft, or one from that place, was left by neither Start nor Cancel. */
export function isUnfinished(from) {
  const kept = recall("draft");
  return Boolean(kept && !kept.finished && (!from || (kept.origin.id === from.id && kept.origin.key === from.key && kept.origin.mends === from.mends)));
}

/** Asks before work on another draft is thrown away. */
export function mayReplaceDraft() {
  const isAtRisk = isUnfinished() && recall("draft").aside.isChanged;
  if (isAtRisk && !confirm("Another position is still being set up. Throw it away?")) {
    throw new Error("The other position was kept. It is the first under Open; start from it or cancel it.");
  }
}

const keep = (finished) => remember("draft", { format: 1, draft, origin, aside, finished });
export const finish = () => keep(true);

/** Applies a change to a copy of the draft, which stays as it was if the server refuses. */
export function amend(change) {
  commits();
  return inTurn(async () => {
    const position = structuredClone(draft);
    change(position, aside);
    try {
      const answer = await check(position);
      aside.given = range(position.scores.length).filter((seat) => aside.given.includes(seat) || position.scores[seat] !== draft.scores[seat]);
      position.scores = position.scores.map((score, seat) => (aside.given.includes(seat) ? score : (answer.openingScores?.[seat] ?? 0)));
      [checked, draft, aside.isChanged] = [answer, position, true];
      complain(null);
    } finally {
      draw();
    }
  });
}

function tools() {
  const { rules } = checked;
  const listed = range(draft.hands.length).filter((seat) => checked.handsInPlay && Array.isArray(draft.hands[seat]));
  return new Map([
    ...range(rules.sets).map((seat) => [fromControls(rules, "layTool", seat)[0] ?? "Lay tiles", () => lay(seat)]),
    ...listed.map((seat) => [`Fill seat ${seat}'s hand`, () => fillHand(seat)]),
    ...fromControls(rules, "tools", draft, desk),
    ["Remove tiles from the table", remove],
  ]);
}

function draw() {
  const { rules, board, problem } = checked;
  keep(false);
  const offered = tools();
  if (!offered.has(toolName)) [toolName] = offered.keys();
  const choice = (name) => {
    const onchange = () => {
      toolName = name;
      draw();
    };
    const input = html("input", { type: "radio", name: "tool", checked: name === toolName, "data-key": name, onchange });
    return html("label", {}, input, withNames(name));
  };
  showHeading(rules, [origin.mends ? "Mending the set-up" : "Setting up", ...fromControls(rules, "heading", draft, rules)]);
  const withoutSymbols = checked.laid.filter(({ tile }) => !rules.symbols[tile[0]]); // a board that has those is shown whole
  showBoard(board, withoutSymbols.flatMap(({ cells }) => cells), "The table is empty. Lay the opening tile: it goes in the middle.");
  refill(byId("tools"), [...offered.keys()].map(choice));
  refill(byId("seats"), range(draft.hands.length).map((seat) => seatForm(rules, draft, seat, amend, restoreHand)));
  refill(byId("words"), Object.entries(rules.choices).map(wordField));
  byId("problem").textContent = withNames(verdict());
  byId("problem").className = classes({ fault: problem && board });
  byId("start").disabled = Boolean(problem);
  // A score or a turn that changes meanwhile does not drop the tile being laid.
  const picking = JSON.stringify([toolName, draft.board, draft.phase, range(rules.sets).map(freeTiles)]);
  if (picker && picking === pickingFrom) picker.draw();
  else {
    [picker, pickingFrom] = [null, picking];
    offered.get(toolName)();
  }
  restoreFocus();
}

function wordField([field, words]) {
  const onchange = ({ target: { value } }) =>
    amend((position) => {
      fromControls(checked.rules, "chosen", position, value, aside, desk);
      position[field] = value;
    });
  const options = words.map((word) => html("option", { selected: word === draft[field] }, word));
  const select = html("select", { id: field, "data-key": field, onchange }, options);
  return html("label", { class: "field" }, field[0].toUpperCase() + field.slice(1), select);
}

function verdict() {
  if (!checked.board) return "Lay the tiles that are on the table, then fill your hand.";
  const empty = checked.handsInPlay ? draft.hands.findIndex((hand) => hand.length === 0) : -1;
  const opener = checked.openingScores?.findIndex((points, seat) => points && !aside.given.includes(seat)) ?? -1;
  const credit = opener < 0 ? "" : ` Seat ${opener}, just before the mover, has ${draft.scores[opener]} for the opening tile.`;
  return (checked.advice ?? `This position is valid${empty < 0 ? "" : `, but seat ${empty}'s hand is empty`}.`) + credit;
}

/** The tiles of a seat's set that the draft has not used. */
function freeTiles(seat) {
  const { rules, laid } = checked;
  const inSet = (owner = 0) => owner % rules.sets === seat % rules.sets;
  const used = [
    ...laid.filter((_, number) => inSet(draft.owners?.[number])).map(({ tile }) => tile),
    ...draft.hands.filter((hand, owner) => Array.isArray(hand) && inSet(owner)).flat(),
    draft.discard,
  ];
  return rules.tiles.filter((tile) => !used.includes(tile));
}

/** A hand that had been put away, less any tile that has been used since. */
const stillFree = (hand, seat) => (Array.isArray(hand) ? hand.filter((tile) => freeTiles(seat).includes(tile)) : hand);
const restoreHand = (seat) => stillFree(aside.hands[seat] ?? [], seat);

function offer(prompt, { tiles = [], seat = 0, cells = [], choose }) {
  const button = (tile) => tileButton(checked.rules, tile, seat, { onclick: () => choose(tile) });
  byId("prompt").textContent = withNames(prompt);
  byId("unpick").disabled = true;
  byId("tray").className = "many";
  refill(byId("tray"), tiles.map(button));
  refill(byId("actions"));
  const mark = (chosen) => showTargets([...new Set(cells)].map((cell) => ({ cell, chosen: cell === chosen })), tap);
  function tap(cell, { isUnsure }) {
    if (!isUnsure) return choose(cell);
    mark(cell);
    refill(byId("actions"), html("button", { class: "primary", onclick: () => choose(cell) }, "Confirm"));
  }
  mark();
}

function lay(seat) {
  const { rules } = checked;
  const play = ({ text }) =>
    amend((position) => {
      position.board.push(text);
      fromControls(rules, "laid", position, seat);
    });
  const movesFor = async (tile) => {
    if (!checked.board) commits();
    const { moves } = await inTurn(() => check(draft, { tile }));
    if (picker !== own) return null;
    if (checked.board) return moves;
    picker = null; // so that a second pick does not lay its tile in the middle too
    await play(moves[0]);
    return null;
  };
  const own = (picker = new Picker({ rules, seat, tiles: freeTiles(seat), play, movesFor }));
}

function fillHand(seat) {
  const choose = (tile) => amend(({ hands }) => (hands[seat] = [...new Set([...hands[seat], tile])].sort()));
  const prompt = `Pick the tiles that seat ${seat} holds (${draft.hands[seat].length} so far).`;
  offer(prompt, { tiles: freeTiles(seat), seat, choose });
}

const laidCells = () => checked.laid.flatMap(({ cells }) => cells);
const desk = { amend, offer, freeTiles, stillFree, laidCells };

function remove() {
  const take = (text) =>
    amend((position) => {
      const number = checked.laid.findIndex((tile) => tile.text === text);
      if (number < 0) return;
      position.board.splice(number, 1);
      fromControls(checked.rules, "removed", position, number, checked.laid[number].cells);
    });
  const topAt = (cell) => checked.laid.findLast(({ cells }) => cells.includes(cell));
  offer("Pick a tile to remove.", { cells: laidCells(), choose: (cell) => take(topAt(cell).text) });
  const covered = checked.laid.filter((tile) => tile.cells.every((cell) => topAt(cell) !== tile));
  refill(byId("tray"), covered.map(({ text }) => html("button", { onclick: () => take(text) }, `Covered: ${text}`)));
}
