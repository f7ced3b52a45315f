"""`Batch` with its observations and masks, beside the first release's loop and Pgx's Hex, on one core.

The random choice of actions is the user's work, so it is not timed for `Batch` or for Pgx.
"""

import os
import subprocess
import time
from pathlib import Path
from statistics import median

import numpy as np
import pytest

import hexcore
from benchmarks.revisions import FIRST_RELEASE, commit_of, python_of

SIZE, STEPS, TURNS = 256, 60, 5


@pytest.fixture(autouse=True)
def one_core():
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, [min(cores)])
    yield
    os.sched_setaffinity(0, cores)


def steps_a_second(step, masks):
    """`step` plays the actions, and returns the next masks."""
    rng, seconds = np.random.default_rng(1), 0.0
    for _ in range(STEPS):
        actions = np.array([rng.choice(np.flatnonzero(mask)) for mask in masks], np.int32)
        started = time.perf_counter()
        masks = step(actions)
        seconds += time.perf_counter() - started
    return SIZE * STEPS / seconds


def ours(game):
    batch = hexcore.Batch(game, SIZE, seed=1)
    return steps_a_second(lambda actions: batch.step(actions) and batch.masks, batch.masks)


def release(game):
    command = [
        python_of(commit_of(FIRST_RELEASE)),
        "-I",
        Path(__file__).with_name("stepping.py"),
        game,
        "0.5",
    ]
    return float(subprocess.check_output(command))


@pytest.mark.parametrize("game", ["hextol", "hextad"])
def test_batch(benchmark, meets, game):
    turns = benchmark.pedantic(lambda: [(ours(game), release(game)) for _ in range(TURNS)])
    now, then = map(median, zip(*turns, strict=True))
    meets(f"{game} batch steps/s", now / then, at_least=20, ours=f"{now:,.0f}", peer=f"{then:,.0f}")


def test_beside_pgx(benchmark, meets):
    jax, pgx = pytest.importorskip("jax"), pytest.importorskip("pgx")
    hex_game = pgx.make("hex")
    start = jax.jit(jax.vmap(hex_game.init))(jax.random.split(jax.random.key(0), SIZE))
    step = jax.jit(jax.vmap(hex_game.step))

    def theirs():
        states = [start]

        def advance(actions):
            states[0] = jax.block_until_ready(step(states[0], actions))
            return np.asarray(states[0].legal_action_mask)

        return steps_a_second(advance, np.asarray(start.legal_action_mask))

    theirs()  # this compiles it
    turns = benchmark.pedantic(lambda: [(ours("hextol"), theirs()) for _ in range(TURNS)])
    now, peer = map(median, zip(*turns, strict=True))
    meets("hextol batch, to Pgx's Hex", now / peer, ours=f"{now:,.0f}", peer=f"{peer:,.0f}")
