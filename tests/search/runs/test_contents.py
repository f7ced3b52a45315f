"""Whatever decides a run's games is read once, named by its content, and checked on resuming."""

import json
import os
import shutil
from pathlib import Path

import numpy as np
import pytest

import hexcore
from search import builds, tournament
from search.dispatch import _jobs
from tests.cli.running import ROOT, refusal, run
from tests.search.runs.helpers import copy_of_the_build, evaluator_in
from tests.search.tournament.helpers import games_in, records_in

SUFFIXES = ["npz", "json", "py"]


def command_for(kind, evaluator):
    return {
        "tournament": (
            "tournament",
            "hextol",
            f"mcts:nodes=3,evaluator={evaluator},label=a",
            "random",
            "--rounds",
            1,
        ),
        "study": ("study", "hextol", "--rounds", 1, "--nodes", 1, "--evaluator", evaluator),
        "selfplay": ("selfplay", "hextol", "--games", 1, "--nodes", 3, "--evaluator", evaluator),
    }[kind]


def played_in(folder):
    shards = [np.load(file)["actions"].tolist() for file in folder.glob("games-*.npz")]
    return shards + [file.read_bytes() for file in sorted(folder.rglob("games.jsonl"))]


@pytest.mark.parametrize(
    ("kind", "suffix"), [*(("tournament", each) for each in SUFFIXES), ("study", "npz"), ("selfplay", "py")]
)
def test_an_evaluator_that_is_replaced_changes_no_game_and_cannot_resume(kind, suffix, tmp_path, monkeypatch):
    asked, spoil = evaluator_in(tmp_path, suffix)
    command = *command_for(kind, asked), "--seed", 1, "--out"
    assert run(*command, tmp_path / "calm")[0] == 0
    start = _jobs.Jobs.__init__
    monkeypatch.setattr(_jobs.Jobs, "__init__", lambda *arguments: spoil() or start(*arguments))
    assert run(*command, tmp_path / "meddled")[0] == 0
    assert played_in(tmp_path / "meddled") == played_in(tmp_path / "calm") != []
    assert "content with the digest" in refusal(*command, tmp_path / "calm")
    assert run(*command, tmp_path / "spoiled")[0] == 0
    assert played_in(tmp_path / "spoiled") != played_in(tmp_path / "calm")


def test_self_play_knows_its_evaluator_under_another_name(tmp_path):
    asked, spoil = evaluator_in(tmp_path, "npz")
    assert run(*command_for("selfplay", asked), "--out", tmp_path / "data")[0] == 0
    copy = shutil.copy(asked, tmp_path / "copy.npz")
    spoil()
    assert "digest" in refusal(*command_for("selfplay", asked), "--games", 2, "--out", tmp_path / "data")
    assert run(*command_for("selfplay", copy), "--games", 2, "--out", tmp_path / "data")[::2] == (0, "")


def test_an_earlier_releases_tournament_is_held_to_the_evaluator_that_it_noted(tmp_path):
    asked, spoil = evaluator_in(tmp_path, "json")
    command, file = (*command_for("tournament", asked), "--out", tmp_path), tmp_path / "tournament.json"
    assert run(*command)[0] == 0
    file.write_text(json.dumps({k: v for k, v in json.loads(file.read_text()).items() if k != "contents"}))
    assert run(*command)[0] == 0
    spoil()
    assert "evaluator of a: content" in refusal(*command)


@pytest.mark.parametrize("kind", ["tournament", "study", "selfplay"])
@pytest.mark.parametrize("asked", ["theirs.npz", "theirs.py:judge"])
def test_an_evaluator_that_only_the_workers_have_is_refused_in_words(kind, asked):
    line = refusal(*command_for(kind, asked), "--scheduler", "unused", "--out", os.devnull)
    assert "cannot read the evaluator 'theirs." in line and "copy it here" in line and "Error" not in line


