"""What each release stored opens, gives the same answers, and can be taken further.

tests/search/training/fitting.py has the training folder, since that needs PyTorch.
"""

import json
from pathlib import Path

import numpy as np
import pytest

from tests.release import files, judging
from tests.release.pinned import changes, each_pinned, released


@pytest.fixture(params=files.STORING)
def release(request, tmp_path, monkeypatch):
    """The test runs in a copy of its files."""
    monkeypatch.chdir(files.copy_of(request.param, tmp_path))
    return request.param


def results(answer):
    """Without what tells of the build."""
    return {key: each for key, each in answer.items() if key not in ("warnings", "format")}


def contents(pattern):
    return {file: file.read_bytes() for file in Path().glob(pattern)}


@each_pinned("features")
def test_a_released_group_of_features_keeps_its_axes_and_its_meaning(key, then):
    """Users' networks have rows for it. Leave it as it was, and add a group with a new name."""
    assert changes(then, judging.features(key, then)) == []


def test_weights_judge_as_they_did(release):
    for name, then in released(release, "evaluators").items():
        leeway = (
            1e-5 if name.endswith(".json") else 0
        )  # the linear evaluator uses the C library's exponential
        expected = [pytest.approx(each, rel=0, abs=leeway) for each in then["outputs"]]
        assert judging.outputs(name, then["setup"]) == expected


@pytest.mark.parametrize("kind", ["tournament", "study", "selfplay"])
def test_a_finished_run_gives_its_answer_without_playing_again(release, kind):
    then, games = released(release, "folders")[kind], contents(f"{kind}/**/games*")
    assert changes(results(then["answer"]), files.answer_to(then["command"])) == []
    assert contents(f"{kind}/**/games*") == games


@pytest.mark.parametrize(
    ("kind", "file"), [("tournament", "games.jsonl"), ("study", "variant-2/skill/games.jsonl")]
)
def test_a_run_that_was_killed_plays_the_rest_of_its_deals(release, kind, file):
    def deals(lines):
        return [(game["hands"], game["boneyard"], game["meta"]["agents"]) for game in map(json.loads, lines)]

    file = Path(kind, file)
    whole = file.read_text().splitlines()
    file.write_text(f"{whole[0]}\n{whole[1][:50]}")
    assert files.answer_to(released(release, "folders")[kind]["command"])["finished"]
    resumed = file.read_text().splitlines()
    assert (resumed[0], deals(resumed)) == (whole[0], deals(whole))


def test_self_play_is_extended_with_shards_of_the_same_arrays(release):
    def arrays(file):
        with np.load(file) as shard:
            return {name: (array.dtype, array.shape[1:]) for name, array in shard.items()}

    then, shards = released(release, "folders")["selfplay"], contents("selfplay/games*")
    now = files.answer_to(then["command"], "--games", 5)
    old, new = (Path("selfplay", name) for name in now["shards"])
    assert (now["games"], now["seed"], {old: old.read_bytes()}) == (5, then["answer"]["seed"], shards)
    assert arrays(old).items() <= arrays(new).items()
    with np.load(new) as shard:
        assert set(shard["game"]) == {3, 4}


def test_browser_games_open_whole_and_play_on(release):
    pytest.importorskip("starlette")
    from tests.release.routes import visiting

    games = released(release, "browser-games")
    with visiting("--data", Path("browser").resolve()) as visitor:
        assert {each["id"] for each in visitor.ask("GET", "/api/recent")["games"]} == games.keys()
        for name, then in games.items():
            table = visitor.read({"id": name})
            assert changes(then, files.browser_game(visitor, table)) == []
            played = visitor.act(table, "move", move=table["moves"][0]["text"])
            if then["match"]:
                played = visitor.act(table, "reply")
            assert played["history"][: table["ply"]] == table["history"]
            assert played["ply"] == table["ply"] + 1 + bool(then["match"])
