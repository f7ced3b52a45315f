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
    Guide,
    Layout,
    Marks,
    Note,
    Options,
    Rules,
    Scoring,
    cells_beside,
    contacts,
)

_COLOURS = ("blue", "orange", "green", "pink", "yellow", "sky", "red")  # by value, as pictures paint them
_HIGHEST_COST = 100


class HexominoRules(Rules):
    game, title, goal = "hexomino", "Hexomino", "Complete the circles"
    native, deal = Hexomino, HexominoDeal
    seat_range = (2, 4)
    option_defaults: ClassVar[Options] = {
        "open_hands": False,
        "side": "numbers",
        "min_pips": 0,
        "hand_size": 5,
        "blocked_cost": 10,
    }
    option_help: ClassVar[Mapping[str, str]] = {
        **Rules.option_help,
        "side": "Which side of the tiles is up: numbers to add, or colours for a simpler game.",
        "min_pips": "The lowest number on the tiles, 0 or 1.",
        "hand_size": "How many tiles each player holds.",
        "blocked_cost": "The points that you lose when no tile of yours fits, from 0 to 100.",
    }
    option_choices: ClassVar[Mapping[str, tuple[str, ...]]] = {"side": ("numbers", "colours")}
    house_rules = ("hand_size", "blocked_cost")
    varied = ("min_pips",)
    yard_name = "bag"
    cells_a_tile = 1
    has_points = True
    hand_count = "for the values left in hand"

    def __init__(self, options: tuple[tuple[str, Any], ...], seats: int) -> None:
        super().__init__(options, seats)
        self.face = self.options["side"]
        self.counts_hands = self.face == "numbers"
        if self.face == "colours":
            self.value_names = _COLOURS

    @classmethod
    def read_option(cls, name: str, value: object) -> object:
        if name != "side":
            return super().read_option(name, value)
        side = name_key(str(value)).replace("color", "colour").removesuffix("s") + "s"
        if side not in cls.option_choices["side"]:
            raise ValueError(f"{quoted(value)} is not a side; write numbers or colours")
        return side

    @classmethod
    def check_options(cls, options: Options, seats: int) -> None:
        if options["min_pips"] not in (0, 1):
            raise ValueError("min_pips must be 0 or 1 in Hexomino")
        largest = len(cls.tile_set(options)) // seats
        if not 1 <= options["hand_size"] <= largest:
            raise ValueError(f"hand_size must be from 1 to {largest} with {seats} seats")
        if not 0 <= options["blocked_cost"] <= _HIGHEST_COST:
            raise ValueError(f"blocked_cost must be from 0 to {_HIGHEST_COST}")

    @classmethod
    def tile_set(cls, options: Options) -> tuple[tuple[int, ...], ...]:
        return tuple(combinations_with_replacement(range(options["min_pips"], options["min_pips"] + 6), 3))

    def variation(self, rng: random.Random) -> Rules:
        seats = rng.randint(self.seat_range[0], self.largest().seats)
        return self.changed(seats, min_pips=int(rng.random() < 0.2))

    @property
    def is_like_published(self) -> bool:
        return bool(4 <= self.options["hand_size"] <= 6 and 5 <= self.options["blocked_cost"] <= 15)

    def largest(self) -> Rules:
        return self.changed(min(self.seat_range[1], len(self.tiles) // self.options["hand_size"]))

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

    def guide(self) -> Guide:
        from hexcore.games.hexomino.lessons import HexominoGuide

        return HexominoGuide(self)

    def legend(self) -> str:
        if self.face == "numbers":
            return ""
        return "Colours: " + ", ".join(f"{value} {self.value_names[value]}" for value in self.values)

    def notes(self, layout: Layout, to_draw: int) -> list[Note]:
        legend = self.legend()
        return super().notes(layout, to_draw) + [Note(legend, legend)] * bool(legend)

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
