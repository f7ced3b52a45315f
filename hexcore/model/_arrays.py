"""What a game tells the encodings, which turn its positions into arrays and its moves into numbers."""

from collections.abc import Iterable
from typing import NamedTuple

from hexcore.model._notation import Cell


class PlaneGrid(NamedTuple):
    """What planes and their action numbers share. It wraps round."""

    rows: int
    columns: int
    centre: int  # the row and the column of cell 0,0

    def place(self, cell: Cell) -> tuple[int, int]:
        """The row and the column."""
        return (cell[1] + self.centre) % self.rows, (cell[0] + self.centre) % self.columns


class Marks(NamedTuple):
    """A group of planes with an entry a cell."""

    planes: int
    entries: Iterable[tuple[int, Cell]]  # each a plane, and a cell to mark on it


class Columns(NamedTuple):
    """A game's own in the compact encoding, which its `annotate` fills. The first two are for each seat."""

    of_tile: tuple[str, ...] = ()
    of_seat: tuple[str, ...] = ()
    of_position: tuple[str, ...] = ()


Channel = tuple[str, tuple[int, ...], int]  # moves that differ only by a cell: a kind, values, and a detail
