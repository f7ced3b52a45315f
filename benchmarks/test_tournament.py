"""Tournaments as a user runs them: whole commands, with start-up and records."""

import json
import os
import statistics
import tempfile

import pytest

from benchmarks.commands import run_measured


def play(games, agent, jobs=1):
    with tempfile.TemporaryDirectory() as folder:
        options = "--rounds", games // 2, "--seed", 1, "--jobs", jobs, "--out", folder, "--json"
        run = run_measured("tournament", "hextol", agent, agent, *options)
    assert json.loads(run.output)["games"] == games
    return run


def test_random_games_a_second(benchmark, meets):
    run = benchmark.pedantic(play, (20_000, "random"))
    meets("tournament games/s, random, 1 job", 20_000 / run.seconds, at_least=1000)


@pytest.mark.skipif((os.cpu_count() or 1) < 2, reason="needs two cores")
@pytest.mark.parametrize(("games", "agent"), [(60_000, "random"), (600, "mcts:nodes=200")])
def test_two_jobs(benchmark, meets, games, agent):
    def speedup():
        return play(games, agent).seconds / play(games, agent, jobs=2).seconds

    speedups = benchmark.pedantic(lambda: [speedup() for _ in range(5)])
    meets(f"tournament, {agent}, 2 jobs to 1", statistics.median(speedups), at_least=1.8)


def test_memory_stays_flat(benchmark, meets):
    small, large = play(10_000, "random"), benchmark.pedantic(play, (100_000, "random"))
    meets("tournament memory, 100,000 games to 10,000", large.peak_mib / small.peak_mib, at_most=1.1)
