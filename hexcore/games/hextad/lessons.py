"""Hextad in words. What it says of corners and sums holds for any game that has them."""

from collections.abc import Iterator
from itertools import product

from hexcore.common import counted
from hexcore.games.hextiles.lessons import HextilesGuide, tile
from hexcore.model import Action, Layout, Passage, Scoring, Sketch, sentences

CORNERS = (
    "A corner is a point where three hexagons meet. It is a sum if two of them add up to the third, "
    "in any order."
)
ONLY_SUMS = "Every corner that your tile makes must be a sum. A tile that makes no corner is fine."
ANY_CORNERS = "Your tile may go anywhere beside the others, even if it makes corners that are not sums."
SUMS = "Each sum that your tile makes scores the biggest of its three numbers. One tile can make several."
TOO_HIGH = "These tiles are too high to make any sum"


def sums_in_words(scoring: Scoring) -> str:
    """Of a placement that makes at least one."""
    return (
        f"making the sum {scoring.words}"
        if len(scoring.corners) == 1
        else f"making {len(scoring.corners)} sums"
    )


class HextadGuide(HextilesGuide):
    def passages(self) -> list[Passage]:
        values = self.rules.values
        a, b, c = self.some_values(3)
        cornerless = self.sketch(
            a, tile(b, (2, 0), c, (3, 0)), caption="The outlined tile makes no corner, so any pips will do."
        )
        too_high = f"{TOO_HIGH}, so only the count at the end scores."
        return [
            Passage("The aim", "Score the most points, by making little sums where tiles meet."),
            self.start(),
            self.turn(),
            Passage(
                "What fits",
                sentences(CORNERS, ONLY_SUMS if self.rules.options["strict"] else ANY_CORNERS),
                [cornerless],
            ),
            Passage("Scoring", SUMS if 2 * values[0] <= values[-1] else too_high, self._sums()),
            self.blocked(),
            self.end_by_points(),
        ]

    def _sums(self) -> Iterator[Sketch]:
        """Three different numbers are the clearest. A small set makes do with the opening double."""
        values = self.rules.values
        caption = "The outlined tile completes a corner, {why}, and scores {points}."
        for a, b in product(values, repeat=2):
            if 0 < a < b and a + b in values:
                moves = tile(b, (2, 0), a, (3, 0)), tile(a + b, (1, 1), b, (1, 2))
                yield self.sketch(a, *moves, caption=caption)
        for a, third in product(values, repeat=2):
            if a and third in (0, 2 * a):
                yield self.sketch(a, tile(third, (0, 1), a, (0, 2)), caption=caption)

    def matches(self, new: int, old: int) -> bool:
        return True

    def outcome(self, layout: Layout, placement: Action, points: int) -> str:
        if not points:
            return ""
        scoring = self.rules.scoring(layout, placement, points)
        return f"{sums_in_words(scoring)} for {counted(points, 'point')}"
