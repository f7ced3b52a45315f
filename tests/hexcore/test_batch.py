import copy
import pickle
import subprocess
import sys

import numpy as np
import pytest

import hexcore
from hexcore.encoding import returns_of
from tests.hexcore.positions import SETUPS

ENDLESS = {"board": ["0.1"]}  # no tile fits


def batch_of(setup, size, seed):
    game, players, options = SETUPS[setup]
    return hexcore.Batch(game, size, players, seed, **options)


def random_actions(batch, rng):
    return np.array([rng.choice(np.flatnonzero(mask)) for mask in batch.masks])


@pytest.mark.parametrize("setup", SETUPS)
def test_it_agrees_with_state_at_every_step(setup):
    batch, rng, finished = batch_of(setup, 2, 1), np.random.default_rng(1), 0
    states = [batch.state(0), batch.state(1)]
    while finished < 4:
        for index, state in enumerate(states):
            assert batch.to_move[index] == state.to_move
            assert np.flatnonzero(batch.masks[index]).tolist() == state.legal_actions()
            assert (batch.observations[index] == state.observe(state.to_move, "compact")).all()
        actions = random_actions(batch, rng)
        rewards, ended = batch.step(actions)
        for index, state in enumerate(states):
            move = state.move_of(actions[index])
            is_shuffled = state.position.shuffled and not ended[index]
            state.play(batch.state(index).history[-1] if is_shuffled else move)
            result = state.result()
            assert ended[index] == bool(result)
            assert rewards[index] == pytest.approx(returns_of(result.winners, state.players) if result else 0)
            if result:
                states[index], finished = batch.state(index), finished + 1
                assert not states[index].history and states[index] != state.at(0)


def test_a_wrong_action_changes_no_game_and_old_arrays_stay():
    batch, twin, rng = batch_of("hextol", 3, 2), batch_of("hextol", 3, 2), np.random.default_rng(2)
    first, kept = batch.observations, batch.observations.copy()
    for _ in range(35):
        actions = random_actions(batch, rng)
        for wrong in (int(batch.masks[2].argmin()), -1, 1 << 40, int(actions[2]) + (1 << 32)):
            with pytest.raises(hexcore.MoveError, match=f"action {wrong} is illegal in game 2"):
                batch.step([*actions[:2], wrong])
        for ours, theirs in zip(batch.step(actions), twin.step(actions.tolist()), strict=True):
            assert (ours == theirs).all()
        assert (batch.observations == twin.observations).all() and (batch.masks == twin.masks).all()
    assert (first == kept).all() and batch.state(-1) == twin.state(2)


@pytest.mark.parametrize("actions", [[1], [[1, 2]], [1.0, 2.0], ["1", "2"], None, [True, False], [1, 10**30]])
def test_actions_of_the_wrong_kind(actions):
    with pytest.raises(hexcore.MoveError, match="2 whole numbers"):
        batch_of("hextad", 2, 1).step(actions)


def test_seeds_give_unrelated_deals():
    deals = [batch_of("hextol", 8, seed).observations for seed in (0, 1)]
    assert len({each.tobytes() for each in np.concatenate(deals)}) == 16


def test_refusals():
    with pytest.raises(ValueError, match="1 or more"):
        hexcore.Batch("hextol", 0)
    with pytest.raises(hexcore.PositionError, match="hextol"):
        hexcore.Batch("hextl", 1)
    with pytest.raises(hexcore.PositionError, match="before a move"):
        hexcore.Batch("heptalion", 1, **ENDLESS)
    with pytest.raises(IndexError):
        hexcore.Batch("hextol", 1).state(1)


def test_numpy_is_loaded_only_for_it():
    code = "import sys, search, hexcore; assert 'numpy' not in sys.modules; from hexcore import Batch"
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.parametrize(
    "duplicate", [copy.copy, copy.deepcopy, lambda batch: pickle.loads(pickle.dumps(batch))]
)
@pytest.mark.parametrize("setup", ["hextol", "hextwar2", "hexomino-colours", "heptalion-3"])
def test_a_copy_goes_on_as_the_original_would_and_leaves_it_alone(setup, duplicate):
    batch, rng = batch_of(setup, 3, 1), np.random.default_rng(1)
    for _ in range(35):
        batch.step(random_actions(batch, rng))
    twin, stray = duplicate(batch), duplicate(batch)
    for _ in range(40):
        assert (twin.observations == batch.observations).all() and (twin.masks == batch.masks).all()
        actions = random_actions(batch, rng)
        assert (twin.step(actions)[0] == batch.step(actions)[0]).all()
        history = batch.state(0).history
        stray.step(random_actions(stray, rng))
        assert batch.state(0).history == history == twin.state(0).history


def test_a_damaged_or_later_pickle_is_refused():
    pickled = batch_of("hextol", 1, 1).__getstate__()
    for change, cause in ({"games": [(1, [10**9])]}, "damaged"), ({"format": 2}, "upgrade"):
        with pytest.raises(hexcore.PositionError, match=cause):
            object.__new__(hexcore.Batch).__setstate__(pickled | change)


def test_a_size_may_be_a_narrow_numpy_integer():
    narrow, plain = (hexcore.Batch("heptalion", size, seed=1) for size in (np.uint8(200), 200))
    assert (narrow.observations == plain.observations).all()
