"""A real scheduler and workers, each a process on loopback."""

import json
import os
import shutil
import socket
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from search import tournament
from search.dispatch._cluster import Cluster
from tests.cli.running import refusal, run
from tests.search.runs.helpers import copy_of_the_build, evaluator_in
from tests.search.tournament.helpers import (
    HERE,
    descendants,
    function,
    games_in,
    untimed,
    wait_for,
    wait_for_end_of,
)

distributed = pytest.importorskip("distributed")

LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
MATCH = {
    "game": "hextend",
    "agents": ["mcts:nodes=20", function("gated")],
    "rounds": 3,
    "seed": 3,
    "move_timeout": 500,
}


@pytest.fixture
def start(tmp_path):
    processes = []

    def start(kind, *arguments, **variables):
        command = [sys.executable, "-m", f"distributed.cli.dask_{kind}", *arguments, *LOOPBACK]
        variables = {
            "PYTHONPATH": str(HERE.parents[2]),
            "DASK_TEMPORARY_DIRECTORY": str(tmp_path),
        } | variables
        with open(tmp_path / "dask.log", "ab") as log:
            processes.append(subprocess.Popen(command, env=os.environ | variables, stderr=log, cwd=tmp_path))
        return processes[-1]

    yield start
    for process in processes:
        process.kill()
        process.wait()


@pytest.mark.slow
def test_a_cluster_that_loses_a_worker_gives_the_same_games(start, tmp_path):
    notice, gate = tmp_path / "scheduler.json", tmp_path / "gate"
    scheduler = start("scheduler", "--port", "0", "--scheduler-file", notice)
    worker = "worker", "--scheduler-file", notice, "--no-nanny", "--nthreads", "1"
    victim, survivor = start(*worker, GATE=str(gate)), start(*worker)
    local = tournament.run(**MATCH, jobs=2, out=tmp_path / "local")
    wait_for(lambda: notice.exists() and notice.read_text().strip().endswith("}"))
    address = json.loads(notice.read_text())["address"]
    with distributed.Client(address, set_as_default=False) as client:
        client.wait_for_workers(2, timeout=90)

    stop = threading.Event()
    with ThreadPoolExecutor() as threads:
        try:
            running = threads.submit(
                tournament.run, **MATCH, scheduler=address, out=tmp_path / "dask", until=stop
            )
            wait_for(lambda: gate.exists() or running.done())
            orphans = descendants(victim.pid)  # it is in the middle of a game
            victim.kill()
            assert untimed(running.result(90)) == untimed(local)
            assert games_in(tmp_path / "dask") == games_in(tmp_path / "local")
            assert len(orphans) >= 2 and not descendants(survivor.pid)
            wait_for_end_of(orphans)
        finally:
            stop.set()

    with pytest.raises(tournament.TournamentError, match="scheduler"), pytest.MonkeyPatch.context() as patch:
        patch.setattr("search.dispatch._cluster._CONNECT_SECONDS", 2)
        agents = ["random", "random"]
        tournament.run("hextol", agents, 10**9, scheduler=address, progress=lambda _: scheduler.kill())


def test_no_scheduler(monkeypatch):
    monkeypatch.setattr("search.dispatch._cluster._CONNECT_SECONDS", 0.2)
    with socket.socket() as unanswered:
        unanswered.bind(("127.0.0.1", 0))
        with pytest.raises(tournament.TournamentError, match="no Dask scheduler answers"):
            tournament.run(
                "hextol", ["random", "random"], 1, scheduler=f"127.0.0.1:{unanswered.getsockname()[1]}"
            )


def address_of(start, tmp_path, **variables):
    notice = tmp_path / "scheduler.json"
    start("scheduler", "--port", "0", "--scheduler-file", notice, **variables)
    wait_for(lambda: notice.exists() and notice.read_text().strip().endswith("}"))
    return json.loads(notice.read_text())["address"]


