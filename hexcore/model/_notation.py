"""Tiles, cells and moves as text."""

import re
from functools import lru_cache
from typing import NamedTuple

from hexcore.common import MoveError, quoted, tidy

Cell = tuple[int, int]

KINDS = ("place", "draw", "pass", "swap", "pawn", "step", "take")  # in the order of the native codes
BLOCKED_KINDS = ("draw", "pass", "swap")  # for a seat that cannot place
MAX_COORDINATE = 10_000
_OVERHANG = 112  # play that starts within the limit may go this far past it: all the tiles in a line

_CELLS_OF_KIND = {"draw": 0, "pass": 0, "pawn": 1, "step": 2, "take": 2}
_CELL = re.compile(r"\(?([-+]?[0-9]{1,40}),([-+]?[0-9]{1,40})\)?")
_DRAWN = re.compile(r"(?<![@,:(])\+")  # not the sign of a coordinate


class Action(NamedTuple):
    """A move in its one standard form, whether or not it is legal."""

    kind: str
    values: tuple[int, ...] = ()
    cells: tuple[Cell, ...] = ()

    def __str__(self) -> str:
        values, cells = tile_text(self.values), ":".join(map(cell_text, self.cells))
        if self.kind == "place":
            return f"{values}@{cells}"
        return f"{self.kind}@{values}{cells}" if values or cells else self.kind


class Move(str):
    """A legal move. It is its own text, so it compares, hashes and pickles as that."""

    __module__ = "hexcore"
    __slots__ = ()

    @property
    def kind(self) -> str:
        """One of `place`, `draw`, `pass`, `swap`, `pawn`, `step` and `take`."""
        return parse_move(self)[0].kind

    @property
    def values(self) -> tuple[int, ...]:
        """The values of the tile laid or swapped, as written."""
        return parse_move(self)[0].values

    @property
    def cells(self) -> tuple[Cell, ...]:
        """The cells that it names, as written."""
        return parse_move(self)[0].cells


def cell_text(cell: Cell) -> str:
    return f"{cell[0]},{cell[1]}"


def tile_text(values: tuple[int, ...]) -> str:
    return "".join(map(str, values))


def parse_cell(text: str) -> Cell:
    match = _CELL.fullmatch(tidy(text))
    if not match:
        raise MoveError.of(f"{quoted(text)} is not a cell", "write two whole numbers, such as 2,-1")
    cell = int(match[1]), int(match[2])
    if max(map(abs, cell)) > MAX_COORDINATE + _OVERHANG:
        raise too_far_out(cell)
    return cell


def too_far_out(cell: Cell) -> MoveError:
    return MoveError.of(f"{cell_text(cell)} is too far out", f"keep coordinates within ±{MAX_COORDINATE:,}")


def split_tiles(text: str) -> list[str]:
    """The tiles of a hand typed as one text, such as `03, 1-5 22`."""
    return re.findall("[^ ,;]+", re.sub(" ?- ?", "-", " ".join(text.split())))


def parse_values(tile: object, symbols: tuple[str, ...] = ()) -> tuple[int, ...]:
    """The values of a tile written as `35`, `5-3`, `[5, 3]` or `dot-plus`, in the order given."""
    text = tidy("-".join(map(str, tile)) if isinstance(tile, list | tuple) else str(tile))
    if symbols:
        text = re.sub("|".join(symbols), lambda name: str(symbols.index(name[0])), text)
    if isinstance(tile, list | tuple):
        readable = re.fullmatch(r"[0-9](\.0)?(-[0-9](\.0)?){1,2}", text)
    else:
        readable = re.fullmatch(r"[0-9]([-|/,:]?[0-9]){1,2}", text)
    if not readable:
        raise MoveError.of(f"{quoted(tile)} is not a tile", 'write its values as text, such as "03"')
    return tuple(int(digit) for digit in text.replace(".0", "") if digit.isdigit())


def parse_move(text: str, symbols: tuple[str, ...] = ()) -> tuple[Action, tuple[int, ...] | None]:
    """A move and the values of the tile then drawn, if that is given."""
    if not isinstance(text, str) or len(text) > 200:
        raise MoveError.of(f"{quoted(text)} is not a move", "write it as text, such as 35@0,0:1,0")
    return _parse_move(text, symbols)


@lru_cache(maxsize=1 << 15)
def _parse_move(text: str, symbols: tuple[str, ...]) -> tuple[Action, tuple[int, ...] | None]:
    move, *drawn = _DRAWN.split(tidy(text), maxsplit=1)
    return _parse_action(move, symbols), parse_values(drawn[0], symbols) if drawn else None


def _parse_action(text: str, symbols: tuple[str, ...]) -> Action:
    head, at, tail = text.partition("@")
    if head == "swap":
        return Action(head, tuple(sorted(parse_values(tail, symbols))) if at else ())
    if not at and head not in _CELLS_OF_KIND:
        raise MoveError.of(
            f"{quoted(text)} is not a move", "write one such as 35@0,0:1,0, 120@2,-1, draw or pass"
        )
    cells = tuple(map(parse_cell, tail.split(":"))) if at else ()
    if head in _CELLS_OF_KIND:
        if len(cells) != _CELLS_OF_KIND[head]:
            example = Action(head, (), ((0, 0), (1, 0))[: _CELLS_OF_KIND[head]])
            raise MoveError.of(f"{quoted(text)} is not a move", f"write it like {example}")
        return Action(head, (), tuple(sorted(cells)) if head == "take" else cells)
    values = parse_values(head, symbols)
    if len(values) == 3 and len(cells) == 1:
        return Action("place", values, cells)
    if len(values) != 2 or len(cells) != 2:
        raise MoveError.of(f"{quoted(text)} is not a move", "two values take two cells, and three values one")
    low, high = sorted(zip(values, cells, strict=True))
    return Action("place", (low[0], high[0]), (low[1], high[1]))
