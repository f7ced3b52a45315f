"""The action numbers that go with the planes.

A move with a cell is `channel * cells + row * columns + column`, on the grid of the planes. The moves
without one come after all of those.
"""

from functools import lru_cache
from itertools import product

from hexcore.encoding._grid import grid_for
from hexcore.model import (
    BLOCKED_KINDS,
    Action,
    Cell,
    Layout,
    Position,
    Rules,
    cell_text,
    parse_cell,
    tile_text,
)
from hexcore.native import bridge, game_at

_REMEMBERED = 1 << 15
_ORIGINS = 16


class Actions:
    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._grid = grid = grid_for(rules)
        links = range(len(rules.links))
        self._channels: list[tuple[str, tuple[int, ...], int]]  # a kind, its values, and a link or a pawn
        if links:
            faces = product(rules.values, repeat=2)
            self._channels = [("place", face, link) for face in faces for link in links]
        else:
            turns = (tile[turn:] + tile[:turn] for tile in rules.tiles for turn in range(3))
            self._channels = [("place", face, 0) for face in dict.fromkeys(turns)]
        if rules.pawns_a_seat:
            self._channels += [("pawn", (), 0), *(("take", (), link) for link in links)]
            self._channels += [("step", (), pawn) for pawn in range(rules.pawns_a_seat)]
        self._starts = {
            (tile_text(values) or kind, detail): number * grid.rows * grid.columns
            for number, (kind, values, detail) in enumerate(self._channels)
        }
        self._blocked = ["draw", "pass"] + [f"swap@{name}" for name in rules.names if rules.has_swaps]
        self._first_blocked = len(self._channels) * grid.rows * grid.columns
        self.count = self._first_blocked + len(self._blocked)
        self._site = lru_cache(_REMEMBERED)(self._find_site)
        self._by_origin: dict[tuple[Cell, ...], dict[int, int]] = {}

    def legal(self, position: Position) -> list[int]:
        """In rising order."""
        game, layout = game_at(position), position.layout
        if layout.phase != "tiles":
            return sorted([self.number(move, position) for move in bridge.legal_texts(game)])
        codes, known = bridge.legal_codes(game), self._numbers_of_codes(layout)
        try:
            return sorted(map(known.__getitem__, codes))
        except KeyError:
            for code in codes:
                if code not in known:
                    known[code] = self.number(bridge.text_of(game, code), position)
            return sorted(map(known.__getitem__, codes))

    def number(self, move: str, position: Position) -> int:
        """The number of a move as the game writes it."""
        layout = position.layout
        head, _, cells = move.partition("@")
        if head in BLOCKED_KINDS:
            return self._first_blocked + self._blocked.index(move)
        if head == "step":
            start, end = cells.split(":")
            pawn = sorted(layout.pawns[layout.to_move]).index(parse_cell(start))
            return self._starts[head, pawn] + self._site(end)[0]
        place, link, turned = self._site(cells)
        return self._starts[head[::-1] if turned else head, link] + place

    def text(self, number: int, position: Position | None) -> str:
        """The move that a number stands for, legal or not."""
        layout = position.layout if position else None
        if not 0 <= number < self.count:
            raise ValueError(f"there is no action {number}; they run from 0 to {self.count - 1}")
        if number >= self._first_blocked:
            return self._blocked[number - self._first_blocked]
        channel, place = divmod(number, self._grid.rows * self._grid.columns)
        kind, values, detail = self._channels[channel]
        cell = self._cell(*divmod(place, self._grid.columns), layout)
        if kind == "step":
            pawns = sorted(layout.pawns[layout.to_move]) if layout else []
            if detail >= len(pawns):
                return f"step of pawn {detail} to {cell_text(cell)}"
            return str(Action(kind, (), (pawns[detail], cell)))
        if kind == "pawn" or not self._rules.links:
            return str(Action(kind, values, (cell,)))
        q, r = self._rules.links[detail]
        cells = cell, (cell[0] + q, cell[1] + r)
        order = -1 if values > values[::-1] else 1
        return str(Action(kind, values[::order], cells[::order]))

    def _numbers_of_codes(self, layout: Layout) -> dict[int, int]:
        """While tiles are laid, a native code's meaning depends only on where the table is centred."""
        origin = layout.board[0].cells[:1] if self._grid.centre else ()
        if origin not in self._by_origin and len(self._by_origin) >= _ORIGINS:
            self._by_origin = {}
        return self._by_origin.setdefault(origin, {})

    def _find_site(self, text: str) -> tuple[int, int, bool]:
        """The place of the lesser cell, the link to the other, and whether the other is written first."""
        cells = tuple(map(parse_cell, text.split(":")))
        row, column = self._grid.place(min(cells))
        link = self._rules.link(cells) if len(cells) == 2 else 0
        return row * self._grid.columns + column, link, cells[0] != min(cells)

    def _cell(self, row: int, column: int, layout: Layout | None) -> Cell:
        """Of all the cells that wrap to this place, the one nearest to the layout."""
        grid = self._grid
        q, r = column - grid.centre, row - grid.centre
        if not grid.centre or not layout or not layout.board:
            return q, r
        qs, rs = zip(*[cell for laid in layout.board for cell in laid.cells], strict=True)
        left, top = (min(qs) + max(qs) + 1 - grid.columns) // 2, (min(rs) + max(rs) + 1 - grid.rows) // 2
        return left + (q - left) % grid.columns, top + (r - top) % grid.rows
