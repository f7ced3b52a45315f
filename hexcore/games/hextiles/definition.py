"""The options and tiles that the Hextiles games share."""

import random
from collections.abc import Iterator, Mapping
from itertools import combinations_with_replacement
from typing import ClassVar

from hexcore.games.hextiles._deal import OPENING_CELLS, HextilesDeal
from hexcore.model import Action, Layout, Options, Rules, cells_beside, neighbours
from hexcore.native.game import Game


class HextilesRules(Rules):
    deal = HextilesDeal
    option_defaults: ClassVar[Options] = {"open_hands": False, "pool_size": 7, "min_pips": 0, "max_pips": 6}
    option_help: ClassVar[Mapping[str, str]] = {
        **Rules.option_help,
        "pool_size": "How many tiles each player starts with.",
        "min_pips": "The fewest pips on half a tile.",
        "max_pips": "The most pips on half a tile: fewer make a shorter game.",
    }
    varied: ClassVar[tuple[str, ...]] = ("pool_size", "min_pips", "max_pips")
    links = ((1, 0), (0, 1), (1, -1))
    hand_count = "for the pips left in the other hand"

    @classmethod
    def tile_set(cls, options: Options) -> tuple[tuple[int, ...], ...]:
        return tuple(combinations_with_replacement(range(options["min_pips"], options["max_pips"] + 1), 2))

    @classmethod
    def check_options(cls, options: Options, seats: int) -> None:
        if not 0 <= options["min_pips"] < options["max_pips"] <= 9:
            raise ValueError("min_pips must be below max_pips, and both from 0 to 9")
        tiles, most = len(cls.tile_set(options)), Game.most_tiles
        if tiles * cls.set_count > most:
            raise ValueError(f"two sets of {tiles} are over {most} tiles: narrow min_pips or max_pips")
        largest = cls._largest_pool(options, seats)
        if not largest:
            raise ValueError(
                f"a set of {tiles} tiles is too few for {seats} seats: widen min_pips or max_pips"
            )
        if not 1 <= options["pool_size"] <= largest:
            table = f" and {seats} seats" * (seats > 2)
            raise ValueError(f"pool_size must be from 1 to {largest} with a set of {tiles} tiles{table}")

    @classmethod
    def _largest_pool(cls, options: Options, seats: int) -> int:
        return (len(cls.tile_set(options)) - 1) * cls.set_count // seats

    def variation(self, rng: random.Random) -> Rules:
        return self.changed(None, **self._varied_sizes(rng, self.seats))

    def _varied_sizes(self, rng: random.Random, seats: int) -> Options:
        """The set and the pool, which is 0 if the set is too small for the seats."""
        pips = {"min_pips": 0, "max_pips": 6}
        if rng.random() < 0.55:
            low = pips["min_pips"] = rng.choice([0, 0, 0, 1, rng.randrange(9)])
            highest = min(9, low + 6) if self.set_count > 1 else 9
            pips["max_pips"] = max(rng.randint(low + 1, highest) for _ in range(2))
        largest = self._largest_pool(pips, seats)
        pool_size = rng.choice([7, rng.randint(3, 7), rng.randint(3, 10), rng.randint(1, largest or 1)])
        return pips | {"pool_size": min(pool_size, largest)}

    @property
    def is_like_published(self) -> bool:
        return len(self.values) == 7 and self.values[0] <= 1 and 5 <= self.options["pool_size"] <= 9

    def largest(self) -> Rules:
        return self.changed(min_pips=0, max_pips=9 if self.set_count == 1 else 6, pool_size=7)

    @property
    def longest_game(self) -> int:
        """A tile brings at most a draw, a placement, and a pass by each other seat."""
        return (self.seats + 1) * len(self.tiles) * self.set_count

    def placements(self, layout: Layout, values: tuple[int, ...]) -> Iterator[Action]:
        if not layout.board:
            yield Action("place", values, OPENING_CELLS)
        for cell in cells_beside(layout.board):
            for other in neighbours(cell):
                for cells in ((cell, other), (other, cell)):
                    if values[0] != values[1] or cells[0] < cells[1]:
                        yield Action("place", values, cells)
