"""Why a placement scores what it does. The points themselves always come from the native game."""

from typing import NamedTuple

from hexcore.model._geometry import neighbours, top_view
from hexcore.model._layout import Layout
from hexcore.model._notation import Action, Cell


class Corner(NamedTuple):
    cells: tuple[Cell, ...]
    points: int


class Scoring(NamedTuple):
    words: str = ""
    area: frozenset[Cell] = frozenset()  # the empty cells that the move cuts off
    counted: frozenset[Cell] = frozenset()  # the hexagons whose pips take part
    corners: tuple[Corner, ...] = ()
    sides: tuple[tuple[Cell, Cell], ...] = ()  # each a new cell and the laid one that it matches


def pips_after(layout: Layout, move: Action) -> dict[Cell, int]:
    """What each laid cell shows once the move is made."""
    pips = {cell: top.value for cell, top in top_view(layout.board).items()}
    return pips | dict(zip(move.cells, move.values, strict=False))


def contacts(layout: Layout, move: Action) -> list[tuple[Cell, Cell]]:
    """Each new cell, with each laid one that it touches."""
    laid = top_view(layout.board)
    return [(new, old) for new in move.cells for old in neighbours(new) if old in laid]
