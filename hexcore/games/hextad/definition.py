"""Hextad, and the sums that a placement scores."""

import random
from collections.abc import Iterator, Mapping
from typing import ClassVar

from hexcore.games.hextad.rules import Hextad
from hexcore.games.hextiles.definition import HextilesRules
from hexcore.model import Action, Cell, Corner, Guide, Layout, Options, Rules, Scoring, neighbours, pips_after


class HextadRules(HextilesRules):
    game, title, goal = "hextad", "Hextad", "Form sums at corners"
    native = Hextad
    option_defaults: ClassVar[Options] = {**HextilesRules.option_defaults, "strict": True}
    option_help: ClassVar[Mapping[str, str]] = {
        **HextilesRules.option_help,
        "strict": "Every corner that a tile makes must be a sum.",
    }
    option_hints: ClassVar[Mapping[str, str]] = {"lenient": "for lenient play, write strict=false"}
    varied = (*HextilesRules.varied, "strict")
    has_points = counts_hands = True

    def variation(self, rng: random.Random) -> Rules:
        if rng.random() < 0.25:  # as published
            return self.changed(min_pips=0, max_pips=6, pool_size=7, strict=False)
        return super().variation(rng).changed(strict=rng.random() < 0.8)

    def guide(self) -> Guide:
        from hexcore.games.hextad.lessons import HextadGuide

        return HextadGuide(self)

    def scoring(self, layout: Layout, placement: Action, points: int) -> Scoring:
        pips, corners, sums = pips_after(layout, placement), [], []
        for cells in sorted({cells for new in placement.cells for cells in _corners_of(new)}):
            if all(cell in pips for cell in cells):
                low, middle, high = sorted(pips[cell] for cell in cells)
                if low + middle == high:
                    corners.append(Corner(cells, high))
                    sums.append(f"{low}+{middle}={high}")
        counted = frozenset(cell for corner in corners for cell in corner.cells)
        return Scoring(", ".join(sums), counted=counted, corners=tuple(corners))


def _corners_of(cell: Cell) -> Iterator[tuple[Cell, ...]]:
    ring = neighbours(cell)
    return (tuple(sorted((cell, ring[side - 1], ring[side]))) for side in range(6))
