"""Hextad, strict and lenient."""

import random
from collections.abc import Mapping
from typing import ClassVar

from hexcore.games.hextad.rules import Hextad
from hexcore.games.hextad.sums import sums_made
from hexcore.games.hextiles.definition import HextilesRules
from hexcore.model import Action, Guide, Layout, Options, Rules, Scoring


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
        return sums_made(layout, placement)
