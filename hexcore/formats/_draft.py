"""A position being set up. Its table must be sound at every step; the rest only when play starts."""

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
    return kept | {"board": [], "hands": hands, "scores": [0] * deal.players, "to_move": seat}


class Draft:
    def __init__(self, rules: Rules, fields: dict[str, Any]) -> None:
        """Raises PositionError if tiles cannot lie so."""
        self._rules, self._fields = rules, fields
        self.layout = layout_of(fields, rules, Ledger(rules))
        self._has_table = bool(self.layout.board or rules.fixed_board)
        if self._has_table:
            self._check_tiles(self.layout)

    def position(self) -> Position | None:
        """What can be drawn of it, with nothing in any hand. None while that is nothing at all."""
        if not self._has_table:
            return None
        rules, laid = self._rules, top_view(self.layout.board)
        pawns = tuple(tuple(cell for cell in own if cell in laid) for own in self.layout.pawns)
        nothing_held = Holdings.listing((0,) * rules.seats, ((),) * rules.set_count)
        return Position(rules, self.layout._replace(pawns=pawns), nothing_held)

    def places_for(self, tile: str) -> list[Action]:
        """Where a tile could lie."""
        values = self._rules.tiles[self._rules.tile_number(parse_values(tile))]
        return sorted(filter(self._fits, set(self._rules.placements(self.layout, values))))

    def problem(self) -> str | None:
        """Why play cannot start from it yet."""
        try:
            loads(json.dumps(self._fields))
        except PositionError as error:
            return str(error)
        return None

    def _fits(self, place: Action) -> bool:
        try:
            self._check_tiles(self.layout._replace(board=(*self.layout.board, place)))
        except PositionError:
            return False
        return True

    def _check_tiles(self, layout: Layout) -> None:
        game_for(self._rules).check_board(self._rules.tiles_alone(layout))
