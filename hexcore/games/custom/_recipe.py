"""The options that make a game: how they are read, and what they mean."""

from collections.abc import Iterator, Mapping
from itertools import combinations, product
from typing import NamedTuple

from hexcore.common import InputError, quoted, read_integer, suggestion, tidy
from hexcore.model import Options

SCORES = ("matches", "sides", "areas", "sums")  # in the order in which `score` stores them
SCORE_WORDS = {"matches": "matched pips", "sides": "matching sides", "areas": "areas", "sums": "corner sums"}
_MIXTURES = [mixture for size in range(1, 5) for mixture in combinations(SCORES, size)]

CHOICE_WORDS: Mapping[str, Mapping[str, str]] = {  # each default comes first
    "match": {
        "equal": "Equal pips",
        "sum": "Pips that add up to the fewest plus the most",
        "step": "Pips that differ by one",
        "any": "Any pips",
    },
    "must_match": {"one": "One of its neighbours", "all": "All of its neighbours"},
    "least_matches": {"0": "No more than that", "1": "One", "2": "Two", "3": "Three"},
    "corners": {"free": "Any corner will do", "sums": "Every corner must be a sum"},
    "score": {
        **{"+".join(each): " + ".join(SCORE_WORDS[kind] for kind in each).capitalize() for each in _MIXTURES},
        "none": "Only the pips left in hand",
    },
    "ends": {"blocked": "When nobody can play", "out": "Also when a player runs out of tiles"},
}


class Recipe(NamedTuple):
    match: str
    must_match: str
    least_matches: int
    corners: str
    scores: tuple[str, ...]
    ends: str
    values: range

    @property
    def total(self) -> int:
        """What two hexagons add up to, where they match by their sum."""
        return self.values[0] + self.values[-1]

    def matches(self, new: int, old: int) -> bool:
        if self.match == "equal":
            return new == old
        if self.match == "sum":
            return new + old == self.total
        return self.match == "any" or abs(new - old) == 1

    def side_points(self, pips: int) -> int:
        """For one matching side of a new hexagon."""
        return pips * ("matches" in self.scores) + ("sides" in self.scores)

    def can_start(self) -> bool:
        """Whether any tile can follow any opening double."""
        return any(
            (first, second) != (double, double) and any(self._ways_beside(double, first, second))
            for double, first, second in product(self.values, repeat=3)
        )

    def _ways_beside(self, double: int, first: int, second: int) -> Iterator[bool]:
        """The first half touches one hexagon of the double or both, and the second none or one."""
        for first_sides, second_sides in product((1, 2), (0, 1)):
            corners = [(double, double, first)] * (first_sides - 1) + [(double, first, second)] * second_sides
            yield (
                self.matches(first, double)
                and (not second_sides or self.matches(second, double))
                and first_sides + second_sides >= self.least_matches
                and (self.corners == "free" or all(sum(each) == 2 * max(each) for each in corners))
            )


def recipe_of(options: Options) -> Recipe:
    return Recipe(
        options["match"],
        options["must_match"],
        options["least_matches"],
        options["corners"],
        tuple(kind for kind in options["score"].split("+") if kind != "none"),
        options["ends"],
        range(options["min_pips"], options["max_pips"] + 1),
    )


def read_choice(name: str, value: object) -> int | str:
    """Raises ValueError."""
    if name == "least_matches":
        if str(least := read_integer(value)) not in CHOICE_WORDS[name]:
            raise InputError.of(f"a move cannot be asked for {quoted(least)} matches", "use 0 to 3")
        return least
    return _read_score(value) if name == "score" else _one_of(value, tuple(CHOICE_WORDS[name]))


def _read_score(value: object) -> str:
    kinds = [
        _one_of(each, (*SCORES, "none"))
        for each in (tidy(value).split("+") if isinstance(value, str) else [value])
    ]
    if len(set(kinds)) < len(kinds):
        raise InputError.of(f"{quoted(value)} names a kind of score twice", "name each once")
    if "none" in kinds and len(kinds) > 1:
        raise InputError.of(f"{quoted(value)} joins none to a score", "leave out one or the other")
    return "+".join(kind for kind in (*SCORES, "none") if kind in kinds)


def _one_of(value: object, choices: tuple[str, ...]) -> str:
    word = tidy(value) if isinstance(value, str) else ""
    if word not in choices:
        joins = "," in word and set(word.split(",")) <= set(SCORES) <= set(choices)
        cure = "join several with +" if joins else suggestion(word, choices)
        raise InputError.of(f"{quoted(value)} is not one of its choices", cure)
    return word
