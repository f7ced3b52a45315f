"""Hextend and HextVI in words."""

from collections.abc import Callable, Iterator
from itertools import product

from hexcore.games.hextiles.lessons import EQUAL, MATCH_ONE, HextilesGuide, adding_up_to, tile
from hexcore.model import Action, Layout, Passage, Rules, Sketch, sentences

SHEDDING_AIM = "Get rid of your tiles, and above all those with many pips."


def shedding_in_words(seats: int) -> str:
    return (
        "Laying a tile scores nothing. But every pip that you still hold at the end is a point for "
        f"{'the' if seats == 2 else 'each'} other player, so lay your heavy tiles while you can."
    )


class HextendGuide(HextilesGuide):
    def __init__(self, rules: Rules, partner: Callable[[int], int]) -> None:
        super().__init__(rules)
        self._partner = partner

    def matches(self, new: int, old: int) -> bool:
        return old == self._partner(new)

    def passages(self) -> list[Passage]:
        lowest, highest = self.rules.values[0], self.rules.values[-1]
        match = EQUAL if self.matches(lowest, lowest) else adding_up_to(lowest + highest)
        twice = "You need at least two matches in all, and one half may make both."
        return [
            Passage("The aim", SHEDDING_AIM),
            self.start(),
            self.turn(),
            Passage("What fits", sentences(match, MATCH_ONE, twice), self._fitting()),
            Passage("Scoring", shedding_in_words(self.rules.seats), self._shedding()),
            self.blocked(),
            self.end_by_points(),
        ]

    def _fitting(self) -> Iterator[Sketch]:
        a, *others = self.some_values(3)
        for b in others:
            move = tile(self._partner(a), (0, 1), b, (0, 2))
            yield self.sketch(a, move, caption="One half of the outlined tile makes {why} at once.")

    def _shedding(self) -> Iterator[Sketch]:
        """The heaviest double that can follow two tiles."""
        for heavy, a in product(reversed(self.rules.values), self.some_values(3)):
            moves = (
                tile(self._partner(a), (0, 1), self._partner(heavy), (0, 2)),
                tile(heavy, (-1, 3), heavy, (0, 3)),
            )
            caption = f"The outlined tile makes {{why}}. Left in hand, it would give away {2 * heavy} points."
            if heavy:
                yield self.sketch(a, *moves, caption=caption)

    def outcome(self, layout: Layout, placement: Action, points: int) -> str:
        return "making " + self.rules.scoring(layout, placement, points).words
