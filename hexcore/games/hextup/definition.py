"""Hextup, whose files and planes say who owns each tile."""

from typing import Any, ClassVar

from hexcore.common import PositionError, list_field
from hexcore.games.hextiles.definition import HextilesRules
from hexcore.games.hextup.rules import Hextup
from hexcore.model import Action, Layout, Marks, Options, top_view


class HextupRules(HextilesRules):
    game, title, goal = "hextup", "Hextup", "Join every value"
    native = Hextup
    option_defaults: ClassVar[Options] = {**HextilesRules.option_defaults, "sequential": False}
    own_fields = ("owners",)
    set_count = 2

    def read_own_fields(self, fields: dict[str, Any], layout: Layout) -> Layout:
        owners = tuple(self.read_seat(owner, "owners") for owner in list_field(fields, "owners"))
        if len(owners) != len(layout.board):
            raise PositionError.at(
                "owners", f"the board has {len(layout.board)} tiles", "list the seat of each"
            )
        return layout._replace(owners=owners)

    def write_own_fields(self, layout: Layout) -> dict[str, Any]:
        return {"owners": list(layout.owners)}

    def first_layout(self, layout: Layout, hands: tuple[int, ...]) -> Layout:
        return layout._replace(owners=(1 - layout.to_move,))

    def with_tiles_after(self, layout: Layout, move: Action) -> Layout:
        if move.kind != "place":
            return layout
        return layout._replace(board=(*layout.board, move), owners=(*layout.owners, layout.to_move))

    def ending(self, layout: Layout, winners: list[int]) -> str:
        if len(winners) > 1:
            return super().ending(layout, winners)
        return f"seat {winners[0]} joined every value{' in order' * self.options['sequential']}"

    def own_marks(self, layout: Layout, seats: list[int]) -> list[Marks]:
        tops = top_view(layout.board).items()
        return [Marks(len(seats), [(seats.index(layout.owners[top.tile]), cell) for cell, top in tops])]
