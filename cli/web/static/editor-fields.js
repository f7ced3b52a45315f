// The editor's controls for each field that only some games' files have. The server says which a game needs.
//
// A control may have any of these. `desk` is what editor.js lends it.
//   layTool(seat)                      names the tool that lays a set's tiles
//   tools(draft, desk)                 more tools, each a name and what it starts
//   ticks(draft, seat)                 for a seat's card: words, whether ticked, and the change
//   heading(draft, rules)
//   laid(position, seat), removed(position, number, cells)
//   chosen(position, word, aside, desk)   for a field that is one of some words

import { range } from "./dom.js";
import { tileName } from "./tiles.js";

const isLaying = (phase) => (phase ?? "tiles") === "tiles";

function putPawns(seat, { amend, offer, laidCells }) {
  const choose = (cell) =>
    amend((position) => {
      const had = position.pawns[seat].includes(cell);
      position.pawns = position.pawns.map((own) => own.filter((other) => other !== cell));
      if (!had) position.pawns[seat].push(cell);
    });
  offer("Pick a cell to put a pawn on it, or to lift one.", { cells: laidCells(), choose });
}

function setAside({ amend, offer, freeTiles }) {
  const choose = (tile) => amend((position) => (position.discard = tile));
  offer("Pick the tile that lies face up.", { tiles: freeTiles(0), choose });
}

const CONTROLS = {
  owners: {
    layTool: (seat) => `Lay seat ${seat}'s tiles`,
    laid: (position, seat) => (position.owners ??= []).push(seat),
    removed: (position, number) => position.owners?.splice(number, 1),
  },
  pawns: {
    tools: ({ phase, hands }, desk) =>
      range(isLaying(phase) ? 0 : hands.length).map((seat) => [`Put or lift seat ${seat}'s pawns`, () => putPawns(seat, desk)]),
    removed: (position, _, cells) => (position.pawns &&= position.pawns.map((own) => own.filter((at) => !cells.includes(at)))),
  },
  phase: {
    chosen(position, phase, aside, { stillFree }) {
      if (isLaying(position.phase) && !isLaying(phase)) {
        aside.beforePawns = position.hands;
        Object.assign(position, { hands: position.hands.map(() => []), pawns: aside.pawns ?? [[], []] });
      } else if (isLaying(phase) && !isLaying(position.phase)) {
        aside.pawns = position.pawns;
        Object.assign(position, { hands: (aside.beforePawns ?? position.hands).map(stillFree), pawns: [[], []] });
      }
    },
  },
  out: {
    ticks({ out = [] }, seat) {
      const set = (position, { checked }) => (position.out = [...(position.out ?? []).filter((other) => other !== seat), ...(checked ? [seat] : [])]);
      return [["Out", out.includes(seat), set]];
    },
  },
  discard: {
    tools: (_, desk) => [["Set a tile aside", () => setAside(desk)]],
    heading: ({ discard }, rules) => (discard ? `Set aside: ${tileName(rules, discard)}` : []),
  },
};

/** Calls one part of each of a game's controls, and lists what they give. */
export const fromControls = (rules, part, ...given) => rules.fieldsToSet.flatMap((field) => CONTROLS[field]?.[part]?.(...given) ?? []);
