"""What a picture shows, whether it is made of shapes or of characters."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

from hexcore.model import Action, Cell, Position, Scoring, levels, neighbours, parse_move
from hexcore.play import points_for


class Tile(NamedTuple):
    values: tuple[int, ...]
    cells: tuple[Cell, ...]
    height: int = 1
    owner: int | None = None

    def value_on(self, cell: Cell) -> int:
        return self.values[self.cells.index(cell)]


class Scene:
    """The table, with the tile of a marked placement already on it.

    `recent` are moves already played, which are outlined where no `move` is.
    """

    def __init__(self, position: Position, move: str | None = None, recent: Sequence[str] = ()) -> None:
        rules, layout = position.rules, position.layout
        self.face, self.symbols, self.squares = rules.face, rules.symbols, rules.squares
        self.mover = layout.to_move
        self.pawns = {cell: seat for seat, own in enumerate(layout.pawns) for cell in own}
        self.move: Action | None = None
        self.points, self.scoring = 0, Scoring()
        if move is not None:
            self.points = points_for(position, move)  # refuses an illegal move
            self.move = parse_move(move, rules.symbols)[0]
            if self.move.kind == "place":
                self.scoring = rules.scoring(layout, self.move, self.points)
                layout = rules.with_tiles_after(layout, self.move)
            elif self.move.kind == "pawn":
                self.pawns[self.move.cells[0]] = self.mover
        self.tiles = [  # each after those under it
            Tile(laid.values, laid.cells, level + 1, owner)
            for laid, level, owner in zip_longest(layout.board, levels(layout.board), layout.owners)
        ]
        self.tops = {cell: tile for tile in self.tiles for cell in tile.cells}
        shown = [self.move] if self.move else [parse_move(entry)[0] for entry in recent]
        self.marked = [cells for action in shown for cells in _outlines(action)]

    def cells(self, margin: int) -> list[Cell]:
        """Every cell to draw, row by row."""
        found = set(self.squares or self.tops)
        for _ in range(0 if self.squares else margin):
            found |= {beside for cell in found for beside in neighbours(cell)}
        return sorted(found | self.scoring.area, key=lambda cell: cell[::-1])


def _outlines(move: Action) -> list[tuple[Cell, ...]]:
    """A move's cells, grouped as they are outlined."""
    return [(cell,) for cell in move.cells] if move.kind == "step" or not move.cells else [move.cells]
