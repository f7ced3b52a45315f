"""Which of a valid board's properties a board has, and where it fails."""

from dataclasses import dataclass
from typing import Any

from hexcore.common import counted
from hexcore.games.heptalion.board import MAX_PLACEMENTS, SYMBOLS, placements_on, squares_of
from hexcore.model import Action, Cell, cell_text, tile_text
from search.puzzles import _pictures
from search.puzzles.grid import (
    COPIES,
    PAIRS,
    PLACES,
    SQUARES,
    TILES,
    Board,
    Rows,
    parts,
    rows_from,
    symmetries,
)

_DEFINING = ("squares", "pairs", "symbols", "tiles")
_LISTED = 16


@dataclass(frozen=True)
class Report:
    """What `check` finds.

    `faults` has a line for each failure of each property: `squares`, `pairs`, `symbols` and `tiles`, which
    make a board valid, and `connected` and `playable`. `symmetries` counts those of the shape alone.
    """

    __module__ = "search.puzzles"

    board: Rows
    faults: dict[str, tuple[str, ...]]
    symmetries: int

    @property
    def properties(self) -> dict[str, bool]:
        return {name: not lines for name, lines in self.faults.items()}

    @property
    def valid(self) -> bool:
        return not any(self.faults[name] for name in _DEFINING)

    def as_json(self) -> dict[str, Any]:
        return {
            "valid": self.valid,
            "properties": self.properties,
            "faults": {name: list(lines) for name, lines in self.faults.items() if lines},
            "symmetries": self.symmetries,
            "board": list(self.board),
        }

    def svg(self) -> str:
        """The board, with a mark on each place of a tile that has too many."""
        crowded = [places for places in _places_by_tile(self.board).values() if len(places) > PLACES]
        return _pictures.marked(self.board, [place.cells for places in crowded for place in places])


def check(board: Board | None = None) -> Report:
    """Tests a board of any size for each property."""
    rows = rows_from(board)
    squares, places = squares_of(rows), _places_by_tile(rows)
    pairs, pieces = sum(map(len, places.values())), parts(squares)
    starts = _spaced([cell_text(piece[0]) for piece in pieces])
    faults = {
        "squares": _unless(len(squares) == SQUARES, f"it has {counted(len(squares), 'square')}"),
        "pairs": _unless(pairs == PAIRS, f"it has {counted(pairs, 'pair')}"),
        "symbols": _symbol_faults(squares),
        "tiles": tuple(
            f"{tile_text(tile)} has {_found('place', [str(place).partition('@')[2] for place in found])}"
            for tile, found in places.items()
            if len(found) != PLACES
        ),
        "connected": _unless(len(pieces) == 1, f"it is in {len(pieces)} parts, which start at {starts}"),
        "playable": _unless(pairs <= MAX_PLACEMENTS, f"it has {counted(pairs, 'pair')}"),
    }
    return Report(rows, faults, symmetries(squares))


def _places_by_tile(rows: Rows) -> dict[tuple[int, ...], list[Action]]:
    places: dict[tuple[int, ...], list[Action]] = {tile: [] for tile in TILES}
    for placement in placements_on(rows):
        places[placement.values].append(placement)
    return places


def _symbol_faults(squares: dict[Cell, int]) -> tuple[str, ...]:
    faults = []
    for symbol, name in enumerate(SYMBOLS):
        cells = [cell_text(cell) for cell, shown in squares.items() if shown == symbol]
        if len(cells) != COPIES:
            faults.append(f"{symbol} ({name}) is on {_found('square', cells)}")
    return tuple(faults)


def _found(noun: str, names: list[str]) -> str:
    return f"{counted(len(names), noun)}: {_spaced(names)}" if names else f"no {noun}"


def _spaced(names: list[str]) -> str:
    """The first few, with spaces between them, since a square's name holds a comma."""
    more = f" and {len(names) - _LISTED} more" if len(names) > _LISTED else ""
    return " ".join(names[:_LISTED]) + more


def _unless(holds: bool, fault: str) -> tuple[str, ...]:
    return () if holds else (fault,)
