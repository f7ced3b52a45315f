"""No file and no move crashes, or raises anything but the documented errors."""

import json
import random
import re
from contextlib import suppress

import numpy as np
import pytest

import hexcore
from hexcore.native import own_game, playouts
from tests.hexcore.positions import SETUPS, deal, fields, load, random_game

ODD_VALUES = [
    *(None, True, -1, 0, 1, 2, 3, 9, 56, 128, 999, 10_001, 2**31, -(2**63), 1e300, 0.5),
    *(
        "",
        " ",
        "00",
        "99",
        "555",
        "0,0",
        "pass",
        "draw",
        "swap",
        "step",
        "take",
        "pawns",
        "tiles",
        "\0",
        "\ud800",
        "٣٣",
    ),
    *("00@0,0:0,0", "66@-9999,0:-9998,0", "000@0,0", "reveal@1=", "reveal@9=00", *hexcore.GAMES),
    *(
        [],
        [[]],
        [[], []],
        [0],
        [0, 1],
        [None, None],
        [[0, 0]],
        {},
        {"max_pips": 9},
        {"min_pips": 1},
        {"board": ["0"]},
    ),
]
KEYS = ["boneyard", "boneyards", "owners", "phase", "pawns", "out", "discard", "moves", "options"]


def mutated_text(text, rng):
    numbers = list(re.finditer("[0-9]", text))
    if numbers and rng.random() < 0.7:
        place = rng.choice(numbers).start()
        return text[:place] + rng.choice("0123456789") + text[place + 1 :]
    place = rng.randrange(len(text) + 1)
    return text[:place] + rng.choice([*'@:,+-="[]{}\\ é9', "", "99999"]) + text[place + rng.randrange(2) :]


def mutated(value, rng):
    if isinstance(value, dict) and rng.random() < 0.95:
        key = rng.choice(KEYS if rng.random() < 0.1 or not value else list(value))
        return value | {key: mutated(value.get(key), rng)}
    if isinstance(value, list) and value and rng.random() < 0.95:
        items, place = value.copy(), rng.randrange(len(value))
        match rng.randrange(6):
            case 0:
                del items[place]
            case 1:
                items.insert(place, rng.choice(value))
            case 2:
                rng.shuffle(items)
            case 3 if isinstance(items[place], list):
                items[place] = len(items[place])
            case _:
                items[place] = mutated(items[place], rng)
        return items
    if isinstance(value, str) and rng.random() < 0.8:
        return mutated_text(value, rng)
    if type(value) is int and rng.random() < 0.7:
        return value + rng.choice([-1, 1])
    return rng.choice(ODD_VALUES)


def exercise(state, rng):
    """Whatever loads must be fit for all that a valid position is."""
    assert load(fields(state, record=True)) == state
    for _ in range(3):
        assert load(fields(state)) == state
        moves = state.legal_moves()
        assert state.is_over() == (not moves)
        with suppress(hexcore.UnknownTilesError):
            state.result()
        dealt = state.view(state.to_move).sample(0)
        assert load(fields(dealt)) == dealt
        scores, shares = np.zeros((2, state.players), np.intc), np.zeros((2, state.players))
        playouts.play_on(own_game(state.position), 0, False, scores, shares)
        assert shares.sum() == pytest.approx(2)
        if not moves:
            break
        with suppress(hexcore.MoveError):
            state.play(mutated_text(rng.choice(moves), rng))
            continue
        with suppress(hexcore.UnknownTilesError):
            state.play(rng.choice(moves))


def fuzz(setup, seed, files):
    rng, originals, accepted = random.Random(seed), [], 0
    for ply, state in enumerate(random_game(deal(setup, seed), seed)):
        originals += [fields(state, record=ply < 5), fields(state.view(0))]
    for _ in range(files):
        position = rng.choice(originals)
        for _ in range(rng.choice([1, 1, 2, 4])):
            position = mutated(position, rng)
        text = json.dumps(position)
        text = mutated_text(text, rng) if rng.random() < 0.1 else text
        try:
            state = hexcore.loads(text)
        except hexcore.PositionError as error:
            assert str(error).isprintable(), text
            assert "None;" not in str(error), text
            continue
        accepted += 1
        try:
            exercise(state, rng)
        except Exception as error:
            error.add_note(text)
            raise
    return accepted


@pytest.mark.parametrize("setup", SETUPS)
def test_mutated_files_and_moves(setup):
    assert 5 < fuzz(setup, seed=0, files=120) < 100
