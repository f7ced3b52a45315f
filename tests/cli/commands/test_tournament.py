import json
import os
import pty
import resource
import select
import signal
import sys

import pytest

from tests.cli.running import run, spawn
from tests.search.tournament.helpers import (
    descendants,
    function,
    games_in,
    untimed,
    wait_for,
    wait_for_end_of,
)

MATCH = "tournament", "hextol", "random", "greedy", "--rounds", 1000, "--seed", 1, "--json"


@pytest.fixture(scope="module")
def unbroken(tmp_path_factory):
    folder = tmp_path_factory.mktemp("unbroken")
    return folder, json.loads(run(*MATCH, "--out", folder)[1])


@pytest.fixture
def start():
    processes = []
    yield lambda *args, **kwargs: processes.append(spawn(*args, **kwargs)) or processes[-1]
    for process in processes:
        process.kill()
        process.communicate()


def assert_resumes(folder, unbroken):
    status, out, err = run(*MATCH, "--out", folder)
    assert (status, err) == (0, "")
    assert untimed(json.loads(out)) == untimed(unbroken[1])
    assert games_in(folder) == games_in(unbroken[0])


def test_json_and_the_folder(unbroken):
    folder, report = unbroken
    assert report["games"] == games_in(folder).count(b"\n") == 2000
    best, worst = report["standings"]
    assert (best["agent"], worst["agent"]) == ("greedy", "random")
    assert best["score"] + worst["score"] == pytest.approx(1) and best["elo"] > 100
    assert "Crosstable" in (folder / "report.html").read_text()
    status, out, _ = run("analyze", folder / "games.jsonl", "--game", 7, "--ply", 3, "--nodes", 10, "--json")
    assert status == 0 and json.loads(out)["best_move"]
    assert run("analyze", "-", stdin=games_in(folder).splitlines()[-1])[0] == 0


def test_the_text_report():
    agents = "greedy:label=[red]x\x1b[2J", "random"
    status, out, err = run("tournament", "hextol", *agents, "--rounds", 999, "--seed", 1, "--sprt", "-5,30")
    assert (status, err) == (0, "")
    for part in (
        "95% interval",
        "Margin",
        "Time/move",
        "Pentanomial",
        "Seat 1",
        "Order of play",
        r"[red]x\x1b[2J",
    ):
        assert part in out
    assert "normalized model: H0 Elo -5, H1 Elo 30" in out
    assert "bounds (-2.94, 2.94): H1 accepted" in out


def test_three_seats_say_why_there_are_no_pairs():
    out = run(
        "tournament", "hexomino", "random", "greedy", "--rounds", 1, "--players", 3, "-o", "side=colors"
    )[1]
    assert "side=colours" in out and "6 games" in out and "Pentanomial counts are for two seats" in out


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["random:tc=0+1"], "tc: '0' is not a number above 0"),
        (["random:tc=1+-1"], "is no increment"),
        (["random", "--time-margin", 1], "no agent has a time="),
        (["random", "--head-start", "0,5"], "Heptalion has no points"),
        (["random", "--head-start", "0"], "give points for each"),
        (["random", "--head-start", "0,x"], "not a whole number"),
        (["random", "--openings", "absent.jsonl"], "cannot read 'absent.jsonl'"),
        (["gredy"], "did you mean 'greedy'"),
        (["mcts:node=5"], "did you mean 'nodes'"),
        (["mcts:nodes=0"], "nodes: '0' is too small"),
        (["mcts:time=nan"], "time: 'nan' is not a number above 0"),
        (["mcts:5000"], "write KEY=VALUE"),
        (["mcts:nodes=1,nodes=2"], "given twice"),
        (["mcts:threads=999"], "256"),
        (["python:path=absent.py"], "name= is missing"),
        (["python:path=absent.py,name=f"], "there is no file 'absent.py'"),
        ([function("absent")], "no function of that name"),
        (["ugi:cmd=./absent"], "there is no program './absent'"),
        (["ugi:cmd=sh 'open"], "No closing quotation"),
        (["ugi:cmd=sh,time=40"], "move timeout"),
        (["ugi:cmd=sh", "--players", 3], "UGI is for two seats"),
        (["openspiel:bogus=1"], "bogus"),
        (["random", "random", "--sprt", "0,5"], "two agents, not 3"),
        (["random", "--sprt", "5"], "ELO0,ELO1"),
        (["random", "--sprt", "5,0"], "ELO0 must be below ELO1"),
        (["random", "--sprt-alpha", "0.1"], "needs --sprt"),
        (["random", "--players", 5], "2 to 4 seats"),
        (["random", "--jobs", 2, "--scheduler", "unused"], "does not go with jobs"),
        (["random", "--out", ""], "out: it is empty"),
        (["random", "--out", __file__], "is a file"),
    ],
)
def test_bad_input(arguments, message):
    status, out, err = run("tournament", "heptalion", "random", *arguments, "--rounds", 1)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert message in err


