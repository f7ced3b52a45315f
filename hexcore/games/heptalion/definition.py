"""Heptalion, with its board, its discard, and the seats that are out."""

from collections.abc import Iterator
from itertools import combinations_with_replacement
from typing import Any, ClassVar

from hexcore.common import PositionError, list_field
from hexcore.games.heptalion._deal import HeptalionDeal
from hexcore.games.heptalion.board import (
    MAX_PLACEMENTS,
    PUBLISHED_BOARD,
    SYMBOLS,
    placements_on,
    read_board,
    squares_of,
)
from hexcore.games.heptalion.rules import Heptalion
from hexcore.model import Action, Layout, Options, Rules


class HeptalionRules(Rules):
    game, title, goal = "heptalion", "Heptalion", "Cover pairs; last one in"
    native, deal = Heptalion, HeptalionDeal
    seat_range = (2, 4)
    option_defaults: ClassVar[Options] = {"open_hands": True, "board": PUBLISHED_BOARD}
    own_fields = ("out", "discard")
    face, symbols = "symbols", SYMBOLS
    links = ((1, 0), (0, 1))
    yard_name = None
    seats_go_out = True

    def __init__(self, options: tuple[tuple[str, Any], ...], seats: int) -> None:
        super().__init__(options, seats)
        self.fixed_board = self.options["board"]
        self.squares = squares_of(self.fixed_board)
        self.sets_a_tile_aside = len(self.tiles) % seats > 0

    @classmethod
    def read_option(cls, name: str, value: object) -> object:
        return read_board(value) if name == "board" else super().read_option(name, value)

    @classmethod
    def check_options(cls, options: Options) -> None:
        pairs = len(placements_on(options["board"]))
        if pairs > MAX_PLACEMENTS:
            raise ValueError(
                f"the board has {pairs} pairs of neighbouring squares; the most is {MAX_PLACEMENTS}"
            )

    @classmethod
    def tile_set(cls, options: Options) -> tuple[tuple[int, ...], ...]:
        return tuple(combinations_with_replacement(range(len(SYMBOLS)), 2))

    def read_own_fields(self, fields: dict[str, Any], layout: Layout) -> Layout:
        out = [self.read_seat(seat, "out") for seat in list_field(fields, "out")]
        if len(set(out)) < len(out):
            raise PositionError.at("out", "a seat is listed twice", "list it once", "a seat is used twice")
        return layout._replace(out=tuple(sorted(out)))

    def read_set_aside(self, fields: dict[str, Any], unlisted: int, has_counts: bool) -> object:
        if not self.sets_a_tile_aside:
            if fields.get("discard", []) != []:
                raise PositionError.at("discard", f"with {self.seats} seats every tile is dealt", "remove it")
            return None
        if "discard" in fields:
            return fields["discard"]
        if has_counts or not unlisted:
            raise PositionError.at(
                "discard", f"with {self.seats} seats one tile is set aside, face up", "name it"
            )
        return self.names[unlisted.bit_length() - 1]

    def write_own_fields(self, layout: Layout) -> dict[str, Any]:
        discard = {} if layout.discard is None else {"discard": self.names[layout.discard]}
        return {"out": list(layout.out), **discard}

    def placements(self, layout: Layout, values: tuple[int, ...]) -> Iterator[Action]:
        return (place for place in placements_on(self.fixed_board) if place.values == values)

    def first_layout(self, layout: Layout, hands: tuple[int, ...]) -> Layout:
        spare = self.whole_set - sum(hands)
        return layout._replace(discard=spare.bit_length() - 1) if spare else layout

    def ending(self, layout: Layout, winners: list[int]) -> str:
        return f"seat {winners[0]} outlasted every other"

    def own_numbers(self, layout: Layout, seats: list[int]) -> list[int]:
        return [seat in layout.out for seat in seats]
