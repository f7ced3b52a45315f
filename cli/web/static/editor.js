// Setting up a position. The draft is a position file's fields; the server checks and draws it.

import { ask, inTurn } from "./api.js";
import { showBoard, showTargets } from "./board.js";
import { byId, classes, complain, html, range, refill } from "./dom.js";
import { seatForm } from "./editor-seats.js";
import { Picker } from "./picker.js";
import { showHeading } from "./seats.js";
import { tileButton, tileName } from "./tiles.js";

export let picker = null;

let draft = null;
let checked = null; // the server's account of the draft
let toolName = null;

export const draftFile = () => new Blob([JSON.stringify(draft)]);

/** Starts from a position's fields. What is in no hand and not on the table is left to draw. */
export async function edit({ boneyard, boneyards, ...fields }) {
  checked = await ask("draft", { position: fields });
  [draft, toolName] = [fields, null];
  document.body.dataset.screen = "editor";
  byId("prompt").classList.remove("final");
  draw();
}

/** Applies a change to a copy of the draft, which stays as it was if the server refuses. */
export const amend = (change) =>
  inTurn(async () => {
    const position = structuredClone(draft);
    change(position);
    try {
      checked = await ask("draft", { position });
      draft = position;
      complain(null);
    } finally {
      draw();
    }
  });

function tools() {
  const { rules } = checked;
  const seats = range(draft.hands.length);
  const listed = seats.filter((seat) => Array.isArray(draft.hands[seat]));
  const hasPawns = (draft.phase ?? "tiles") !== "tiles";
  return new Map([
    ...(rules.ownSets ? seats.map((seat) => [`Lay seat ${seat}'s tiles`, () => lay(seat)]) : [["Lay tiles", () => lay(0)]]),
    ...(hasPawns ? [] : listed).map((seat) => [`Fill seat ${seat}'s hand`, () => fillHand(seat)]),
    ...(hasPawns ? seats : []).map((seat) => [`Put or lift seat ${seat}'s pawns`, () => putPawns(seat)]),
    ...(rules.setsTileAside ? [["Set a tile aside", setAside]] : []),
    ["Remove tiles from the table", remove],
  ]);
}

function draw() {
  const { rules, board, problem } = checked;
  const offered = tools();
  if (!offered.has(toolName)) [toolName] = offered.keys();
  const choice = (name) => {
    const onchange = () => {
      toolName = name;
      draw();
    };
    const input = html("input", { type: "radio", name: "tool", checked: name === toolName, "data-key": name, onchange });
    return html("label", {}, input, name);
  };
  showHeading(rules, ["Setting up", draft.discard && `Set aside: ${tileName(rules, draft.discard)}`]);
  showBoard(board, "The table is empty. Lay the opening tile: it goes in the middle.");
  refill(byId("tools"), [...offered.keys()].map(choice));
  refill(byId("seats"), range(draft.hands.length).map((seat) => seatForm(rules, draft, seat, amend)));
  byId("phase-field").hidden = !rules.hasPhases;
  byId("phase").value = draft.phase ?? "tiles";
  byId("problem").textContent = verdict();
  byId("problem").className = classes({ fault: problem && board });
  byId("start").disabled = Boolean(problem);
  picker = null;
  offered.get(toolName)();
}

function verdict() {
  if (!checked.board) return "Lay the tiles that are on the table, then fill your hand.";
  const empty = (draft.phase ?? "tiles") === "tiles" ? draft.hands.findIndex((hand) => hand.length === 0) : -1;
  return checked.problem ?? `This position is valid${empty < 0 ? "" : `, but seat ${empty}'s hand is empty`}.`;
}

/** The tiles of a seat's set that the draft has not used. */
function freeTiles(seat) {
  const { rules, laid } = checked;
  const inSet = (owner) => !rules.ownSets || owner === seat;
  const used = [
    ...laid.filter((_, number) => inSet(draft.owners?.[number])).map(({ tile }) => tile),
    ...draft.hands.filter((hand, owner) => Array.isArray(hand) && inSet(owner)).flat(),
    draft.discard,
  ];
  return rules.tiles.filter((tile) => !used.includes(tile));
}

function offer(prompt, { tiles = [], seat = 0, cells = [], choose }) {
  const button = (tile) => tileButton(checked.rules, tile, seat, { onclick: () => choose(tile) });
  byId("prompt").textContent = prompt;
  byId("tray").className = "many";
  refill(byId("tray"), tiles.map(button));
  refill(byId("actions"));
  showTargets([...new Set(cells)].map((cell) => ({ cell })), choose);
}

function lay(seat) {
  const { rules } = checked;
  const play = ({ text }) =>
    amend((position) => {
      position.board.push(text);
      if (rules.ownSets) (position.owners ??= []).push(seat);
    });
  const movesFor = async (tile) => {
    const { moves } = await inTurn(() => ask("draft", { position: draft, tile }));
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

function setAside() {
  const choose = (tile) => amend((position) => (position.discard = tile));
  offer("Pick the tile that lies face up.", { tiles: freeTiles(0), choose });
}

const laidCells = () => checked.laid.flatMap(({ cells }) => cells);

function putPawns(seat) {
  const choose = (cell) =>
    amend((position) => {
      const had = position.pawns[seat].includes(cell);
      position.pawns = position.pawns.map((own) => own.filter((other) => other !== cell));
      if (!had) position.pawns[seat].push(cell);
    });
  offer("Pick a cell to put a pawn on it, or to lift one.", { cells: laidCells(), choose });
}

function remove() {
  const choose = (cell) =>
    amend((position) => {
      const top = checked.laid.findLastIndex(({ cells }) => cells.includes(cell));
      if (top < 0) return;
      position.board.splice(top, 1);
      position.owners?.splice(top, 1);
      position.pawns &&= position.pawns.map((own) => own.filter((at) => !checked.laid[top].cells.includes(at)));
    });
  offer("Pick a tile to remove.", { cells: laidCells(), choose });
}

export const setPhase = (phase) =>
  amend((position) => {
    position.pawns = (phase !== "tiles" && position.pawns) || [[], []];
    if (phase !== "tiles") position.hands = position.hands.map(() => []);
    position.phase = phase;
  });
