"""What searches use: the native play, save and restore, and the fast random move."""

import math
from collections import Counter, defaultdict
from fractions import Fraction

import numpy as np
import pytest
from scipy.stats import chisquare

import hexcore
from hexcore.native import bridge, own_game, playouts
from tests.hexcore.positions import HEXTILES, SETUPS, deal, fields, load, random_game
from tests.reference.games import reading_of

UNLIKELY = 1e-5  # for each of several hundred seeded tests
SMALL = {"max_pips": 2, "pool_size": 1}


def count_within(state, depth, budget):
    """The count at this depth, or None where the tree is too large or hangs on a shuffle."""
    try:
        return state.perft(depth) if all(state.perft(d) <= budget for d in range(1, depth)) else None
    except hexcore.UnknownTilesError:
        return None


def compare_deepest_count(state, budget):
    state = load(fields(state))
    depth = max(depth for depth in range(1, 9) if count_within(state, depth, budget))
    assert state.perft(depth) == reading_of(fields(state)).perft(depth), fields(state)
    return depth


def ending_of(state, seed):
    """The last positions of each phase of a random game."""
    phases = defaultdict(list)
    for now in random_game(state, seed):
        if not now.is_over():
            phases[fields(now).get("phase")].append(now.copy())
    return [state for states in phases.values() for state in states[-1:-6:-2]]


@pytest.mark.parametrize("setup", [setup for setup in SETUPS if setup.startswith(("hexo", "hep", "hextw"))])
def test_perft_through_the_end_of_each_phase(setup):
    assert max(compare_deepest_count(state, 20) for state in ending_of(deal(setup, 3), 3)) > 1


@pytest.mark.parametrize("game", HEXTILES)
def test_perft_across_draws_and_passes(game):
    states = [state for seed in (0, 1) for state in ending_of(hexcore.new_game(game, 2, seed, **SMALL), seed)]
    assert max(compare_deepest_count(state, 40) for state in states) > 1


def chances(reading):
    """The exact chance of each end of a uniformly random game."""
    moves, ends = reading.moves(), Counter()
    if not moves:
        return {tuple(map(tuple, reading.result())): Fraction(1)}
    for move in moves:
        for end, chance in chances(reading.after(move)).items():
            ends[end] += chance / len(moves)
    return ends


def size_of_tree(state):
    counts = []
    while not counts or 0 < counts[-1] < 300:
        counts.append(count_within(state, len(counts) + 1, 300))
        if counts[-1] is None:
            return math.inf
    return math.inf if counts[-1] else sum(counts)


@pytest.mark.parametrize("setup", [setup for setup in SETUPS if setup not in ("hextup", "hextad-loose")])
def test_playouts_end_as_the_plain_reading_says(setup):
    games = 2000
    for seed in range(40):
        states = [load(fields(state)) for state in _last_plies(deal(setup, seed), seed)]
        state = next((state for state in states if 2 < size_of_tree(state) < 150), None)
        if state is None:
            continue
        exact = chances(reading_of(fields(state)))
        scores, shares = np.zeros((games, state.players), np.intc), np.zeros((games, state.players))
        playouts.play_on(own_game(state.position), seed, False, scores, shares)
        winners = [tuple(seat for seat, share in enumerate(row) if share) for row in shares.tolist()]
        seen = Counter(zip(map(tuple, scores.tolist()), winners, strict=True))
        assert seen.keys() <= exact.keys(), fields(state)
        for end, chance in exact.items():
            assert abs(seen[end] - games * chance) <= 2 + 5 * math.sqrt(games * chance * (1 - chance))
        return
    pytest.fail("no endgame was small enough")


def _last_plies(state, seed):
    return [now.copy() for now in random_game(state, seed)][-6:]


def assert_uniform(state, seed):
    moves, native = state.legal_moves(), own_game(state.position)
    codes = Counter(playouts.random_codes(native, 30 * len(moves) + 500, seed))
    drawn = Counter()
    for code, times in codes.items():
        drawn[bridge.text_of(native, code)] += times
    assert sorted(drawn) == moves, fields(state)
    assert len(moves) == 1 or chisquare(list(drawn.values())).pvalue > UNLIKELY, fields(state)


@pytest.mark.parametrize("setup", SETUPS)
def test_the_fast_random_move_is_uniform(setup):
    kinds = set()
    for ply, state in enumerate(random_game(deal(setup, 4), 4)):
        if moves := state.legal_moves():
            assert_uniform(state, ply)
            kinds.add(moves[0].kind)
    assert kinds >= ({"place", "pawn", "step", "take"} if setup.startswith("hextwar") else {"place"})


@pytest.mark.parametrize(("game", "mean"), [("hextol", 5.7), ("hextad", 14.6)])
@pytest.mark.parametrize(("listing", "games"), [(False, 100_000), (True, 4000)])
def test_mean_points_of_random_games(game, mean, listing, games):
    native = own_game(hexcore.new_game(game, seed=0).position)
    moves, points = playouts.play_fresh_deals(native, games, 1, listing)
    assert points / games == pytest.approx(mean, abs=0.3 if games == 100_000 else 1)
    assert moves / games == pytest.approx(27, abs=1)
