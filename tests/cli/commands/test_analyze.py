"""The analyze and solve commands."""

import json
import os
import signal
import time

import pytest

import hexcore
from search.searcher import SEARCHERS
from tests.cli.running import ROOT, refusal, run, spawn
from tests.hexcore.positions import deal, played
from tests.search.engine.endgames import before_the_end


def json_of(*args, state=None, status=0):
    found, out, err = run(*args, "--json", stdin=state and hexcore.dumps(state))
    assert (found, err) == (status, "")
    return json.loads(out)


@pytest.mark.parametrize("searcher", SEARCHERS)
@pytest.mark.parametrize("game", hexcore.GAMES)
def test_every_example(game, searcher):
    file = ROOT / "examples" / f"{game}.json"
    found = json_of("analyze", file, "--nodes", 500, "--searcher", searcher, "--top", 2)
    assert found["best_move"] in hexcore.loads(file.read_text()).legal_moves()
    assert {"exact", "nodes", "seconds"} <= found.keys()
    assert 1 <= len(found["moves"]) <= 2
    assert {"move", "points", "win", "margin", "line"} <= found["moves"][0].keys()


def test_plain_output():
    arguments = "analyze", ROOT / "examples/hextad.json", "--nodes", 3000, "--seed", 1
    status, out, err = run(*arguments)
    assert (status, err) == (0, "")
    assert f": {json_of(*arguments)['best_move']}\n" in out
    assert ["Move", "Points", "Chance", "Error", "Win", "Tie", "Loss", "Margin", "Expected", "line"] in map(
        str.split, out.splitlines()
    )


def test_a_finished_game():
    assert json_of("analyze", "-", state=before_the_end("hextol", 1, 0))["best_move"] is None


@pytest.mark.parametrize("searcher", ["mcts", "alphabeta"])
def test_no_peeking_in_fresh_processes(tmp_path, searcher):
    state = played("hextad", 1, 4)
    answers = []
    for seed in (1, 2):
        file = tmp_path / f"{seed}.json"
        file.write_text(hexcore.dumps(state.view(state.to_move).sample(seed)))
        options = "--nodes", 4000, "--seed", 9, "--searcher", searcher, "--threads", 1, "--json"
        process = spawn("analyze", file, *options, env=os.environ | {"PYTHONHASHSEED": str(seed)})
        answers.append(json.loads(process.communicate()[0]) | {"seconds": None})
    assert (tmp_path / "1.json").read_text() != (tmp_path / "2.json").read_text()
    assert answers[0] == answers[1]


@pytest.mark.skipif(not os.path.isdir("/proc/self/task"), reason="counts a process's threads in /proc")
@pytest.mark.parametrize(("command", "key"), [("analyze", "best_move"), ("solve", "outcome_bounds")])
def test_ctrl_c_prints_the_best_so_far(tmp_path, command, key):
    (tmp_path / "p.json").write_text(hexcore.dumps(deal("hextad", 1)))
    process = spawn(command, tmp_path / "p.json", "--time", 600, "--threads", 2, "--clairvoyant", "--json")
    while len(os.listdir(f"/proc/{process.pid}/task")) < 2:
        assert process.poll() is None
        time.sleep(0.01)
    process.send_signal(signal.SIGINT)
    out, err = process.communicate(timeout=60)
    assert (process.returncode, err) == (130, "")
    assert json.loads(out)[key]


def test_solve():
    state = before_the_end("hextend", 2, 5)
    proof = json_of("solve", "-", state=state)
    assert {"outcome", "margin", "best_move", "line", "nodes", "seconds"} <= proof.keys()
    assert proof["best_move"] in state.legal_moves()
    assert "Best move: " in run("solve", "-", stdin=hexcore.dumps(state))[1]
    assert "(proven)" in run("analyze", "-", "--nodes", 10**7, stdin=hexcore.dumps(state))[1]


def test_solve_out_of_time():
    proof = json_of("solve", "-", "--clairvoyant", "--time", 0.01, state=deal("hextad", 1), status=1)
    assert (proof["outcome"], proof["finished"]) == (None, False)


def test_solve_says_what_is_hidden():
    assert "--clairvoyant" in refusal("solve", "-", stdin=hexcore.dumps(deal("hextol", 1)))


@pytest.mark.parametrize(
    "option",
    ["--time=0", "--time=nan", "--nodes=0", "--depth=x", "--threads=0", "--memory=nan", "--searcher=best"],
)
def test_bad_options(option):
    assert option.split("=")[0] in refusal("analyze", ROOT / "examples/hextol.json", option)


def test_help_names_the_reduction():
    assert "paranoid" in run("analyze", "--help")[1]


def test_what_the_moves_show_of_a_hand():
    file = ROOT / "tests/cases/faults/forced-draw.json"
    inferred, plain = (
        json_of("analyze", file, "--nodes", 9, *flag)["hands"] for flag in ([], ["--no-infer"])
    )
    assert inferred[0] is plain[0] is None
    assert inferred[1]["05"] < 0.2 < 0.6 < plain[1]["05"] < inferred[1]["03"]


@pytest.mark.parametrize(
    "command", [["analyze", "--nodes", 9], ["review", "--nodes", 9], ["show"], ["moves"]]
)
def test_a_record_that_contradicts_itself_opens_with_a_warning(command):
    status, out, err = run(*command, ROOT / "tests/cases/faults/wrong-reveal.json")
    assert (status, bool(out), err.count("\n")) == (0, True, 2)
    assert "wrong-reveal.json: moves[0]: draw: seat 1 could not have been blocked" in err


def test_a_wrong_reveal_is_warned_of_as_it_is_entered():
    reveal = "1=03,04,05,13,14,16,22,23,24"
    status, _, err = run("apply", ROOT / "tests/cases/faults/forced-draw.json", "--reveal", reveal)
    assert (status, err.count("could not have been blocked")) == (0, 2)
