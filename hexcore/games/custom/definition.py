"""The game `hextiles`: the common rules for two to four seats, with the rest chosen by options."""

import random
from collections.abc import Mapping
from contextlib import suppress
from typing import ClassVar

from hexcore.common import DeadRulesError
from hexcore.games.custom._recipe import CHOICE_WORDS, SCORES, read_choice, recipe_of
from hexcore.games.custom._scoring import all_together, scoring_by_kind
from hexcore.games.custom.rules import Custom
from hexcore.games.hextiles.definition import HextilesRules
from hexcore.model import Action, Guide, Layout, Options, Rules, Scoring

_USUAL: Options = {
    "match": "equal",
    "must_match": "one",
    "least_matches": 0,
    "corners": "free",
    "score": "matches",
    "ends": "blocked",
}
# The ten mixtures of two or three kinds are never drawn, so that they show whether a network carries over.
_TRAINED_SCORES = {"matches": 4, "sides": 2, "areas": 4, "sums": 3, "+".join(SCORES): 5, "none": 2}  # weights


class CustomRules(HextilesRules):
    game, title, goal = "hextiles", "Hextiles", "Make your own rules"
    native = Custom
    seat_range = (2, 4)
    option_defaults: ClassVar[Options] = {**_USUAL, **HextilesRules.option_defaults}
    option_help: ClassVar[Mapping[str, str]] = {
        "match": "Which two touching hexagons match.",
        "must_match": "How many of its neighbours each half of a new tile must match.",
        "least_matches": "How many matching sides a move needs in all.",
        "corners": "Whether every corner that a tile makes must be a sum.",
        "score": "What a move scores by; several kinds add up.",
        "ends": "Whether play also stops when the boneyard and a hand are empty.",
        **HextilesRules.option_help,
    }
    option_choices: ClassVar[Mapping[str, tuple[str, ...]]] = {
        name: tuple(words) for name, words in CHOICE_WORDS.items()
    }
    choice_words = CHOICE_WORDS
    varied = (*_USUAL, *HextilesRules.varied)
    has_points = counts_hands = True

    def __init__(self, options: tuple[tuple[str, object], ...], seats: int) -> None:
        super().__init__(options, seats)
        self.recipe = recipe_of(self.options)
        self.hand_count += "s" * (seats > 2)

    @classmethod
    def defaults_for(cls, seats: int) -> Options:
        return cls.option_defaults if seats == 2 else {**cls.option_defaults, "pool_size": 5}

    @classmethod
    def read_option(cls, name: str, value: object) -> object:
        return read_choice(name, value) if name in CHOICE_WORDS else super().read_option(name, value)

    @classmethod
    def check_options(cls, options: Options, seats: int) -> None:
        super().check_options(options, seats)
        if not recipe_of(options).can_start():
            causes = [name for name in ("least_matches", "corners") if options[name] != _USUAL[name]]
            stated = ", ".join(f"{name}={options[name]}" for name in ("match", *causes))
            raise DeadRulesError.at(
                "options", f"with {stated}, no tile can follow the opening double", "loosen one of those"
            )

    def variation(self, rng: random.Random) -> Rules:
        while True:
            seats = rng.choice([2, 2, 2, 2, 3, 4])
            sizes = self._varied_sizes(rng, seats) if rng.random() < 0.3 else self.defaults_for(seats)
            options = {
                **{name: sizes[name] for name in HextilesRules.varied},
                "match": rng.choice(["equal", "equal", "equal", "sum", "step", "any"]),
                "must_match": rng.choice(["one", "one", "all"]),
                "least_matches": rng.choice([0, 0, 0, 0, 0, 1, 2, 2, 2, 3]),
                "corners": rng.choice(["free", "free", "free", "free", "sums"]),
                "score": rng.choices(list(_TRAINED_SCORES), list(_TRAINED_SCORES.values()))[0],
                "ends": rng.choice(["blocked", "blocked", "out"]),
            }
            if options["match"] == "any" and rng.random() < 0.5:  # or nothing at all would restrict a move
                options["corners"] = "sums"
            with suppress(DeadRulesError):
                if options["pool_size"]:
                    return self.changed(seats, **options)

    @property
    def is_like_published(self) -> bool:
        """None are published. These are like the rules to which its network and its chances were fitted."""
        return super().is_like_published and self.options["score"] in _TRAINED_SCORES

    def largest(self) -> Rules:
        return self.changed(self.seat_range[1], **_USUAL, min_pips=0, max_pips=9, pool_size=7)

    def guide(self) -> Guide:
        from hexcore.games.custom.lessons import CustomGuide

        return CustomGuide(self, self.recipe)

    def ending(self, layout: Layout, winners: list[int]) -> str:
        if self.recipe.ends == "out":
            return "no tile is left to draw, and a hand is empty or no tile in one fits"
        return super().ending(layout, winners)

    def scoring(self, layout: Layout, placement: Action, points: int) -> Scoring:
        return all_together(scoring_by_kind(self.recipe, layout, placement))