def test_a_missing_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    status, _, err = run(*MATCH, "--scheduler", "unused")
    assert status == 2 and "'cluster' extra" in err


def test_killed_again_and_again_then_resumed(start, tmp_path, unbroken):
    games = tmp_path / "games.jsonl"
    for size in 0, 1, len(games_in(unbroken[0])) // 3:
        process = start(*MATCH, "--jobs", 2, "--out", tmp_path)
        wait_for(lambda size=size: games.exists() and games.stat().st_size >= size)
        workers = descendants(process.pid)
        process.kill()
        process.communicate(timeout=90)
        wait_for_end_of(workers)
    assert_resumes(tmp_path, unbroken)


@pytest.mark.parametrize("room", [100, 50_000])
def test_a_full_disk_then_resumed(start, tmp_path, unbroken, room):
    def limit_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

    env = os.environ | {"PYTHONDONTWRITEBYTECODE": "1"}
    process = start(*MATCH, "--out", tmp_path, preexec_fn=limit_files, env=env)
    out, err = process.communicate(timeout=90)
    assert (process.returncode, out, err.count("\n")) == (2, "", 1)
    assert "cannot write it" in err
    assert_resumes(tmp_path, unbroken)


@pytest.mark.parametrize("ending", [signal.SIGKILL, signal.SIGINT])
def test_a_second_run_is_refused_and_the_first_leaves_nothing_running(start, tmp_path, ending):
    gate, folder = tmp_path / "gate", tmp_path / "out"
    command = "tournament", "hextol", function("gated"), "random", "--rounds", 5, "--move-timeout", 500
    process = start(*command, "--jobs", 2, "--out", folder, env=os.environ | {"GATE": str(gate)})
    wait_for(gate.exists)
    status, _, err = run(*command, "--out", folder)
    assert status == 2 and "in use by another run" in err
    family = descendants(process.pid)
    assert "sleep" in [each.name() for each in family]
    process.send_signal(ending)
    out, err = process.communicate(timeout=90)
    wait_for_end_of(family)
    assert err == ""
    if ending == signal.SIGINT:
        assert process.returncode == 130 and "of 10 games planned" in out
        assert (folder / "report.html").exists()


def test_a_progress_bar_on_a_terminal(start):
    ours, theirs = pty.openpty()
    env = os.environ | {"TERM": "xterm", "COLUMNS": "100"}
    process = start("tournament", "hextol", "random", "greedy", "--rounds", 10**8, stderr=theirs, env=env)
    shown = bytearray()

    def has_shown_the_total():
        if select.select([ours], [], [], 0)[0]:
            shown.extend(os.read(ours, 1 << 16))
        return b"/200000000" in shown

    wait_for(has_shown_the_total)
    process.send_signal(signal.SIGINT)
    assert "Standings" in process.communicate(timeout=90)[0]
    os.close(ours)
    os.close(theirs)
