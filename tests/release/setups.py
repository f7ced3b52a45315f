"""Every game, with each number of seats and with unusual options; its deals, and its arrays."""

import json
import random
import zlib

import numpy as np

import hexcore

SETUPS = {
    **{game: {"game": game} for game in ("hextol", "hextad", "hextend", "hextvi", "hextup")},
    **{game: {"game": game} for game in ("hextwar1", "hextwar2", "hexomino", "heptalion")},
    "hextol-open": {"game": "hextol", "open_hands": True, "pool_size": 3, "min_pips": 2, "max_pips": 9},
    "hextad-loose": {"game": "hextad", "strict": False, "pool_size": 4, "max_pips": 4},
    "hextup-sequential": {"game": "hextup", "sequential": True, "pool_size": 2, "max_pips": 3},
    "hexomino-3": {"game": "hexomino", "players": 3, "side": "colours"},
    "hexomino-4": {"game": "hexomino", "players": 4, "min_pips": 1},
    "heptalion-3": {"game": "heptalion", "players": 3},
    "heptalion-4": {"game": "heptalion", "players": 4, "open_hands": False},
    "heptalion-board": {"game": "heptalion", "board": ["0123.", "45601", "23456", ".0246"]},
}
SEEDS = (0, 1, 2**40 + 7)


def played(setup, until, seed=1):
    """The first random game to meet a condition, at the point where it does."""
    for attempt in range(seed, seed + 100):
        state, rng = hexcore.new_game(**SETUPS[setup], seed=attempt), random.Random(attempt)
        while not until(state) and not state.is_over():
            state.play(rng.choice(state.legal_moves()))
        if until(state):
            return state
    raise LookupError(f"no game of {setup} meets the condition")


def after(setup, plies):
    return played(setup, lambda state: len(state.history) == plies)


def file_of(state, record=False):
    return json.loads(hexcore.dumps(state, record=record))


def deals(setup):
    return {str(seed): file_of(hexcore.new_game(**SETUPS[setup], seed=seed)) for seed in SEEDS}


def arrays(setup):
    state = after(setup, 3)
    planes = state.observe(1)
    scores, shares = hexcore.playouts(state.view(0), 3, seed=1)
    named = {"observe": planes, "scores": scores, "shares": shares}
    shapes = {name: f"{array.dtype} {array.shape}" for name, array in named.items()}
    return shapes | {"observed": zlib.crc32(planes.astype("<f4").tobytes())}


def encodings(setup):
    state, batch = after(setup, 3), hexcore.Batch(**SETUPS[setup], size=2, seed=1)
    for _ in range(3):
        rewards, ended = batch.step(batch.masks.argmax(axis=1))
    named = {"compact": state.observe(1, "compact"), "rewards": rewards, "ended": ended}
    named |= {name: getattr(batch, name) for name in ("observations", "masks", "to_move")}
    named |= {f"actions, {each}": np.array(state.legal_actions(each)) for each in ("compact", "planes")}
    return {name: _summary(array) for name, array in named.items()} | {"columns": " ".join(batch.columns)}


def pettingzoo(setup):
    import hexcore.pettingzoo

    env = hexcore.pettingzoo.env(**SETUPS[setup])
    env.reset(seed=1)
    facts = {name: _summary(array) for name, array in env.last()[0].items()}
    while not any(env.terminations.values()):
        env.step(env.last()[0]["action_mask"].argmax())
    return facts | {"name": env.metadata["name"], "rewards": env.rewards}


def _summary(array):
    return f"{array.dtype} {array.shape} {zlib.crc32(array.astype('<f8').tobytes())}"
