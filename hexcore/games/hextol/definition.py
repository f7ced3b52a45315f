"""Hextol."""

from hexcore.games.hextiles.definition import HextilesRules
from hexcore.games.hextol.enclosing import areas_scored
from hexcore.games.hextol.rules import Hextol
from hexcore.model import Action, Guide, Layout, Scoring


class HextolRules(HextilesRules):
    game, title, goal = "hextol", "Hextol", "Enclose areas"
    native = Hextol
    has_points = counts_hands = True

    def guide(self) -> Guide:
        from hexcore.games.hextol.lessons import HextolGuide

        return HextolGuide(self)

    def scoring(self, layout: Layout, placement: Action, points: int) -> Scoring:
        return areas_scored(layout, placement)