@pytest.mark.slow
def test_workers_that_keep_dying_or_lack_an_agent_cause_no_verdict(start, tmp_path):
    address = address_of(start, tmp_path, DASK_DISTRIBUTED__SCHEDULER__ALLOWED_FAILURES="0")
    worker, gate, stop = (
        ("worker", address, "--no-nanny", "--nthreads", "1"),
        tmp_path / "gate",
        threading.Event(),
    )
    victim = start(*worker, GATE=str(gate))
    with ThreadPoolExecutor() as threads:
        try:
            running = threads.submit(tournament.run, **MATCH | {"rounds": 1}, scheduler=address, until=stop)
            wait_for(lambda: gate.exists() or running.done())
            victim.kill()
            start(*worker)
            report = running.result(90)
        finally:
            stop.set()
    assert report.finished and not any(each.forfeits for each in report.standings)

    for absent in "python:path=absent.py,name=f", "ugi:cmd=./absent", f"ugi:cmd={sys.executable} absent.py":
        with pytest.raises(tournament.TournamentError, match="absent"):
            tournament.run(
                "hextol", ["random", absent], 999, sprt=(0, 50), scheduler=address, out=tmp_path / "out"
            )
        assert not games_in(tmp_path / "out")
        (tmp_path / "out" / "tournament.json").unlink()


@pytest.mark.slow
def test_workers_are_sent_the_evaluator_and_refused_by_name_unless_they_have_our_build(
    start, tmp_path, monkeypatch
):
    address, theirs = address_of(start, tmp_path), copy_of_the_build(tmp_path / "theirs")
    worker = "worker", address, "--no-nanny", "--nthreads", "1", "--name"
    start(*worker, "twin", PYTHONPATH=str(theirs))
    (tmp_path / "ours").mkdir()
    monkeypatch.chdir(tmp_path / "ours")
    cluster = "--scheduler", address, "--seed", 1, "--out"
    selfplay = "selfplay", "hextol", "--games", 1, "--nodes", 3, "--evaluator"
    study = "study", "hextol", "--rounds", 1, "--nodes", 1, "--evaluator"

    # Each file is gone by the time that the worker could look for it.
    connect = Cluster.__init__
    for suffix in "npz", "py":
        asked = evaluator_in(Path(), suffix)[0]
        match = "tournament", "hextol", f"mcts:nodes=3,evaluator={asked}", "random", "--rounds", 1
        assert run(*match, "--seed", 1, "--out", f"near-{suffix}")[0] == 0
        with monkeypatch.context() as patch:
            patch.setattr(
                Cluster, "__init__", lambda *given: min(Path().glob("model.*")).unlink() or connect(*given)
            )
            assert run(*match, *cluster, suffix)[0] == 0
            assert run(*selfplay, evaluator_in(Path(), suffix)[0], *cluster, f"data-{suffix}")[0] == 0
        assert games_in(Path(suffix)) == games_in(Path(f"near-{suffix}"))

    def refused(name, *command):
        line = refusal(*command, *cluster, "refused")
        assert f"worker {name} at tcp://" in line and "build" in line and "resumes" in line
        assert not any(file.stat().st_size for file in Path("refused").rglob("games*"))
        shutil.rmtree("refused")
        return line

    asked = evaluator_in(Path(), "py")[0]
    evaluator_in(tmp_path, "py")[1]()  # in the worker's own working folder
    for command in match, (*selfplay, asked), (*study, asked):
        assert f"{tmp_path}/model.py of its own" in refused("twin", *command)
    with (theirs / "search/settings.json").open("a") as file:
        file.write("\n")
    for command in (*match[:2], "random", "--rounds", 1), (*selfplay, "linear"), (*study, "linear"):
        assert "another build of hexsolve" in refused("twin", *command)


@pytest.mark.slow
def test_a_worker_that_joins_with_an_older_build_stops_the_run(start, tmp_path):
    address, old = address_of(start, tmp_path), tmp_path / "old" / "search"
    old.mkdir(parents=True)
    (old / "__init__.py").touch()  # like an earlier release, it has none of the modules that our tasks name
    worker = "worker", address, "--no-nanny", "--nthreads", "1", "--name"
    start(*worker, "good")
    joined, deadline = [], threading.Event()

    def join(report):
        if report.games and not joined:
            joined.append(start(*worker, "late", PYTHONPATH=str(old.parent)))

    timer = threading.Timer(90, deadline.set)
    timer.start()
    try:
        with pytest.raises(tournament.TournamentError, match=r"worker late at .* build of hexsolve"):
            tournament.run("hextol", ["random"], 10**9, scheduler=address, progress=join, until=deadline)
    finally:
        timer.cancel()
