"""The fixed grid that planes and OpenSpiel's action numbers share.

The table has no edge, so the grid wraps round. It is two cells wider than all the tiles in a line, and so
no two cells of a layout, or of the moves beside it, ever share a place.
"""

from functools import lru_cache
from typing import NamedTuple

from hexcore._notation import Cell
from hexcore._rules import Rules

_SMALLEST = 8  # a plane must also have room for a flag a tile


class Grid(NamedTuple):
    rows: int
    columns: int
    centre: int  # the row and the column of cell 0,0
    links: tuple[Cell, ...]  # from the lesser cell of a two-cell tile to the other

    def place(self, cell: Cell) -> tuple[int, int]:
        """The row and the column."""
        return (cell[1] + self.centre) % self.rows, (cell[0] + self.centre) % self.columns

    def link(self, cells: tuple[Cell, ...]) -> int:
        """Which way a two-cell tile lies."""
        (q, r), (other_q, other_r) = sorted(cells)
        return self.links.index((other_q - q, other_r - r))


@lru_cache(maxsize=256)
def grid_for(rules: Rules) -> Grid:
    if board := rules.options.get("board"):
        return Grid(max(len(board), _SMALLEST), max(len(board[0]), _SMALLEST), 0, ((1, 0), (0, 1)))
    two_cells = len(rules.tiles[0]) == 2
    side = len(rules.tiles) * rules.set_count * (1 + two_cells) + 2
    return Grid(side, side, side // 2, ((1, 0), (0, 1), (1, -1)) if two_cells else ())


def value_range(rules: Rules) -> range:
    return range(rules.tiles[0][0], rules.tiles[-1][0] + 1)
