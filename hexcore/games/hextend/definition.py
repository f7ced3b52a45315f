"""Hextend and HextVI, and the matches that a placement makes."""

from typing import Any, ClassVar

from hexcore.games.hextend.rules import Hextend, HextVI
from hexcore.games.hextiles.definition import HextilesRules
from hexcore.model import Action, Guide, Layout, Scoring, contacts, pips_after


class HextendRules(HextilesRules):
    game, title, goal = "hextend", "Hextend", "Match twice"
    native: ClassVar[type[Any]] = Hextend
    has_points = counts_hands = True

    def partner(self, pips: int) -> int:
        """The pips that match these."""
        return pips

    def guide(self) -> Guide:
        from hexcore.games.hextend.lessons import HextendGuide

        return HextendGuide(self, self.partner)

    def scoring(self, layout: Layout, placement: Action, points: int) -> Scoring:
        pips, touching = pips_after(layout, placement), contacts(layout, placement)
        sides = tuple((new, old) for new, old in touching if pips[old] == self.partner(pips[new]))
        return Scoring(f"{len(sides)} matches", sides=sides)


class HextVIRules(HextendRules):
    game, title, goal = "hextvi", "HextVI", "Add up to six"
    native = HextVI

    def partner(self, pips: int) -> int:
        return self.values[0] + self.values[-1] - pips
