"""What a file of weights makes of some positions, and what the games tell a network."""

import itertools
import random
import zlib
from functools import cache

import hexcore
from hexcore.games import features_class
from hexcore.native import bridge, own_game
from search.evaluation import EvaluatorChoice
from tests.hexcore.positions import random_game
from tests.release.setups import SETUPS


def positions(setup, seed, every):
    """Native games from all through a random one."""
    for ply, state in enumerate(random_game(hexcore.new_game(**SETUPS[setup], seed=seed), seed)):
        if ply % every == 0 and not state.is_over():
            yield _as_played(state)


def _keen_positions(setup):
    """Random play seldom scores, and so misses the features of what follows."""
    for seed in range(6):
        state = hexcore.new_game(**SETUPS[setup], seed=seed)
        while state.position.rules.has_points and not state.is_over():
            yield _as_played(state)
            moves = state.legal_moves()
            state.play(max(random.Random(seed).sample(moves, min(60, len(moves))), key=state.points))


def _as_played(state):
    """With the hands hidden as the rules have it."""
    game = own_game(state.position)
    bridge.hide(game, state.view(state.to_move).position.holdings)
    return game


def _some_moves(game, most):
    codes = sorted(bridge.legal_codes(game), key=lambda code: bridge.text_of(game, code))
    return codes[:: 1 + len(codes) // most]


def outputs(file, setup):
    """For each position, each seat's win, tie and score, and then the priors of some moves."""
    choice, judged = EvaluatorChoice(file), []
    for game in positions(setup, 1, every=5):
        evaluator = choice.model_for(game.rules).evaluator_for(game)
        priors = evaluator.priors_of(_some_moves(game, 24))
        judged.append([*itertools.chain(*evaluator.static_forecast()), *priors])
    return judged


def features(setup, then=None):
    """Each group's axes, and a digest of the features that it notes in some games.

    Given an earlier answer, it keeps to those groups and the lengths of their axes, as a file of then does.
    """
    described = {}
    for part, (groups, noted) in _noted(setup).items():
        described[part] = {}
        for name, axes in groups.items():
            if then and name not in then[part]:
                continue
            lengths = then[part][name]["axes"] if then else axes
            seen = {axis: min(length, lengths.get(axis, length)) for axis, length in axes.items()}
            lasts = [length - 1 for length in seen.values()]
            held = [sorted(list(map(min, facts, lasts)) for facts in each.get(name, [])) for each in noted]
            digest = zlib.crc32(repr(held).encode())
            described[part][name] = {"order": " ".join(axes), "axes": seen, "digest": digest}
    return described


@cache
def _noted(setup):
    """For positions and for moves: the groups, and for each thing described its facts by group."""
    of_positions, of_moves = [], []
    for game in itertools.chain(
        *(positions(setup, seed, every=1) for seed in range(3)), _keen_positions(setup)
    ):
        features = features_class(game.rules.game)(game)
        of_positions.append(features.position_rows())
        of_moves += features.move_rows(_some_moves(game, 6), True)
    return {
        "positions": _by_group(features.of_positions.groups, of_positions),
        "moves": _by_group(features.of_moves.groups, of_moves),
    }


def _by_group(groups, described):
    meanings = [
        (name, facts)
        for name, axes in groups.items()
        for facts in itertools.product(*map(range, axes.values()))
    ]
    noted = [{} for _ in described]
    for held, rows in zip(noted, described, strict=True):
        for name, facts in map(meanings.__getitem__, rows):
            held.setdefault(name, []).append(facts)
    return groups, noted
