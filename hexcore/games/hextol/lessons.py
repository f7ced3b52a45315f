"""Hextol in words. What it says of areas holds for any game that scores them."""

from hexcore.common import counted
from hexcore.games.hextiles.lessons import EQUAL, MATCH_ALL, HextilesGuide, tile
from hexcore.model import Action, Layout, Passage, Scoring, neighbours, sentences

AREAS = (
    "An area is a patch of empty table with tiles all the way round it. When your tile borders an area, "
    "add up the pips of every hexagon that touches that area: those are your points. A tile laid inside an "
    "area scores again for each part that is still empty."
)


def areas_in_words(scoring: Scoring) -> str:
    """What a placement does to the areas that it scores, of which there is at least one."""
    left, areas = set(scoring.area), 0
    while left:
        areas, frontier = areas + 1, [left.pop()]
        while frontier:
            reached = left.intersection(neighbours(frontier.pop()))
            left -= reached
            frontier += reached
    return "enclosing " + ("an area" if areas == 1 else f"{areas} areas")


class HextolGuide(HextilesGuide):
    def passages(self) -> list[Passage]:
        a, b, c = self.some_values(3)
        fitting = self.sketch(a, tile(a, (2, 0), b, (3, 0)), caption="The player {move}.")
        ring = self.sketch(
            a,
            tile(a, (0, -1), b, (0, -2)),
            tile(b, (-1, -2), c, (-2, -1)),
            tile(c, (-2, 0), a, (-1, 0)),
            caption="The outlined tile closes the ring, and scores {points}: {why}.",
        )
        return [
            Passage("The aim", "Score the most points, by building rings of tiles round empty spaces."),
            self.start(),
            self.turn(),
            Passage("What fits", sentences(EQUAL, MATCH_ALL), [fitting]),
            Passage("Scoring", AREAS, [ring]),
            self.blocked(),
            self.end_by_points(),
        ]

    def outcome(self, layout: Layout, placement: Action, points: int) -> str:
        if not points:
            return ""
        scoring = self.rules.scoring(layout, placement, points)
        return f"{areas_in_words(scoring)} for {counted(points, 'point')}"
