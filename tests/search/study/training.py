"""Studies that train, which needs PyTorch, so only `make test-train` runs them."""

import json
import shutil
import threading

import pytest

from search import study as studies
from search import training
from search.builds import digest_of
from search.evaluation._choice import WEIGHTS
from search.runs import RunError
from search.tournament.playing import Venue
from search.training import _run
from tests.cli.running import refusal, run
from tests.cli.terminal import CTRL_C, on_terminal

MINUTES = 0.06
QUICK = "--rounds", 2, "--nodes", 1, "--seed", 1
SWEEP = "study", "hextol", "-o", "max_pips=1,3,4", "-o", "pool_size=1", *QUICK


def read(file):
    return json.loads(file.read_text())


def judges_in(variant):
    builds = [read(file)["builds"][0] for file in variant.glob("*/tournament.json")]
    return {name for each in builds for name in each["evaluators"].values()}


def keeping(patch, kept):
    """So little training may win its match or lose it."""
    patch.setattr(_run._Run, "_evidence", lambda self, shares: 9 if kept else -9)


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    """Stopped in the middle of its last variant's training, and then resumed."""
    folder, stop = tmp_path_factory.mktemp("study"), threading.Event()
    record = folder / "variant-3/training/training.json"

    def progress(done, planned, words):
        assert 0 <= done <= planned and "training" in words
        if record.exists() and read(record)["rounds"]:
            stop.set()

    with pytest.MonkeyPatch.context() as patch:
        keeping(patch, True)
        patch.setattr(_run, "_ROUND_SECONDS", (0.5, 90))
        sweep = {"max_pips": {str(n): n for n in (1, 3, 4)}, "pool_size": {"1": 1}}
        given = {"nodes": 1, "seed": 1, "keys": {}, "progress": progress, "until": stop}
        stopped = studies.study("hextol", sweep, 2, Venue(out=folder), train_minutes=MINUTES, **given)
        assert not stopped.finished and "stopped during training" in stopped.warnings[0]
        before = [read(folder / f"variant-{n}/training/training.json")["rounds"] for n in (2, 3)]
        command = *SWEEP, "--train-minutes", MINUTES, "--out", folder
        assert "--jobs 1, not --jobs 2" in refusal(*command, "--jobs", 2)
        status, out, err = run(*command, "--json")
    assert (status, err) == (0, "")
    return folder, json.loads(out), before


def test_each_variant_is_judged_by_its_own_network_and_a_dead_one_gets_none(trained):
    folder, found, _ = trained
    dead, *others = found["variants"]
    assert dead["training"] is None and not (folder / "variant-1/training").exists()
    for name, variant in zip(("variant-2", "variant-3"), others, strict=True):
        digest = digest_of((folder / name / "training/network.npz").read_bytes())
        assert judges_in(folder / name) == {f"network.npz {digest}"}
        assert variant["training"]["digest"] == read(folder / "study.json")["networks"][name] == digest
        assert f"its own network, {digest}" in (folder / "report.html").read_text()
    assert found["warnings"] == [] and found["train_minutes"] == MINUTES


def test_resuming_gives_each_variant_what_is_left_of_its_time(trained):
    folder, found, before = trained
    after = [read(folder / f"variant-{n}/training/training.json")["rounds"] for n in (2, 3)]
    assert after[0] == before[0] and after[1][: len(before[1])] == before[1] != after[1]
    assert all(rounds[-2]["seconds"] < 60 * MINUTES <= rounds[-1]["seconds"] for rounds in after)
    again = run(*SWEEP, "--train-minutes", MINUTES, "--jobs", 2, "--out", folder, "--json")[1]
    assert json.loads(again) == found


def test_other_minutes_or_another_network_cannot_resume_it(trained, tmp_path):
    folder = shutil.copytree(trained[0], tmp_path / "moved")
    for minutes in [], ["--train-minutes", 1]:
        assert "(train_minutes: 0.06, not" in refusal(*SWEEP, *minutes, "--out", folder)
    command, own = (*SWEEP, "--train-minutes", MINUTES, "--out", folder), folder / "variant-2/training"
    shutil.copy(own / "origin.npz", own / "network.npz")
    assert "network of variant-2" in refusal(*command)
    seconds = read(own / "training.json")["rounds"][-1]["seconds"]
    training.train("hextol", own, (seconds + 0.1) / 60, options={"max_pips": 3, "pool_size": 1})
    assert "longer than the others" in refusal(*command)
    shutil.rmtree(own)
    assert "training is missing" in refusal(*command)


@pytest.mark.parametrize(("start", "judge"), [("auto", "network"), ("linear", "linear")])
def test_the_report_says_when_training_kept_nothing(start, judge, tmp_path, monkeypatch):
    keeping(monkeypatch, False)
    command = "study", "hextol", "-o", "max_pips=3", "-o", "pool_size=3", *QUICK, "--evaluator", start
    out = run(*command, "--train-minutes", 0.001, "--out", tmp_path)[1]
    assert "training kept no better network" in out and f"{judge}, as at the start" in out
    assert judges_in(tmp_path / "variant-1") == {judge}


def test_a_users_network_is_adapted_to_more_seats_and_trained_by_two_jobs(tmp_path, monkeypatch):
    keeping(monkeypatch, False)
    command = "study", "heptalion", "--players", 3, *QUICK, "--evaluator", WEIGHTS / "heptalion.npz"
    found = json.loads(run(*command, "--train-minutes", 0.001, "--jobs", 2, "--out", tmp_path, "--json")[1])
    digest = digest_of((tmp_path / "variant-1/training/origin.npz").read_bytes())
    assert judges_in(tmp_path / "variant-1") == {f"origin.npz {digest}"}
    assert found["variants"][0]["training"]["digest"] == digest


def test_a_cluster_trains_and_plays_without_a_folder():
    import distributed

    sizes = {"n_workers": 1, "threads_per_worker": 1, "processes": False}
    with distributed.LocalCluster(**sizes, protocol="tcp", host="127.0.0.1", dashboard_address=None) as own:
        command = "study", "hextol", "-o", "max_pips=3", "-o", "pool_size=3", *QUICK, "--json"
        found = json.loads(run(*command, "--train-minutes", 0.001, "--scheduler", own.scheduler_address)[1])
    assert found["finished"] and found["variants"][0]["training"]["games"] > 0


def test_a_solved_variant_needs_no_training(tmp_path):
    (board := tmp_path / "board").write_text("0123\n4560\n1234\n5601\n")
    out = run("study", "heptalion", "-o", f"board={board}", *QUICK, "--train-minutes", 60)[1]
    assert "Solving needs no training" in out


def test_the_python_form_refuses_minutes_that_are_no_number():
    with pytest.raises(RunError, match="train minutes: "):
        studies.study("hextol", {}, 1, Venue(), train_minutes=-1, keys={}, progress=print, until=None)


def test_ctrl_c_stops_the_training():
    with on_terminal("study", "hextol", "--rounds", 1, "--train-minutes", 60) as terminal:
        terminal.expect("seconds of training")
        terminal.type(CTRL_C)
        terminal.expect("stopped during training")
        assert terminal.status() == 130
