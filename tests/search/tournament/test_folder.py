import json
import shutil
from contextlib import closing

import pytest

import hexcore
from search import tournament
from search.runs import TOURNAMENT, RunFolder
from search.tournament._folder import Folder
from tests.search.tournament.helpers import HERE, games_in, plan_of, untimed

MATCH = {"game": "hextol", "agents": ["random", "greedy"], "rounds": 3, "seed": 1}


@pytest.fixture(scope="module")
def unbroken(tmp_path_factory):
    folder = tmp_path_factory.mktemp("unbroken")
    return folder, tournament.run(**MATCH, out=folder)


@pytest.fixture
def folder(unbroken, tmp_path):
    return shutil.copytree(unbroken[0], tmp_path / "copy")


def test_a_cut_anywhere_keeps_exactly_the_whole_games(folder):
    whole, plan = games_in(folder), plan_of("hextol", MATCH["agents"], 3, timeout=30)
    lines = whole.splitlines(keepends=True)
    near_ends = [len(lines[0]) + offset for offset in range(-12, 13)]
    for cut in [*range(12), *near_ends, *range(0, len(whole), 97), len(whole) - 1]:
        (folder / "games.jsonl").write_bytes(whole[:cut] + b"\0" * 40 * (cut % 7 == 0))
        with RunFolder(TOURNAMENT, folder) as run, closing(Folder(run)) as opened:
            count = opened.resume(plan).games
        assert whole[:cut].count(b"\n") <= count <= whole[: cut + 1].count(b"\n")
        assert games_in(folder) == b"".join(lines[:count])


def test_a_torn_line_resumes_to_the_same_games(folder, unbroken):
    (folder / "games.jsonl").write_bytes(games_in(folder)[:3000])
    (folder / "times.json").write_text("{")
    assert untimed(tournament.run(**MATCH | {"seed": None}, jobs=2, out=folder)) == untimed(unbroken[1])
    assert games_in(folder) == games_in(unbroken[0])


def test_a_folder_saved_by_an_editor_opens(folder, unbroken):
    for path in folder.glob("*.json*"):
        path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n\r\n"))
    assert tournament.run(**MATCH, out=folder) == unbroken[1]


@pytest.mark.parametrize(
    "damage",
    [
        lambda lines: lines[1:],
        lambda lines: lines[:2] + lines[1:],
        lambda lines: lines + lines[-1:],
        lambda lines: [lines[0][:50] + b"\n", *lines[1:]],
        lambda lines: [*lines[:2], b"my notes"],
        lambda lines: [line.replace(b"\n", b"\r") for line in lines],
        lambda lines: [b"".join(lines).decode().encode("utf-16")],
        lambda lines: [lines[0].replace(b'"winners":[', b'"winners":[7,')],
        lambda lines: [b"[]\n"],
    ],
)
def test_other_damage_is_refused_and_nothing_is_lost(folder, damage):
    damaged = b"".join(damage(games_in(folder).splitlines(keepends=True)))
    (folder / "games.jsonl").write_bytes(damaged)
    with pytest.raises(tournament.TournamentError, match=r"games.jsonl: line \d is not game \d"):
        tournament.run(**MATCH, out=folder)
    assert games_in(folder) == damaged


@pytest.mark.parametrize(
    "change",
    [
        {"game": "hextad"},
        {"agents": ["greedy", "random"]},
        {"agents": ["random", "lookahead:label=greedy"]},
        {"rounds": 4},
        {"seed": 2},
        {"options": {"pool_size": 5}},
        {"gauntlet": True},
        {"sprt": (0, 5)},
        {"move_timeout": 1},
    ],
)
def test_different_settings_are_refused(folder, change):
    before = {path: path.read_bytes() for path in folder.iterdir()}
    with pytest.raises(tournament.TournamentError, match=f"different settings .{next(iter(change))}:"):
        tournament.run(**MATCH | change, out=folder)
    assert {path: path.read_bytes() for path in folder.iterdir()} == before


def test_games_without_settings_and_newer_formats_are_refused(folder):
    (folder / "tournament.json").write_text('{"format": 2}')
    with pytest.raises(tournament.TournamentError, match="upgrade"):
        tournament.run(**MATCH, out=folder)
    (folder / "tournament.json").unlink()
    with pytest.raises(tournament.TournamentError, match=r"has games.jsonl but no"):
        tournament.run(**MATCH, out=folder)


def test_a_format_1_folder_still_opens_and_resumes(tmp_path):
    """format-1/ is frozen: three rounds were planned, and the run was cut off in the third."""
    folder = shutil.copytree(HERE / "format-1", tmp_path / "old")
    kept = games_in(folder).rpartition(b"\n")[0]
    agents = ["greedy:label=Grün", "mcts:nodes=10"]
    report = tournament.run("hextol", agents, 3, options={"pool_size": 5}, sprt=(0, 10), out=folder)
    assert (report.seed, report.games, report.finished) == (7, 6, True)
    assert games_in(folder).startswith(kept)
    records = list(map(json.loads, games_in(folder).splitlines()))
    assert records[4]["hands"] == records[5]["hands"]  # the old deal, and the same one dealt today
    for record in records:
        assert vars(hexcore.loads(json.dumps(record)).result()) == record["meta"]["result"]
