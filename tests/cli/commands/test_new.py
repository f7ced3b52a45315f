import json

import pytest

import hexcore
from tests.cli.running import refusal, run


@pytest.mark.parametrize("game", hexcore.GAMES)
def test_prints_the_deal_of_that_seed(game):
    status, out, err = run("new", game, "--seed", 7)
    assert (status, err) == (0, "")
    assert hexcore.loads(out) == hexcore.new_game(game, seed=7)
    assert run("new", game, "--seed", 7, "--json")[1] == out


def test_deals_differ_without_a_seed():
    assert run("new", "hextol") != run("new", "hextol")


def test_seats_and_options():
    position = json.loads(
        run("new", "Hexomino", "--players", 4, "-o", "side=colors", "-o", "min_pips = 1")[1]
    )
    assert position["options"] == {"side": "colours", "min_pips": 1}
    assert len(position["hands"]) == 4


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_board_comes_from_a_file(tmp_path, encoding):
    (tmp_path / "board.txt").write_bytes(".012\r\n3456\r\n\r\n".encode(encoding))
    position = json.loads(run("new", "heptalion", "-o", f"board={tmp_path / 'board.txt'}")[1])
    assert position["options"] == {"board": [".012", "3456"]}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "Missing argument 'GAME'"),
        (["hexto"], "did you mean 'hextol'?"),
        (["hextol", "--players", 3], "Hextol has 2 seats, not 3"),
        (["hextol", "--seed", "x"], "--seed"),
        (["hextol", "-o", "pool_size"], "write NAME=VALUE"),
        (["hextol", "-o", "pool_size=many"], "is not a whole number"),
        (["hextol", "-o", "pool_size=2", "-o", "pool_size=3"], "given twice"),
        (["hextol", "-o", "seed=2"], "not one of a game's options"),
        (["heptalion", "-o", "board=no-such-file"], "no-such-file: No such file"),
    ],
)
def test_refusals(arguments, message):
    assert message in refusal("new", *arguments)
