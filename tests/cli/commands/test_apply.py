import json
from pathlib import Path

import pytest

import hexcore
from tests.cli.running import ROOT, refusal, run
from tests.hexcore.positions import deal, played

TABLE = {"game": "hextol", "board": ["33@0,0:1,0"], "hands": [["03", "15"], 2], "comment": "Tuesday"}
MINE, THEIRS = "03@3,0:2,0+66", "04@4,0:5,0"


@pytest.fixture
def table(tmp_path):
    path = tmp_path / "table.json"
    path.write_text(json.dumps(TABLE))
    return path


@pytest.mark.parametrize("game", hexcore.GAMES)
def test_a_whole_game(game):
    end, start = played(game, 0, 1000), hexcore.dumps(deal(game, 0))
    moves = [entry.split("+")[0] for entry in end.history]
    assert run("apply", "-", *moves, stdin=start) == (0, hexcore.dumps(end) + "\n", "")
    assert run("apply", "-", *moves, "--record", stdin=start)[1] == hexcore.dumps(end, record=True) + "\n"


@pytest.mark.parametrize("game", hexcore.GAMES)
def test_each_example_can_be_followed(game):
    path = ROOT / "examples" / f"{game}.json"
    state = hexcore.loads(path.read_bytes())
    dealt = state.sample(0)
    dealt.play(state.legal_moves()[0])
    status, out, _ = run("apply", path, *dealt.history, "--json")
    assert (status, json.loads(out)["board"]) == (0, json.loads(hexcore.dumps(dealt))["board"])


def test_with_no_moves_it_tidies_the_file(table):
    assert run("apply", table)[1] == hexcore.dumps(hexcore.loads(table.read_bytes())) + "\n"


def test_in_place_keeps_a_record(table):
    table.chmod(0o640)
    assert run("apply", table, MINE, "--in-place") == (0, "", "")
    assert run("apply", table, THEIRS, "--in-place", "--json")[1] == table.read_text()
    assert json.loads(table.read_text()).items() >= (TABLE | {"moves": [MINE, THEIRS]}).items()
    assert table.stat().st_mode & 0o777 == 0o640
    assert list(table.parent.iterdir()) == [table]


def test_in_place_follows_a_link(table):
    link = table.with_name("link.json")
    link.symlink_to(table)
    run("apply", link, MINE, "--in-place")
    assert link.is_symlink()
    assert json.loads(table.read_text())["moves"] == [MINE]


def test_an_illegal_move_leaves_the_file_alone(table):
    assert "must touch the layout" in refusal("apply", table, MINE, "04@8,0:9,0", "--in-place")
    assert "add the tile drawn" in refusal("apply", table, "03@3,0:2,0", "--in-place")
    assert json.loads(table.read_text()) == TABLE


def test_a_failed_write_leaves_the_file_alone(table, monkeypatch):
    def fail(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(Path, "replace", fail)
    assert "cannot write it: No space left" in refusal("apply", table, MINE, "--in-place")
    assert json.loads(table.read_text()) == TABLE
    assert list(table.parent.iterdir()) == [table]


def test_in_place_never_drops_part_of_a_file(table):
    for arguments in (["-"], [table, "--ply", 0], [table, "--game", 1]):
        assert "rewrites a whole file" in refusal("apply", *arguments, "--in-place", stdin=json.dumps(TABLE))


def test_ply_branches_off_a_record(table):
    run("apply", table, MINE, THEIRS, "--in-place")
    assert json.loads(run("apply", table, "draw", "--ply", 1, "--record")[1])["moves"] == [MINE, "draw"]


def test_reveal(table):
    assert json.loads(run("apply", table, "--reveal", "1=4-0, 55")[1])["hands"][1] == ["04", "55"]
    run("apply", table, MINE, "--reveal", "1=04,55", "--in-place")
    assert json.loads(table.read_text())["moves"] == ["reveal@1=04,55", MINE]


@pytest.mark.parametrize(
    ("reveal", "message"),
    [
        ("04,55", "not SEAT=TILES"),
        ("x=04", "not SEAT=TILES"),
        ("5=04", "no seat 5"),
        ("1=04", "holds 2 tiles"),
    ],
)
def test_a_bad_reveal(table, reveal, message):
    assert message in refusal("apply", table, "--reveal", reveal)
