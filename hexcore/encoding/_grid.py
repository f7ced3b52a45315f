"""The fixed grid that planes and OpenSpiel's action numbers share.

The table has no edge, so the grid wraps round. It is two cells wider than all the tiles in a line, and so
no two cells of a layout, or of the moves beside it, ever share a place.
"""

from functools import lru_cache
from typing import NamedTuple

from hexcore.model import Cell, Rules

_SMALLEST = 8  # a plane must also have room for a flag a tile


class Grid(NamedTuple):
    rows: int
    columns: int
    centre: int  # the row and the column of cell 0,0

    def place(self, cell: Cell) -> tuple[int, int]:
        """The row and the column."""
        return (cell[1] + self.centre) % self.rows, (cell[0] + self.centre) % self.columns


@lru_cache(maxsize=256)
def grid_for(rules: Rules) -> Grid:
    if board := rules.fixed_board:
        return Grid(max(len(board), _SMALLEST), max(len(board[0]), _SMALLEST), 0)
    side = len(rules.tiles) * rules.set_count * (2 if rules.links else 1) + 2
    return Grid(side, side, side // 2)
