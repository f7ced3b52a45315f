"""The options and tiles that the Hextiles games share."""

from collections.abc import Iterator
from itertools import combinations_with_replacement
from typing import ClassVar

from hexcore.games.hextiles._deal import OPENING_CELLS, HextilesDeal
from hexcore.model import Action, Layout, Options, Rules, cells_beside, neighbours
from hexcore.native.game import Game


class HextilesRules(Rules):
    deal = HextilesDeal
    option_defaults: ClassVar[Options] = {"open_hands": False, "pool_size": 7, "min_pips": 0, "max_pips": 6}
    links = ((1, 0), (0, 1), (1, -1))
    hand_count = "for the pips left in the other hand"

    @classmethod
    def tile_set(cls, options: Options) -> tuple[tuple[int, ...], ...]:
        return tuple(combinations_with_replacement(range(options["min_pips"], options["max_pips"] + 1), 2))

    @classmethod
    def check_options(cls, options: Options) -> None:
        if not 0 <= options["min_pips"] < options["max_pips"] <= 9:
            raise ValueError("min_pips must be below max_pips, and both from 0 to 9")
        tiles, most = len(cls.tile_set(options)), Game.most_tiles
        if tiles * cls.set_count > most:
            raise ValueError(f"two sets of {tiles} are over {most} tiles: narrow min_pips or max_pips")
        largest = (tiles - 1) * cls.set_count // 2
        if not 1 <= options["pool_size"] <= largest:
            raise ValueError(f"pool_size must be from 1 to {largest} with a set of {tiles} tiles")

    def placements(self, layout: Layout, values: tuple[int, ...]) -> Iterator[Action]:
        if not layout.board:
            yield Action("place", values, OPENING_CELLS)
        for cell in cells_beside(layout.board):
            for other in neighbours(cell):
                for cells in ((cell, other), (other, cell)):
                    if values[0] != values[1] or cells[0] < cells[1]:
                        yield Action("place", values, cells)
