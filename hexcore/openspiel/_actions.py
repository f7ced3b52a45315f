"""Moves as OpenSpiel's action numbers.

A move with a cell is `channel * cells + row * columns + column`, on the grid of the planes. The moves
without one come after all of those.
"""

from functools import lru_cache
from itertools import product

from hexcore._grid import grid_for, value_range
from hexcore._notation import Action, Cell, parse_move
from hexcore._position import Layout
from hexcore._rules import Rules

_MOST_PAWNS = 6
_REMEMBERED = 1 << 18


class Actions:
    def __init__(self, rules: Rules) -> None:
        self._grid = grid = grid_for(rules)
        links = range(len(grid.links))
        self._channels: list[tuple[str, tuple[int, ...], int]]  # a kind, its values, and a link or a pawn
        if links:
            faces = product(value_range(rules), repeat=2)
            self._channels = [("place", face, link) for face in faces for link in links]
        else:
            turns = (tile[turn:] + tile[:turn] for tile in rules.tiles for turn in range(3))
            self._channels = [("place", face, 0) for face in dict.fromkeys(turns)]
        if "pawns" in rules.native.extra_fields:
            self._channels += [("pawn", (), 0), *(("take", (), link) for link in links)]
            self._channels += [("step", (), pawn) for pawn in range(_MOST_PAWNS)]
        self._channel_numbers = {channel: number for number, channel in enumerate(self._channels)}
        self._blocked = [Action("draw"), Action("pass")]
        if not links:
            self._blocked += [Action("swap", tile) for tile in rules.tiles]
        self._first_blocked = len(self._channels) * grid.rows * grid.columns
        self.count = self._first_blocked + len(self._blocked)
        self._known: dict[str, int] = {}

    def numbers(self, moves: list[str], layout: Layout) -> list[int]:
        if layout.phase == "step":  # only a step's number depends on the position
            return [self._number(move, layout) for move in moves]
        known = self._known
        try:
            return list(map(known.__getitem__, moves))
        except KeyError:
            if len(known) > _REMEMBERED:
                known = self._known = {}
            known.update({move: self._number(move, layout) for move in moves if move not in known})
            return list(map(known.__getitem__, moves))

    def text(self, number: int, layout: Layout | None) -> str:
        """The move that a number stands for, legal or not."""
        if not 0 <= number < self.count:
            raise ValueError(f"there is no action {number}; they run from 0 to {self.count - 1}")
        if number >= self._first_blocked:
            return str(self._blocked[number - self._first_blocked])
        channel, place = divmod(number, self._grid.rows * self._grid.columns)
        kind, values, detail = self._channels[channel]
        cell = self._cell(*divmod(place, self._grid.columns), layout)
        if kind == "step":
            pawns = sorted(layout.pawns[layout.to_move]) if layout else []
            if detail >= len(pawns):
                return f"step of pawn {detail} to {cell[0]},{cell[1]}"
            return str(Action(kind, (), (pawns[detail], cell)))
        if kind == "pawn" or not self._grid.links:
            return str(Action(kind, values, (cell,)))
        q, r = self._grid.links[detail]
        cells = cell, (cell[0] + q, cell[1] + r)
        order = -1 if values > values[::-1] else 1
        return str(Action(kind, values[::order], cells[::order]))

    def _number(self, move: str, layout: Layout) -> int:
        action = parse_move(move)[0]
        kind, values, cells = action
        if not cells:
            return self._first_blocked + self._blocked.index(action)
        if kind == "step":
            cell, detail = cells[1], sorted(layout.pawns[layout.to_move]).index(cells[0])
        else:
            cell, detail = min(cells), self._grid.link(cells) if len(cells) == 2 else 0
        row, column = self._grid.place(cell)
        channel = self._channel_numbers[kind, values if cell == cells[0] else values[::-1], detail]
        return (channel * self._grid.rows + row) * self._grid.columns + column

    def _cell(self, row: int, column: int, layout: Layout | None) -> Cell:
        """Of all the cells that wrap to this place, the one nearest to the layout."""
        grid = self._grid
        q, r = column - grid.centre, row - grid.centre
        if not grid.centre or not layout:
            return q, r
        qs, rs = zip(*(cell for laid in layout.board for cell in laid.cells), strict=True)
        left, top = (min(qs) + max(qs) + 1 - grid.columns) // 2, (min(rs) + max(rs) + 1 - grid.rows) // 2
        return left + (q - left) % grid.columns, top + (r - top) % grid.rows


@lru_cache(maxsize=16)
def actions_for(rules: Rules) -> Actions:
    return Actions(rules)
