"""Heptalion, with its board, its discard, and the seats that are out."""

import random
from collections.abc import Iterator, Mapping
from functools import cached_property
from itertools import combinations_with_replacement
from typing import Any, ClassVar

from hexcore.common import PositionError, list_field
from hexcore.games.heptalion._deal import HeptalionDeal
from hexcore.games.heptalion.board import (
    MAX_PLACEMENTS,
    PUBLISHED_BOARD,
    SYMBOLS,
    placements_on,
    random_board,
    read_board,
    squares_of,
)
from hexcore.games.heptalion.rules import Heptalion
from hexcore.model import Action, Cell, Columns, Enter, Guide, Layout, Note, Options, PlaneGrid, Rules, Yard

_SMALLEST_PLANE = 8  # a side, since a plane must also have room for a flag a tile


class HeptalionRules(Rules):
    game, title, goal = "heptalion", "Heptalion", "Cover pairs; last one in"
    native, deal = Heptalion, HeptalionDeal
    seat_range = (2, 4)
    may_tie = False
    option_defaults: ClassVar[Options] = {"open_hands": True, "board": PUBLISHED_BOARD}
    option_help: ClassVar[Mapping[str, str]] = {
        **Rules.option_help,
        "board": "A board of your own: rows of the digits 0 to 6, with a dot for each gap.",
    }
    varied = ("board",)
    own_fields = ("out", "discard")
    face, symbols, value_names = "symbols", SYMBOLS, SYMBOLS
    links = ((1, 0), (0, 1))
    own_columns = Columns(of_seat=("out",))
    spare_field = "hands"
    pass_words = "Go out", "went out"

    def __init__(self, options: tuple[tuple[str, Any], ...], seats: int) -> None:
        super().__init__(options, seats)
        self.squares = squares_of(self.options["board"])
        self.sets_a_tile_aside = len(self.tiles) % seats > 0

    @classmethod
    def read_option(cls, name: str, value: object) -> object:
        return read_board(value) if name == "board" else super().read_option(name, value)

    @classmethod
    def check_options(cls, options: Options, seats: int) -> None:
        pairs = len(placements_on(options["board"]))
        if pairs > MAX_PLACEMENTS:
            raise ValueError(
                f"the board has {pairs} pairs of neighbouring squares; the most is {MAX_PLACEMENTS}"
            )

    @classmethod
    def tile_set(cls, options: Options) -> tuple[tuple[int, ...], ...]:
        return tuple(combinations_with_replacement(range(len(SYMBOLS)), 2))

    def variation(self, rng: random.Random) -> Rules:
        seats = rng.randint(*self.seat_range)
        if seats > 2 and rng.random() < 0.7:
            return self.changed(seats, board=PUBLISHED_BOARD, open_hands=rng.random() < 0.6)
        return self.changed(seats, board=random_board(rng), open_hands=True)

    @property
    def is_like_published(self) -> bool:
        return bool(self.options["board"] == PUBLISHED_BOARD)

    def read_own_fields(self, fields: dict[str, Any], layout: Layout) -> Layout:
        out = [self.read_seat(seat, "out") for seat in list_field(fields, "out")]
        if len(set(out)) < len(out):
            raise PositionError.at("out", "a seat is listed twice", "list it once", "a seat is used twice")
        return layout._replace(out=tuple(sorted(out)))

    def read_yards(self, fields: dict[str, Any], enter: Enter) -> list[Yard]:
        if any(super().read_yards(fields, enter)):
            raise PositionError.at("boneyard", f"{self.title} has none", "remove it")
        return [()]

    def read_set_aside(
        self, fields: dict[str, Any], layout: Layout, enter: Enter, unlisted: int, has_counts: bool
    ) -> Layout:
        if not self.sets_a_tile_aside:
            if fields.get("discard", []) != []:
                raise PositionError.at("discard", f"with {self.seats} seats every tile is dealt", "remove it")
            return layout
        if "discard" not in fields and (has_counts or not unlisted):
            fault = f"with {self.seats} seats one tile is set aside, face up"
            raise PositionError.at("discard", fault, "name it")
        typed = fields.get("discard", self.names[unlisted.bit_length() - 1])
        return layout._replace(discard=enter([typed], 0, "discard")[0])

    def write_yards(self, yards: list[list[str] | None]) -> dict[str, Any]:
        return {}

    def write_own_fields(self, layout: Layout) -> dict[str, Any]:
        discard = {} if layout.discard is None else {"discard": self.names[layout.discard]}
        return {"out": list(layout.out), **discard}

    def fields_to_set(self) -> tuple[str, ...]:
        return self.own_fields if self.sets_a_tile_aside else ("out",)

    def placements(self, layout: Layout, values: tuple[int, ...]) -> Iterator[Action]:
        return (place for place in placements_on(self.options["board"]) if place.values == values)

    def first_layout(self, layout: Layout, hands: tuple[int, ...]) -> Layout:
        spare = self.whole_set - sum(hands)
        return layout._replace(discard=spare.bit_length() - 1) if spare else layout

    def may_be_to_move(self, can_place: bool) -> bool:
        return can_place

    def guide(self) -> Guide:
        from hexcore.games.heptalion.lessons import HeptalionGuide

        return HeptalionGuide(self)

    def ending(self, layout: Layout, winners: list[int]) -> str:
        return f"seat {winners[0]} outlasted every other"

    def notes(self, layout: Layout, to_draw: int) -> list[Note]:
        if layout.discard is None:
            return []
        symbols = self.tile_words(self.tiles[layout.discard])
        return [Note(f"Discard: {self.names[layout.discard]}", f"Set aside: {symbols}")]

    def seat_notes(self, layout: Layout, seat: int, held: int, to_draw: int) -> list[Note]:
        return super().seat_notes(layout, seat, held, to_draw) + [Note("out", "out")] * (seat in layout.out)

    def fills_own_columns(self, layout: Layout) -> bool:
        return bool(layout.out)

    def listed_placements(self) -> list[tuple[Cell, ...]]:
        """In reading order."""
        squares = sorted(self.squares, key=lambda square: square[::-1])
        pairs = [((x, y), (x + across, y + down)) for x, y in squares for across, down in self.links]
        return [pair for pair in pairs if pair[1] in self.squares]

    @cached_property
    def plane_grid(self) -> PlaneGrid:
        rows = self.options["board"]
        return PlaneGrid(max(len(rows), _SMALLEST_PLANE), max(len(rows[0]), _SMALLEST_PLANE), 0)

    def own_numbers(self, layout: Layout, seats: list[int]) -> list[int]:
        return [seat in layout.out for seat in seats]
