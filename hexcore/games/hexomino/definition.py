"""Hexomino, with its two sides, and the sides that a placement touches."""

import random
from collections.abc import Iterator, Mapping
from itertools import combinations_with_replacement
from typing import Any, ClassVar

from hexcore.common import counted, name_key, quoted
from hexcore.games.hexomino._deal import HexominoDeal
from hexcore.games.hexomino._tiles import points_of
from hexcore.games.hexomino.rules import Hexomino
from hexcore.model import (
    Action,
    Cell,
    Channel,
    Layout,
    Marks,
    Options,
    Rules,
    Scoring,
    cells_beside,
    contacts,
)


class HexominoRules(Rules):
    game, title, goal = "hexomino", "Hexomino", "Complete the circles"
    native, deal = Hexomino, HexominoDeal
    seat_range = (2, 4)
    option_defaults: ClassVar[Options] = {"open_hands": False, "side": "numbers", "min_pips": 0}
    option_choices: ClassVar[Mapping[str, tuple[str, ...]]] = {"side": ("numbers", "colours")}
    varied = ("min_pips",)
    yard_name = "bag"
    cells_a_tile = 1
    has_points = True
    hand_count = "for the values left in hand"

    def __init__(self, options: tuple[tuple[str, Any], ...], seats: int) -> None:
        super().__init__(options, seats)
        self.face = self.options["side"]
        self.counts_hands = self.face == "numbers"

    @classmethod
    def read_option(cls, name: str, value: object) -> object:
        if name != "side":
            return super().read_option(name, value)
        side = name_key(str(value)).replace("color", "colour").removesuffix("s") + "s"
        if side not in cls.option_choices["side"]:
            raise ValueError(f"{quoted(value)} is not a side; write numbers or colours")
        return side

    @classmethod
    def check_options(cls, options: Options) -> None:
        if options["min_pips"] not in (0, 1):
            raise ValueError("min_pips must be 0 or 1 in Hexomino")

    @classmethod
    def tile_set(cls, options: Options) -> tuple[tuple[int, ...], ...]:
        return tuple(combinations_with_replacement(range(options["min_pips"], options["min_pips"] + 6), 3))

    def variation(self, rng: random.Random) -> Rules:
        return self.changed(rng.randint(*self.seat_range), min_pips=int(rng.random() < 0.2))

    def placements(self, layout: Layout, values: tuple[int, ...]) -> Iterator[Action]:
        if not layout.board:
            yield Action("place", values, ((0, 0),))
        for cell in cells_beside(layout.board):
            yield from (Action("place", values[n:] + values[:n], (cell,)) for n in range(3))

    @property
    def longest_game(self) -> int:
        """Nominal: only luck ends a run of swaps."""
        return 10_000

    def blocked_moves(self) -> list[Action]:
        return super().blocked_moves() + [Action("swap", tile) for tile in self.tiles]

    def opening_points(self, values: tuple[int, ...]) -> int:
        return points_of(values, 0, self.face)

    def ending(self, layout: Layout, winners: list[int]) -> str:
        return "no tile fits, in any hand or in the bag"

    def scoring(self, layout: Layout, placement: Action, points: int) -> Scoring:
        sides = tuple(contacts(layout, placement))
        touched = counted(len(sides), "side")
        triple = " and a triple" if len(set(placement.values)) == 1 else ""
        if self.face == "colours":
            return Scoring(touched + triple if points else f"only {touched}", sides=sides)
        words = "+".join(map(str, placement.values))
        if bonus := points - sum(placement.values):
            words += f", and {bonus} for " + (touched + triple if len(sides) > 2 else "a triple")
        return Scoring(words, sides=sides)

    def channels(self) -> list[Channel]:
        turns = (tile[turn:] + tile[:turn] for tile in self.tiles for turn in range(3))
        return [("place", face, 0) for face in dict.fromkeys(turns)]

    def channel_of(self, layout: Layout, move: Action) -> tuple[Channel, Cell]:
        return ("place", move.values, 0), move.cells[0]

    def move_in(self, layout: Layout, channel: Channel, cell: Cell) -> str:
        return str(Action("place", channel[1], (cell,)))

    def marks(self, layout: Layout, seats: list[int]) -> list[Marks]:
        corners = [
            (corner * len(self.values) + self.values.index(value), laid.cells[0])
            for laid in layout.board
            for corner, value in enumerate(laid.values)
        ]
        return [Marks(3 * len(self.values), corners)]
