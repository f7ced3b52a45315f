"""Tournaments as a user runs them: whole commands, with start-up and records."""

import json
import os
import subprocess
import sys
import tempfile
import time

import pytest

from tests.cli.running import ROOT

# A process starts with its parent's peak memory, so a small one stands between pytest and the command.
MEASURED = """
import resource, subprocess, sys
subprocess.run([sys.executable, "-m", "cli", *sys.argv[1:]], check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def play(games, *agents, jobs=1):
    """Returns the games a second, and the peak memory of the largest process in the system's units."""
    with tempfile.TemporaryDirectory() as folder:
        options = "--rounds", games // 2, "--seed", 1, "--jobs", jobs, "--out", folder, "--json"
        command = [sys.executable, "-c", MEASURED, "tournament", "hextol", *agents, *map(str, options)]
        started = time.perf_counter()
        report, peak = subprocess.check_output(command, cwd=ROOT).splitlines()
        rate = games / (time.perf_counter() - started)
    assert json.loads(report)["games"] == games
    return rate, int(peak)


def test_random_games_a_second(benchmark):
    rate, _ = benchmark.pedantic(play, (20_000, "random", "random"))
    benchmark.extra_info["games_per_second"] = round(rate)
    assert rate >= 1000


@pytest.mark.skipif((os.cpu_count() or 1) < 2, reason="needs two cores")
@pytest.mark.parametrize(("games", "agent"), [(100_000, "random"), (600, "mcts:nodes=200")])
def test_two_jobs(benchmark, games, agent):
    one, _ = play(games, agent, agent)
    two, _ = benchmark.pedantic(play, (games, agent, agent), {"jobs": 2})
    benchmark.extra_info["speedup"] = round(two / one, 2)
    assert two >= 1.8 * one


def test_memory_stays_flat(benchmark):
    _, small = play(10_000, "random", "random")
    _, large = benchmark.pedantic(play, (100_000, "random", "random"))
    benchmark.extra_info["growth"] = round(large / small, 3)
    assert large <= 1.1 * small
