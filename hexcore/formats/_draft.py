"""A position being set up. It need not be valid until play starts."""

import json
from typing import Any

from hexcore.common import PositionError
from hexcore.formats._ledger import Ledger
from hexcore.formats._reader import layout_of, loads
from hexcore.formats._writer import fields_of
from hexcore.model import Action, Holdings, Layout, Position, Rules, parse_values, top_view
from hexcore.native import game_for
from hexcore.state import State


def blank_fields(deal: State, seat: int) -> dict[str, Any]:
    """The fields of a game at a real table, before the user has named a tile."""
    counts = deal.position.holdings.counts
    hands: list[object] = [[] if other == seat else count for other, count in enumerate(counts)]
    kept = {name: fields_of(deal)[name] for name in ("game", "options")}
    to_move = seat if deal.position.layout.board else deal.to_move  # only an opening tile leaves that open
    return kept | {"board": [], "hands": hands, "scores": [0] * deal.players, "to_move": to_move}


class Draft:
    def __init__(self, rules: Rules, fields: dict[str, Any], lenient: bool = False) -> None:
        """Raises PositionError if the tiles cannot lie so; if `lenient`, only if one could not even alone."""
        self._rules, self._fields = rules, fields
        self.layout = layout_of(fields, rules, Ledger(rules))
        self._has_table = bool([*top_view(self.layout.board), *rules.squares])  # any cell to draw
        self._is_sound = not self._has_table or self._could_lie(self.layout.board)
        if not (self._is_sound or lenient):
            self._check_tiles(self.layout)
        for laid in () if self._is_sound else self.layout.board:
            self._check_tiles(self.layout._replace(board=(laid,)))

    def position(self) -> Position | None:
        """What can be drawn of it, with nothing in any hand. None while that is nothing at all."""
        if not self._has_table:
            return None
        rules, laid = self._rules, top_view(self.layout.board)
        pawns = tuple(tuple(cell for cell in own if cell in laid) for own in self.layout.pawns)
        nothing_held = Holdings.listing((0,) * rules.seats, ((),) * rules.set_count)
        return Position(rules, self.layout._replace(pawns=pawns), nothing_held)

    def places_for(self, tile: str) -> list[Action]:
        """Where a tile could lie. On a table that is not sound yet, that is anywhere free."""
        values = self._rules.tiles[self._rules.tile_number(parse_values(tile))]
        board, taken = self.layout.board, top_view(self.layout.board)
        return sorted(
            place
            for place in set(self._rules.placements(self.layout, values))
            if (not self._is_sound and taken.keys().isdisjoint(place.cells))
            or self._could_lie((*board, place))
        )

    def opening_scores(self) -> list[int] | None:
        """While one tile at most is laid, the scores follow from it. The seat before the mover laid it."""
        board, seats = self.layout.board, self._rules.seats
        points = sum(self._rules.opening_points(laid.values) for laid in board)
        return (
            [points * ((seat + 1) % seats == self.layout.to_move) for seat in range(seats)]
            if len(board) < 2
            else None
        )

    def problem(self) -> PositionError | None:
        """Why play cannot start from it yet."""
        try:
            loads(json.dumps(self._fields))
        except PositionError as error:
            return error
        return None

    def _could_lie(self, board: tuple[Action, ...]) -> bool:
        try:
            self._check_tiles(self.layout._replace(board=board))
        except PositionError:
            return False
        return True

    def _check_tiles(self, layout: Layout) -> None:
        game_for(self._rules).check_board(self._rules.tiles_alone(layout))
