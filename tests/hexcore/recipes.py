"""Options of the game `hextiles`."""

import random
from contextlib import suppress

import hexcore
from hexcore.common import DeadRulesError
from hexcore.games import rules_class
from tests.hexcore.positions import tile_set

CHOICES = rules_class("hextiles").option_choices


def any_recipe(seed, spans=(2, 3, 4), seats=None, **fixed):
    """A deal under a random choice of all the options that are not fixed. `spans` are those of the pips."""
    rng = random.Random(seed)
    while True:
        players, span = seats or rng.randint(2, 4), rng.choice(spans)
        lowest = rng.choice([0, 0, rng.randint(0, 9 - span)])
        options = {name: rng.choice(choices) for name, choices in CHOICES.items()} | {
            "min_pips": lowest,
            "max_pips": lowest + span,
            "pool_size": rng.randint(1, min(7, (len(tile_set(0, span)) - 1) // players)),
            "open_hands": rng.random() < 0.5,
        }
        with suppress(DeadRulesError):
            return hexcore.new_game("hextiles", players, seed, **options | fixed)
