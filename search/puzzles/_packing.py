"""The most tiles that can lie on a board at once, and why no more fit."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, islice
from typing import Any, NamedTuple

from hexcore import Move
from hexcore.common import counted
from hexcore.games.heptalion.board import placements_on, squares_of
from hexcore.model import Action, Cell, cell_text, tile_text
from search.puzzles import _pictures
from search.puzzles._solver import blockers, most_placements
from search.puzzles.grid import TILES, Board, Rows, parts, reading_order, rows_from

# The other tiles cover 54 squares, and each square spoils 4 places at most. So a tile with more places than
# that always has one left, and the rest of them can be ignored.
_ENOUGH_PLACES = 2 * (len(TILES) - 1) * 4 + 1


@dataclass(frozen=True)
class Packing:
    """What `pack` finds.

    `reason` says why no more tiles fit, and `proof` names its kind: `tiles`, `colours`, `symbols`, `blockers`
    or `search`.
    """

    __module__ = "search.puzzles"

    board: Rows
    moves: tuple[Move, ...]
    proof: str
    reason: str

    @property
    def tiles(self) -> int:
        return len(self.moves)

    @property
    def unused(self) -> tuple[str, ...]:
        """The tiles that the layout leaves out."""
        laid = {move.values for move in self.moves}
        return tuple(tile_text(tile) for tile in TILES if tile not in laid)

    def as_json(self) -> dict[str, Any]:
        return {
            "tiles": self.tiles,
            "moves": list(map(str, self.moves)),
            "unused": list(self.unused),
            "proof": self.proof,
            "reason": self.reason,
            "board": list(self.board),
        }

    def svg(self) -> str:
        """The layout on its board."""
        return _pictures.layout(self.board, [move.cells for move in self.moves])


class _Bound(NamedTuple):
    tiles: int
    proof: str
    reason: str


def pack(board: Board | None = None) -> Packing:
    """A largest layout of different tiles, exact on any board. It needs the `puzzles` extra."""
    rows = rows_from(board)
    by_tile = groupby(placements_on(rows), key=lambda placement: placement.values)
    placements = [placement for _, places in by_tile for placement in islice(places, _ENOUGH_PLACES)]
    bound = min(_bounds(squares_of(rows), placements), key=lambda bound: bound.tiles)
    layout = most_placements(placements, bound.tiles) if placements else []
    if len(layout) < bound.tiles:
        bound = _deeper_bound(placements, len(layout))
    return Packing(rows, tuple(Move(placement) for placement in layout), bound.proof, bound.reason)


def _bounds(squares: dict[Cell, int], placements: list[Action]) -> Iterator[_Bound]:
    """The limits that counting gives, the plainest first."""
    tiles = {placement.values for placement in placements}
    reason = f"The set has {len(TILES)} tiles"
    if len(tiles) < len(TILES):
        reason += f", and the board has no place for {len(TILES) - len(tiles)} of them"
    yield _Bound(len(tiles), "tiles", reason + ".")
    yield _colour_bound(squares)
    halves = Counter(symbol for tile in tiles for symbol in tile) & Counter(squares.values())
    yield _Bound(
        halves.total() // 2,
        "symbols",
        "A symbol is covered no more often than the board shows it, nor than the tiles that have a place do. "
        f"That allows {' + '.join(str(halves[symbol]) for symbol in sorted(halves))} = {halves.total()} "
        "squares, and a tile covers two.",
    )


def _colour_bound(squares: dict[Cell, int]) -> _Bound:
    splits = []
    for part in parts(squares):
        dark = sum((x + y) % 2 for x, y in part)
        splits.append(sorted([dark, len(part) - dark], reverse=True))
    tiles = sum(fewer for _, fewer in splits)
    if len(splits) == 1:
        split = f"the squares split {splits[0][0]} to {tiles}"
    else:
        split = f"the rarer colour of each of the {len(splits)} parts has {counted(tiles, 'square')} in all"
    reason = f"Coloured like a chessboard, {split}, and every tile covers one square of each colour."
    return _Bound(tiles, "colours", reason)


def _deeper_bound(placements: list[Action], tiles: int) -> _Bound:
    """A reason for a result that counting does not explain: one to check by hand, if there is one."""
    things = blockers(placements, tiles)
    if things is None:
        reason = f"Counting leaves room for more, but a complete search by CP-SAT rules out {tiles + 1}."
        return _Bound(tiles, "search", reason)
    names = [thing for thing in things if isinstance(thing, str)]
    cells = sorted((thing for thing in things if not isinstance(thing, str)), key=reading_order)
    lists = {"tile": names, "square": list(map(cell_text, cells))}
    used = " or ".join(_one_of(noun, items) for noun, items in lists.items() if items)
    return _Bound(tiles, "blockers", f"Every placement uses {used}, and none of these can be used twice.")


def _one_of(noun: str, names: list[str]) -> str:
    return (
        f"the {noun} {names[0]}" if len(names) == 1 else f"one of the {len(names)} {noun}s {' '.join(names)}"
    )
