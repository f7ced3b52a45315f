"""Why a placement scores what it does. The points themselves always come from the rules."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from hexcore._geometry import neighbours, top_view
from hexcore._notation import Action, Cell
from hexcore._position import Position

_Pips = dict[Cell, int]


class Corner(NamedTuple):
    cells: tuple[Cell, ...]
    points: int


class Scoring(NamedTuple):
    words: str = ""
    area: frozenset[Cell] = frozenset()  # the empty cells that the move cuts off
    counted: frozenset[Cell] = frozenset()  # the hexagons whose pips take part
    corners: tuple[Corner, ...] = ()
    sides: tuple[tuple[Cell, Cell], ...] = ()  # each a new cell and the laid one that it matches


def scoring_of(position: Position, move: Action, points: int) -> Scoring:
    explain = _EXPLAINERS.get(position.rules.game)
    if explain is None or move.kind != "place":
        return Scoring()
    pips = {cell: top.value for cell, top in top_view(position.layout.board).items()}
    return explain(position, move, pips | dict(zip(move.cells, move.values, strict=False)), points)


def _areas(position: Position, move: Action, pips: _Pips, points: int) -> Scoring:
    areas: list[set[Cell]] = []
    for start in (cell for new in move.cells for cell in neighbours(new) if cell not in pips):
        if not any(start in area for area in areas) and (area := _enclosed(start, pips)):
            areas.append(area)
    rims = [{cell for inside in area for cell in neighbours(inside) if cell in pips} for area in areas]
    sums = ["+".join(map(str, sorted((pips[cell] for cell in rim), reverse=True))) for rim in rims]
    words = ", and ".join(f"{terms} round an area" for terms in sums)
    return Scoring(words, frozenset().union(*areas), frozenset().union(*rims))


def _enclosed(start: Cell, pips: _Pips) -> set[Cell]:
    """The empty cells connected to `start`, or none if they lead to the open table."""
    columns, rows = (range(min(axis), max(axis) + 1) for axis in zip(*pips, strict=True))
    area, frontier = set(), [start]
    while frontier:
        cell = frontier.pop()
        if cell[0] not in columns or cell[1] not in rows:
            return set()
        if cell not in pips and cell not in area:
            area.add(cell)
            frontier += neighbours(cell)
    return area


def _sums(position: Position, move: Action, pips: _Pips, points: int) -> Scoring:
    corners, sums = [], []
    for cells in sorted({cells for new in move.cells for cells in _corners_of(new)}):
        if all(cell in pips for cell in cells):
            low, middle, high = sorted(pips[cell] for cell in cells)
            if low + middle == high:
                corners.append(Corner(cells, high))
                sums.append(f"{low}+{middle}={high}")
    counted = frozenset(cell for corner in corners for cell in corner.cells)
    return Scoring(", ".join(sums), counted=counted, corners=tuple(corners))


def _corners_of(cell: Cell) -> Iterator[tuple[Cell, ...]]:
    ring = neighbours(cell)
    return (tuple(sorted((cell, ring[side - 1], ring[side]))) for side in range(6))


def _matches(position: Position, move: Action, pips: _Pips, points: int) -> Scoring:
    options = position.rules.options
    total = options["min_pips"] + options["max_pips"]
    equal = position.rules.game == "hextend"
    sides = tuple(
        (new, old)
        for new, old in _contacts(move, pips)
        if pips[old] == (pips[new] if equal else total - pips[new])
    )
    return Scoring(f"{len(sides)} matches", sides=sides)


def _sides(position: Position, move: Action, pips: _Pips, points: int) -> Scoring:
    sides = tuple(_contacts(move, pips))
    touched = "1 side" if len(sides) == 1 else f"{len(sides)} sides"
    triple = " and a triple" if len(set(move.values)) == 1 else ""
    if position.rules.options["side"] == "colours":
        return Scoring(touched + triple if points else f"only {touched}", sides=sides)
    words = "+".join(map(str, move.values))
    if bonus := points - sum(move.values):
        words += f", and {bonus} for " + (touched + triple if len(sides) > 2 else "a triple")
    return Scoring(words, sides=sides)


def _contacts(move: Action, pips: _Pips) -> Iterator[tuple[Cell, Cell]]:
    return (
        (new, old) for new in move.cells for old in neighbours(new) if old in pips and old not in move.cells
    )


_EXPLAINERS: dict[str, Callable[[Position, Action, _Pips, int], Scoring]] = {
    "hextol": _areas,
    "hextad": _sums,
    "hextend": _matches,
    "hextvi": _matches,
    "hexomino": _sides,
}
