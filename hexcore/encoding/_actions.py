"""The action numbers that go with the planes.

A move with a cell is `channel * cells + row * columns + column`, on the grid of the planes. The moves
without one come after all of those.
"""

from hexcore.model import Cell, Layout, Position, Rules, parse_move
from hexcore.native import bridge, game_at

_ORIGINS = 16


class Actions:
    def __init__(self, rules: Rules) -> None:
        self._rules, self._channels = rules, rules.channels()
        self._grid = grid = rules.plane_grid
        self._starts = {channel: n * grid.rows * grid.columns for n, channel in enumerate(self._channels)}
        self._blocked = list(map(str, rules.blocked_moves()))
        self._first_blocked = len(self._channels) * grid.rows * grid.columns
        self.count = self._first_blocked + len(self._blocked)
        self._by_origin: dict[tuple[Cell, ...], dict[int, int]] = {}

    def legal(self, position: Position) -> list[int]:
        """In rising order."""
        game, layout = game_at(position), position.layout
        if self._rules.kind_due(layout):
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
        action = parse_move(move)[0]
        if not action.cells:
            return self._first_blocked + self._blocked.index(move)
        channel, cell = self._rules.channel_of(position.layout, action)
        row, column = self._grid.place(cell)
        return self._starts[channel] + row * self._grid.columns + column

    def text(self, number: int, position: Position | None) -> str:
        """The move that a number stands for, legal or not."""
        layout = position.layout if position else Layout((), (), 0)
        if not 0 <= number < self.count:
            raise ValueError(f"there is no action {number}; they run from 0 to {self.count - 1}")
        if number >= self._first_blocked:
            return self._blocked[number - self._first_blocked]
        channel, place = divmod(number, self._grid.rows * self._grid.columns)
        cell = self._cell(*divmod(place, self._grid.columns), layout)
        return self._rules.move_in(layout, self._channels[channel], cell)

    def _numbers_of_codes(self, layout: Layout) -> dict[int, int]:
        """While tiles are laid, a native code's meaning depends only on where the table is centred."""
        origin = layout.board[0].cells[:1] if self._grid.centre else ()
        if origin not in self._by_origin and len(self._by_origin) >= _ORIGINS:
            self._by_origin = {}
        return self._by_origin.setdefault(origin, {})

    def _cell(self, row: int, column: int, layout: Layout) -> Cell:
        """Of all the cells that wrap to this place, the one nearest to the layout."""
        grid = self._grid
        q, r = column - grid.centre, row - grid.centre
        if not grid.centre or not layout.board:
            return q, r
        qs, rs = zip(*[cell for laid in layout.board for cell in laid.cells], strict=True)
        left, top = (min(qs) + max(qs) + 1 - grid.columns) // 2, (min(rs) + max(rs) + 1 - grid.rows) // 2
        return left + (q - left) % grid.columns, top + (r - top) % grid.rows
