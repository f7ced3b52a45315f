"""The searchers and the solver: speed beside peers, threads, time limits and memory."""

import json
import os
import signal
import statistics
import subprocess
import sys
import time
from itertools import product
from pathlib import Path

import pytest

import hexcore
import search
from benchmarks.commands import run_measured
from benchmarks.peers import hex_simulations_per_second
from benchmarks.revisions import FIRST_RELEASE, commit_of, python_of
from search.searcher import SEARCHERS
from tests.cli.running import ROOT, spawn

DEALS = [json.loads(line) for line in (ROOT / "tests/cases/heptalion-deals.jsonl").read_text().splitlines()]
BOARD = Path(__file__).with_name("baselines") / "heptalion-board.txt"
EXAMPLE = ROOT / "examples/hextad.json"

two_cores = pytest.mark.skipif((os.cpu_count() or 1) < 2, reason="needs two cores")


def seconds_to_solve(deal, threads):
    state = hexcore.loads(json.dumps(deal["position"]))
    started = time.perf_counter()
    assert search.solve(state, threads=threads).outcome == deal["outcome"]  # with a fresh table
    return time.perf_counter() - started


def simulations_per_second(game, seed, threads=1, seconds=0.5):
    found = search.analyze(hexcore.new_game(game, seed=seed), seconds, searcher="mcts", threads=threads)
    return found.nodes / found.seconds


def test_heptalion_deals(benchmark, baseline, meets):
    def race():
        ours = theirs = 0
        for deal in DEALS:
            command = [baseline("heptalion"), *deal["position"]["hands"][0]]
            theirs += json.loads(subprocess.check_output(command, input=BOARD.read_bytes()))["seconds"]
            ours += seconds_to_solve(deal, threads=1)
        return ours, theirs

    ours, theirs = benchmark.pedantic(race)
    meets("20 Heptalion deals, seconds", theirs / ours, at_least=60, ours=f"{ours:.2f}", peer=f"{theirs:.1f}")


@pytest.mark.parametrize("game", ["hextol", "hextad"])
def test_simulations(benchmark, meets, game):
    pytest.importorskip("pyspiel")
    turns = benchmark.pedantic(
        lambda: [(simulations_per_second(game, seed), hex_simulations_per_second(0.5)) for seed in range(5)]
    )
    ours, theirs = map(statistics.median, zip(*turns, strict=True))
    meets(f"{game} simulations/s", ours / theirs, at_least=1, ours=f"{ours:,.0f}", peer=f"{theirs:,.0f}")


@two_cores
@pytest.mark.parametrize("game", ["hextol", "hextad"])
def test_simulations_on_two_threads(benchmark, meets, game):
    def speedup(seed):
        return simulations_per_second(game, seed, 2, 0.3) / simulations_per_second(game, seed, 1, 0.3)

    speedups = benchmark.pedantic(lambda: list(map(speedup, range(41))))
    meets(f"{game} simulations, 2 threads to 1", statistics.median(speedups), at_least=1.8)


@two_cores
def test_solving_on_two_threads(benchmark, meets):
    turns = benchmark.pedantic(
        lambda: [(seconds_to_solve(deal, 1), seconds_to_solve(deal, 2)) for deal in DEALS]
    )
    one, two = map(sum, zip(*turns, strict=True))
    meets("Heptalion solving, 2 threads to 1", one / two, at_least=1.4)


def test_start_up(benchmark, meets, monkeypatch, tmp_path):
    """With bytecode cached, as it is once installed. The first turn writes it."""
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
    monkeypatch.setenv("PYTHONPYCACHEPREFIX", str(tmp_path))

    def seconds(python):
        command = [Path(python).with_name("hexsolve"), "analyze", EXAMPLE, "--nodes", "1"]
        started = time.perf_counter()
        subprocess.run(command, cwd=tmp_path, stdout=subprocess.DEVNULL, check=True)
        return time.perf_counter() - started

    pythons = sys.executable, python_of(commit_of(FIRST_RELEASE))
    _, *turns = benchmark.pedantic(lambda: [list(map(seconds, pythons)) for _ in range(22)])
    ours, theirs = map(statistics.median, zip(*turns, strict=True))
    meets("analyze start-up, seconds", ours / theirs, at_most=1.25, ours=f"{ours:.3f}", peer=f"{theirs:.3f}")


def test_time_limits(benchmark, meets, tmp_path):
    """The worst single run. Each limit ends at another point in a searcher's round."""
    pipe = tmp_path / "pipe"
    os.mkfifo(pipe)

    def seconds(game, *options):
        """From when the command opens its file, since the time that imports take is noisy."""
        with spawn("analyze", pipe, "--json", *options) as process:
            pipe.write_text((ROOT / f"examples/{game}.json").read_text())
            started = time.perf_counter()
            assert "best_move" in process.communicate()[0]
        return time.perf_counter() - started

    def overruns():
        for game, searcher in product(hexcore.GAMES, SEARCHERS):
            start_up = seconds(game, "--searcher", searcher, "--nodes", 1)
            for limit in 0.4, 0.5, 0.7:
                yield (seconds(game, "--searcher", searcher, "--time", limit) - start_up) / limit

    meets(
        "longest analyze less start-up, to --time", benchmark.pedantic(lambda: max(overruns())), at_most=1.1
    )


def test_ctrl_c(benchmark, meets):
    def delay():
        process = spawn("analyze", EXAMPLE, "--time", 60)
        time.sleep(2)
        process.send_signal(signal.SIGINT)
        started = time.perf_counter()
        assert "Best move" in process.communicate()[0]
        return time.perf_counter() - started

    meets("Ctrl-C to the answer, seconds", benchmark.pedantic(delay), at_most=1)


def test_memory_cap(benchmark, meets):
    def peak(*limit):
        return run_measured("analyze", EXAMPLE, "--searcher", "mcts", "--memory", 16, *limit).peak_mib

    growth = benchmark.pedantic(lambda: peak("--time", 4) - peak("--nodes", 1))
    meets("MiB used by a search with --memory 16", growth, at_most=16)
