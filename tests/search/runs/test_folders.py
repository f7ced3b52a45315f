"""What holds for the folder of every kind of run. Cases that need PyTorch are in fitting.py."""

import errno
import itertools
import json
import os
import shutil

import pytest

from search.evaluation._choice import WEIGHTS
from search.runs import RunFolder
from search.runs._kinds import KINDS
from tests.cli.running import refusal, run

SMALL = "hextol", "-o", "max_pips=2", "-o", "pool_size=2"
COMMANDS = {
    "tournament": ("tournament", *SMALL, "mcts:nodes=2", "random", "--rounds", 2),
    "study": ("study", *SMALL, "--rounds", 2, "--nodes", 1),
    "training": ("train", "hextol", "--minutes", 1, "--from", "network"),
    "selfplay": ("selfplay", *SMALL, "--games", 2, "--nodes", 2),
}
PLAYING = ["tournament", "study", "selfplay"]


@pytest.fixture(scope="module", autouse=True)
def training_stops_before_its_first_round():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("search.training._run.require", lambda *_: None)
        patch.setattr("search.training._run._Run.__init__", lambda *_: None)
        patch.setattr("search.training._run._Run.finish", lambda _: None)
        yield


@pytest.fixture(scope="module")
def folders(tmp_path_factory, training_stops_before_its_first_round):
    root = tmp_path_factory.mktemp("runs")
    for kind, command in COMMANDS.items():
        assert run(*command, "--seed", 1, "--out", root / kind)[::2] == (0, "")
    return root


@pytest.fixture
def folder(folders, kind, tmp_path):
    return shutil.copytree(folders / kind, tmp_path / kind)


def files_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def record_of(folder):
    return json.loads((folder / f"{folder.name}.json").read_text())


def refused_whole(folder, *command):
    before = files_in(folder)
    line = refusal(*command, "--out", folder)
    assert files_in(folder) == before
    return line


@pytest.mark.parametrize(("kind", "intruder"), list(itertools.permutations(COMMANDS, 2)))
def test_another_kind_of_run_is_refused(folder, kind, intruder):
    assert (
        kind[:4] in refused_whole(folder, *COMMANDS[intruder]).partition(" holds ")[2].partition(", not")[0]
    )


@pytest.mark.parametrize("kind", COMMANDS)
def test_one_process_at_a_time(folder, kind):
    [own] = [each for each in KINDS if each.record == f"{kind}.json"]
    with RunFolder(own, folder):
        assert "in use by another run" in refused_whole(folder, *COMMANDS[kind])


@pytest.mark.parametrize("kind", COMMANDS)
def test_the_seed_is_the_folders(folder, kind):
    assert "(seed: 1, not 2); leave out --seed" in refused_whole(folder, *COMMANDS[kind], "--seed", 2)
    assert run(*COMMANDS[kind], "--out", folder)[::2] == (0, "") and record_of(folder)["seed"] == 1


@pytest.mark.parametrize("kind", COMMANDS)
def test_a_damaged_record_is_named_as_that(folder, kind):
    file = folder / f"{kind}.json"
    whole = file.read_bytes()
    for content in b"", whole[:40], b"[]", b"\x81\x8d", b"[" * 10**5, b'{"format": 1}', whole + whole:
        file.write_bytes(content)
        line = refused_whole(folder, *COMMANDS[kind]).removeprefix(f"hexsolve: {file}")
        assert line.startswith(" is damaged: ") and "position" not in line and "hexsolve new" not in line
    file.unlink()
    assert f"but no {kind}.json" in refused_whole(folder, *COMMANDS[kind])
    file.write_text(whole.decode().replace("\n", "\r\n"), encoding="utf-16")
    assert run(*COMMANDS[kind], "--out", folder)[0] == 0


@pytest.mark.parametrize("kind", PLAYING)
@pytest.mark.parametrize(
    ("builds", "words"), [([{"first_game": 1, "build": "0.0 abc"}], "0.0 abc"), (None, "an earlier build")]
)
def test_another_build_resumes_with_a_warning(folder, kind, builds, words):
    record = record_of(folder)
    [ours] = record.pop("builds")
    del record["contents"]
    (folder / f"{kind}.json").write_text(json.dumps(record | ({"builds": builds} if builds else {})))
    for file in folder.glob("variant-1/skill/games.jsonl" if kind == "study" else "games.jsonl"):
        file.write_bytes(file.read_bytes().partition(b"\n")[0])
    for _ in range(2):
        status, out, err = run(*COMMANDS[kind], *["--games", 3] * (kind == "selfplay"), "--out", folder)
        assert status == 0 and (out + err).count("were begun by") == 1 and words in out + err
    earlier, later = record_of(folder)["builds"]
    assert later["first_game"] > earlier["first_game"] == 1 and later["build"] == ours["build"]


