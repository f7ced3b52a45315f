"""The rules that the options make, in words and pictures."""

from collections.abc import Iterator

from hexcore.common import counted, listed
from hexcore.games.custom._examples import short_games
from hexcore.games.custom._faults import NUMBERS
from hexcore.games.custom._recipe import SCORE_WORDS, Recipe
from hexcore.games.custom._scoring import scoring_by_kind
from hexcore.games.hextad.lessons import CORNERS, ONLY_SUMS, SUMS, TOO_HIGH, sums_in_words
from hexcore.games.hextend.lessons import SHEDDING_AIM, shedding_in_words
from hexcore.games.hextiles.lessons import EQUAL, MATCH_ALL, MATCH_ONE, ONE_APART, HextilesGuide, adding_up_to
from hexcore.games.hextol.lessons import AREAS, areas_in_words
from hexcore.model import Action, Layout, Passage, Rules, Sketch, sentences

ANY_MATCH = "Any two hexagons match, whatever their pips."
MATCHES = "Each half of your tile scores its own pips, once for every hexagon beside it that it matches."
SIDES = "Your tile scores 1 point for every side at which it matches a hexagon."
GOING_OUT = "It also stops as soon as the boneyard is empty and a player has no tiles left."
_AIMS = {
    "matches": "matching high pips",
    "sides": "matching at many sides",
    "areas": "building rings of tiles round empty spaces",
    "sums": "making little sums where tiles meet",
}


class CustomGuide(HextilesGuide):
    def __init__(self, rules: Rules, recipe: Recipe) -> None:
        super().__init__(rules)
        self._recipe = recipe
        self.stops = sentences(self.stops, GOING_OUT * (recipe.ends == "out"))

    def matches(self, new: int, old: int) -> bool:
        return self._recipe.matches(new, old)

    def passages(self) -> list[Passage]:
        aims = [_AIMS[kind] for kind in self._recipe.scores]
        return [
            Passage("The aim", f"Score the most points, by {listed(aims)}." if aims else SHEDDING_AIM),
            self.start(),
            self.turn(),
            Passage("What fits", self._fitting(), self._sketches(self.rules, must_score=False)),
            *self._scoring(),
            self.blocked(),
            self.end_by_points(),
        ]

    def _fitting(self) -> str:
        recipe = self._recipe
        match = {"equal": EQUAL, "sum": adding_up_to(recipe.total), "step": ONE_APART, "any": ANY_MATCH}
        least = f"You need at least {NUMBERS[recipe.least_matches]} matches in all, between the two halves."
        return sentences(
            match[recipe.match],
            (MATCH_ALL if recipe.must_match == "all" else MATCH_ONE) * (recipe.match != "any"),
            least * (recipe.least_matches > 1),
            sentences(CORNERS, ONLY_SUMS) * (recipe.corners == "sums"),
        )

    def _scoring(self) -> Iterator[Passage]:
        kinds, values = self._recipe.scores, self.rules.values
        sums = SUMS if 2 * values[0] <= values[-1] else f"{TOO_HIGH}."
        words = {
            "matches": MATCHES,
            "sides": SIDES,
            "areas": AREAS,
            "sums": sentences(CORNERS * (self._recipe.corners != "sums"), sums),
        }
        if not kinds:
            yield Passage("Scoring", shedding_in_words(self.rules.seats))
        elif len(kinds) > 1:
            yield Passage(
                "Scoring", f"A tile scores for {listed([SCORE_WORDS[each] for each in kinds])}, all added up."
            )
        for kind in kinds:
            heading = SCORE_WORDS[kind].capitalize() if len(kinds) > 1 else "Scoring"
            yield Passage(
                heading, words[kind], self._sketches(self.rules.changed(score=kind), must_score=True)
            )

    def _sketches(self, scored_as: Rules, must_score: bool) -> Iterator[Sketch]:
        scoring = "The outlined tile scores {points}: {why}."
        for double, moves, points in short_games(scored_as, must_score):
            fitting = "The outlined tile fits" + ", and scores {points}" * bool(points) + "."
            yield self.sketch(double, *moves, caption=scoring if must_score else fitting)

    def outcome(self, layout: Layout, placement: Action, points: int) -> str:
        kinds, deeds = scoring_by_kind(self._recipe, layout, placement), []
        if matching := kinds.get("matches") or kinds.get("sides"):
            deeds.append(f"matching at {counted(len(matching.sides), 'side')}")
        if "areas" in kinds:
            deeds.append(areas_in_words(kinds["areas"]))
        if "sums" in kinds:
            deeds.append(sums_in_words(kinds["sums"]))
        return listed(deeds) + f" for {counted(points, 'point')}" * bool(points) if deeds else ""
