import json
import signal
import subprocess
import sys

import numpy as np
import pytest

import hexcore
from hexcore.state import _simulate

SETUPS = [(game, 2) for game in hexcore.GAMES] + [("hexomino", 4), ("heptalion", 3)]


def first_moves(state, plies):
    for _ in range(plies):
        if state.is_over():
            break
        state.play(state.legal_moves()[0])
    return state


def expected_scores(state, policy):
    """By walking the whole tree."""
    if result := state.result():
        return np.array(result.scores, float)
    moves = state.legal_moves()
    if policy == "greedy":
        moves = [move for move in moves if state.points(move) == max(map(state.points, moves))]
    total = 0
    for move in moves:
        state.play(move)
        total += expected_scores(state, policy)
        state.undo()
    return total / len(moves)


@pytest.mark.parametrize("policy", ["random", "greedy"])
@pytest.mark.parametrize(("game", "players"), SETUPS)
def test_first_place_is_shared_by_the_best_scores(game, players, policy):
    state = hexcore.new_game(game, players, seed=1).view(0)
    before = state.copy()
    scores, shares = hexcore.playouts(state, 40, policy, seed=1)
    assert scores.shape == shares.shape == (40, players)
    assert state == before
    winners = scores == scores.max(axis=1, keepdims=True) if scores.any() else shares > 0
    np.testing.assert_allclose(shares, winners / winners.sum(axis=1, keepdims=True), rtol=1e-12)


@pytest.mark.parametrize("policy", ["random", "greedy"])
def test_mean_scores_are_those_of_the_whole_tree(policy):
    state = hexcore.new_game("hextad", seed=3, max_pips=3, pool_size=2)
    first_moves(state, 7)
    scores = hexcore.playouts(state, 20_000, policy, seed=1).scores
    error = scores.std(axis=0) / len(scores) ** 0.5
    assert len(state.legal_moves()) > 1
    assert (abs(scores.mean(axis=0) - expected_scores(state, policy)) <= 4 * error + 1e-9).all()


def test_a_seed_repeats_and_no_slice_is_played_twice():
    state = hexcore.new_game("hexomino", seed=1)
    first, again, other = (hexcore.playouts(state, 600, seed=seed).scores for seed in (1, 1, 2))
    assert (first == again).all()
    assert (hexcore.playouts(state, 300, seed=1).scores == first[:300]).all()
    runs = [scores[start : start + 20].tobytes() for scores in (first, other) for start in (0, 256, 512)]
    assert len(set(runs)) == len(runs)
    assert (hexcore.playouts(state, 20).scores != hexcore.playouts(state, 20).scores).any()


def test_unknown_tiles_are_dealt_afresh_for_each_game():
    view = hexcore.new_game("hextad", seed=2, max_pips=2, pool_size=1).view(0)
    deals = {hexcore.dumps(deal): deal for deal in map(view.sample, range(500))}
    means = [hexcore.playouts(deal, 500, seed=n).scores.mean(axis=0) for n, deal in enumerate(deals.values())]
    assert np.ptp(means, axis=0).max() > 0.5
    found = hexcore.playouts(view, 20_000, seed=1).scores.mean(axis=0)
    np.testing.assert_allclose(found, np.mean(means, axis=0), atol=0.05)


def test_a_finished_game_gives_its_result_and_no_games_give_no_rows():
    state = first_moves(hexcore.new_game("hexomino", 3, seed=1), 1000)
    assert hexcore.playouts(state, 2).scores.tolist() == [state.result().scores] * 2
    assert hexcore.playouts(state, 0).shares.shape == (0, 3)


@pytest.mark.parametrize(
    ("arguments", "error", "words"),
    [
        ((-1,), ValueError, "0 or more"),
        ((1, "best"), ValueError, "not a policy"),
        ((1.5,), TypeError, "integer"),
    ],
)
def test_bad_arguments_are_refused(arguments, error, words):
    with pytest.raises(error, match=words):
        hexcore.playouts(hexcore.new_game("hextol"), *arguments)


def test_ctrl_c_stops_it_between_slices(monkeypatch):
    played = []

    def interrupted(native, seed, greedy, scores, shares):
        played.append(len(scores))
        signal.raise_signal(signal.SIGINT)

    monkeypatch.setattr(_simulate, "play_on", interrupted)
    with pytest.raises(KeyboardInterrupt):
        hexcore.playouts(hexcore.new_game("hextol"), 100_000)
    assert sum(played) < 1000


def test_importing_hexcore_leaves_numpy_and_openspiel_alone():
    script = "import hexcore, json, sys; print(json.dumps(list(sys.modules)))"
    modules = json.loads(subprocess.check_output([sys.executable, "-c", script]))
    assert "hexcore" in modules
    assert not {"numpy", "pyspiel"} & set(modules)
