"""Positions for tests."""

import json
import random
from itertools import combinations_with_replacement
from pathlib import Path

import hexcore
from hexcore.games import rules_class

SETUPS = {
    **{game: (game, 2, {}) for game in hexcore.GAMES},
    "hextad-loose": ("hextad", 2, {"strict": False, "max_pips": 4, "pool_size": 3}),
    "hexomino-colours": ("hexomino", 4, {"side": "colours"}),
    "heptalion-3": ("heptalion", 3, {"open_hands": False}),
    "heptalion-4": ("heptalion", 4, {"open_hands": False}),
    "hextiles-3": (
        "hextiles",
        3,
        {"max_pips": 4, "pool_size": 2, "score": "sides+areas+sums", "ends": "out"},
    ),
}
HEXTILES = [game for game in hexcore.GAMES if "max_pips" in rules_class(game).option_defaults]
ON_THE_TABLE = [game for game in hexcore.GAMES if "board" not in rules_class(game).option_defaults]


def deal(setup, seed):
    game, players, options = SETUPS[setup]
    return hexcore.new_game(game, players, seed, **options)


def load(fields=(), **more):
    return hexcore.loads(json.dumps(dict(fields) | more))


def fields(state, record=False):
    return json.loads(hexcore.dumps(state, record=record))


def random_game(state, seed):
    """Yields the state before each random move, and once more at the end."""
    rng = random.Random(seed)
    yield state
    while moves := state.legal_moves():
        state.play(rng.choice(moves))
        yield state


def played(setup, seed, plies):
    state = deal(setup, seed)
    for ply, _ in enumerate(random_game(state, seed)):
        if ply == plies:
            break
    return state


def tile_set(lowest=0, highest=6, size=2):
    return [
        "".join(map(str, tile)) for tile in combinations_with_replacement(range(lowest, highest + 1), size)
    ]


def completed(game, board, hands, **more):
    """The fields of a position whose boneyard holds, in order, the tiles that are not shown."""
    options = more.get("options", {})
    tiles = tile_set(options.get("min_pips", 0), options.get("max_pips", 6))
    position = {"game": game, "board": board, "hands": hands, **more}

    def rest(laid, held):
        used = {"".join(sorted(move.split("@")[0])) for move in laid}.union(*held)
        return [tile for tile in (tile_set(0, 5, 3) if game == "hexomino" else tiles) if tile not in used]

    if game != "hextup":
        return position | {"boneyard": rest(board, hands)}
    own = [[move for move, owner in zip(board, more["owners"], strict=True) if owner == s] for s in (0, 1)]
    return position | {"boneyards": [rest(own[seat], [hands[seat]]) for seat in (0, 1)]}


def fault(name):
    """A position that the first release got wrong."""
    return hexcore.loads((Path(__file__).parents[1] / "cases" / "faults" / f"{name}.json").read_text())