@pytest.mark.parametrize("kind", COMMANDS)
def test_a_full_disk_names_the_file_and_the_run_resumes(kind, folders, tmp_path, monkeypatch):
    fsync, writes = os.fsync, itertools.count()

    def fill_up(descriptor):
        if next(writes) >= 2 - (kind == "training"):
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        fsync(descriptor)

    folder = tmp_path / kind
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", fill_up)
        line = refusal(*COMMANDS[kind], "--seed", 1, "--out", folder)
    assert line.startswith(f"hexsolve: {folder}/") and "No space left" in line and "command resumes" in line
    assert run(*COMMANDS[kind], "--out", folder)[0] == 0
    assert record_of(folder) == record_of(folders / kind)
    assert {path.name for path in files_in(folder)} == {path.name for path in files_in(folders / kind)}


@pytest.mark.parametrize("kind", ["selfplay"])
@pytest.mark.parametrize(
    "damage",
    [lambda shard: b"", lambda shard: shard[:-30], lambda shard: shard[:900] + b"\0" * 50 + shard[950:]],
    ids=["empty", "cut", "overwritten"],
)
def test_a_damaged_shard_does_not_count(folder, kind, damage):
    [shard] = folder.glob("*.npz")
    shard.write_bytes(damage(shard.read_bytes()))
    assert f"{shard} is damaged" in refused_whole(folder, *COMMANDS[kind], "--games", 3)
    shard.unlink()
    assert "holds 3 games in 1 shard" in run(*COMMANDS[kind], "--games", 3, "--out", folder)[1]


@pytest.mark.parametrize("kind", ["selfplay"])
def test_a_shard_under_another_name_does_not_count(folder, kind):
    shutil.copy(folder / "games-0000000-0000001.npz", folder / "games-0000002-0000003.npz")
    assert "other games than its name says" in refused_whole(folder, *COMMANDS[kind], "--games", 5)


def test_training_keeps_its_origin_through_its_first_round(tmp_path):
    train, folder, mine = ("train", "hextol", "--minutes", 1), tmp_path / "training", tmp_path / "mine.npz"
    shutil.copy(WEIGHTS / "hextol.npz", mine)
    assert run(*train, "--from", mine, "--out", folder)[0] == 0
    begun = files_in(folder)
    assert run(*train, "--out", folder)[0] == 0
    assert files_in(folder) == begun and record_of(folder)["from"] == "mine.npz"
    assert "leave out --from" in refused_whole(folder, *train, "--from", "network")
    assert run(*train, "--out", tmp_path / "blank")[0] == 0
    assert "(from: null, not" in refused_whole(tmp_path / "blank", *train, "--from", mine)
    mine.write_bytes(mine.read_bytes() + b"\0")
    assert "(from: content with the digest" in refused_whole(folder, *train, "--from", mine)


def test_training_that_never_copied_its_origin_asks_for_it_again(tmp_path):
    assert run(*COMMANDS["training"], "--out", tmp_path)[0] == 0
    (tmp_path / "origin.npz").unlink()
    assert "give the same --from again" in refused_whole(tmp_path, *COMMANDS["training"][:-2])
    assert run(*COMMANDS["training"], "--out", tmp_path)[0] == 0
    assert (tmp_path / "origin.npz").exists()


@pytest.mark.parametrize("kind", COMMANDS)
def test_an_empty_name_is_not_the_working_folder(kind, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert "out: it is empty" in refusal(*COMMANDS[kind], "--out", "")
    assert not files_in(tmp_path)


def test_a_refusal_shows_how_two_agents_of_one_label_differ(tmp_path):
    command = "tournament", *SMALL, "--rounds", 1
    assert run(*command, "mcts:nodes=2,label=mcts", "random", "--out", tmp_path)[0] == 0
    line = refused_whole(tmp_path, *command, "mcts:nodes=3,label=mcts", "random")
    assert '"nodes": 2' in line and '"nodes": 3' in line