def test_an_agents_file_that_changes_stops_the_run_and_resumes_with_a_warning(tmp_path, monkeypatch):
    file = tmp_path / "mine.py"
    file.write_text("def move(view): return view.legal_moves()[0]")
    command = "tournament", "heptalion", f"python:path={file},name=move", "random", "--rounds", 1
    assert run(*command, "--out", tmp_path)[0] == 0
    (tmp_path / "games.jsonl").write_bytes(games_in(tmp_path).partition(b"\n")[0])
    start = _jobs.Jobs.__init__

    def edit_and_start(*arguments):
        file.write_text("def move(view): return view.legal_moves()[-1]")
        start(*arguments)

    monkeypatch.setattr(_jobs.Jobs, "__init__", edit_and_start)
    assert f"{file} is another build" in refusal(*command, "--out", tmp_path)
    assert len(records_in(tmp_path)) == 1
    assert "whose file has changed" in run(*command, "--out", tmp_path)[1]


def test_an_opening_is_dealt_only_hands_that_its_moves_allow(tmp_path):
    book = Path(shutil.copy(ROOT / "tests/cases/faults/opening.jsonl", tmp_path))
    match = {"game": "hextol", "agents": ["greedy", "random"], "rounds": 50, "seed": 1, "openings": book}
    tournament.run(**match, out=tmp_path)
    hands = {tuple(record["hands"][0]) for record in records_in(tmp_path)}
    # Seat 0 had to draw beside 33, so only the tile that it drew can have a 3.
    assert len(hands) > 40 and {sum("3" in tile for tile in hand) for hand in hands} == {0, 1}
    book.write_text(hexcore.dumps(hexcore.loads(book.read_text()), one_line=True))
    with pytest.raises(tournament.TournamentError, match="opening records"):
        tournament.run(**match, out=tmp_path)


def test_a_study_has_one_evaluator_and_prints_it(tmp_path):
    command = "study", "hextad", "-o", "pool_size=5,7", "--rounds", 1, "--nodes", 1, "--out", tmp_path
    for _ in range(2):
        assert "a move, judged by network\n" in run(*command)[1]
    matches = [json.loads(file.read_text()) for file in tmp_path.glob("variant-*/*/tournament.json")]
    assert {name for each in matches for name in each["builds"][0]["evaluators"].values()} == {"network"}
    assert "judged by network" in (tmp_path / "report.html").read_text()


def test_a_study_that_an_earlier_release_mixed_says_so(tmp_path):
    command = "study", "hextend", "-o", "pool_size=5,7", "--rounds", 1, "--nodes", 1, "--out", tmp_path
    assert run(*command)[0] == 0
    shutil.rmtree(tmp_path / "variant-2")
    record = json.loads((tmp_path / "study.json").read_text())
    del record["evaluator"]
    (tmp_path / "study.json").write_text(json.dumps(record))
    out = run(*command)[1]
    assert "judged by linear and network" in out and "cannot be compared" in out


def test_a_build_is_its_source_and_weights_wherever_they_were_compiled(tmp_path, monkeypatch):
    ours = builds.installed_build()
    root = copy_of_the_build(tmp_path)
    monkeypatch.setattr(builds, "_folders", lambda: {name: root / name for name in ("hexcore", "search")})

    def after_adding_to(pattern):
        with min(root.glob(pattern)).open("ab") as file:
            file.write(b" ")
        return builds.installed_build()

    assert builds.installed_build() == after_adding_to("search/mcts/*.so") == ours
    changed = [
        "hexcore/play/*.py",
        "search/settings.json",
        "search/evaluation/weights/*.npz",
        "search/compiled.json",
    ]
    assert len({ours, *map(after_adding_to, changed)}) == 5
    (root / "search/compiled.json").unlink()
    assert builds.installed_build() != after_adding_to("search/mcts/*.so")


def test_a_job_of_another_build_plays_no_game(tmp_path, monkeypatch):
    monkeypatch.setattr(_jobs, "this_build", lambda: "what it was")
    assert "another build" in refusal("tournament", "hextol", "random", "--rounds", 1, "--out", tmp_path)
    assert not games_in(tmp_path)


def test_self_play_tells_apart_two_functions_of_one_file(tmp_path):
    file, out = tmp_path / "model.py", ("--games", 2, "--out", tmp_path / "data")
    asked, _ = evaluator_in(tmp_path, "py")
    file.write_text(file.read_text() + "other = lambda observations, masks: (None, np.ones(len(masks)))\n")
    assert run(*command_for("selfplay", asked), *out[2:])[0] == 0
    assert '"model.py:judge", not "model.py:other"' in refusal(
        *command_for("selfplay", f"{file}:other"), *out
    )
    assert run(*command_for("selfplay", asked), *out)[::2] == (0, "")
