"""Hextup, whose files and planes say who owns each tile."""

from collections.abc import Mapping
from typing import Any, ClassVar

from hexcore.common import PositionError, list_field
from hexcore.games.hextiles.definition import HextilesRules
from hexcore.games.hextup.rules import Hextup
from hexcore.model import Action, Enter, Guide, Layout, Marks, Note, Options, Yard, top_view


class HextupRules(HextilesRules):
    game, title, goal = "hextup", "Hextup", "Join every value"
    native = Hextup
    option_defaults: ClassVar[Options] = {**HextilesRules.option_defaults, "sequential": False}
    option_help: ClassVar[Mapping[str, str]] = {
        **HextilesRules.option_help,
        "sequential": "To win, the numbers must lie along a path in order, which is much harder.",
    }
    own_fields = ("owners",)
    yard_field = spare_field = "boneyards"
    set_count = 2

    def read_own_fields(self, fields: dict[str, Any], layout: Layout) -> Layout:
        owners = tuple(self.read_seat(owner, "owners") for owner in list_field(fields, "owners"))
        if len(owners) != len(layout.board):
            raise PositionError.at(
                "owners", f"the board has {len(layout.board)} tiles", "list the seat of each"
            )
        return layout._replace(owners=owners)

    def read_yards(self, fields: dict[str, Any], enter: Enter) -> list[Yard]:
        typed = list_field(fields, "boneyards") or [None] * self.seats
        if len(typed) != self.seats:
            cure = "list both, with null for an unknown one"
            raise PositionError.at("boneyards", "there is one a seat", cure)
        return [None if own is None else enter(own, n, ("boneyards", n)) for n, own in enumerate(typed)]

    def write_yards(self, yards: list[list[str] | None]) -> dict[str, Any]:
        return {} if yards == [None, None] else {"boneyards": yards}

    def write_own_fields(self, layout: Layout) -> dict[str, Any]:
        return {"owners": list(layout.owners)}

    def first_layout(self, layout: Layout, hands: tuple[int, ...]) -> Layout:
        return layout._replace(owners=(1 - layout.to_move,))

    def with_tiles_after(self, layout: Layout, move: Action) -> Layout:
        if move.kind != "place":
            return layout
        return layout._replace(board=(*layout.board, move), owners=(*layout.owners, layout.to_move))

    def guide(self) -> Guide:
        from hexcore.games.hextup.lessons import HextupGuide

        return HextupGuide(self)

    def ending(self, layout: Layout, winners: list[int]) -> str:
        if len(winners) > 1:
            return super().ending(layout, winners)
        return f"seat {winners[0]} joined every value{' in order' * self.options['sequential']}"

    def colour_of(self, seat: int) -> int | None:
        return seat

    def notes(self, layout: Layout, to_draw: int) -> list[Note]:
        return []

    def seat_notes(self, layout: Layout, seat: int, held: int, to_draw: int) -> list[Note]:
        words = f"{to_draw} to draw"
        return [*super().seat_notes(layout, seat, held, to_draw), Note(words, words)]

    def marks(self, layout: Layout, seats: list[int]) -> list[Marks]:
        owned = [(seats.index(layout.owners[top.tile]), cell) for cell, top in top_view(layout.board).items()]
        return [*super().marks(layout, seats), Marks(len(seats), owned)]
