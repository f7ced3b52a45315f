import json

import pytest

import hexcore
from tests.cli.running import refusal, run


def measured(*arguments):
    status, out, err = run("bench", *arguments, "--time", 0.001, "--seed", 1, "--json")
    assert (status, err) == (0, "")
    return json.loads(out)


def test_every_game_by_default():
    rows = measured()
    assert tuple(row["game"] for row in rows) == hexcore.GAMES
    assert all(row["playouts_per_second"] > 0 < row["listing_playouts_per_second"] for row in rows)
    assert [row["game"] for row in rows if row["mean_points"]] == ["hextol", "hextad", "hexomino", "hextiles"]


def test_one_game_with_its_options():
    (numbers,) = measured("hexomino", "--players", 3)
    (colours,) = measured("hexomino", "--players", 3, "-o", "side=colours")
    assert numbers["mean_points"] > colours["mean_points"] + 100


def test_the_columns():
    header, row = run("bench", "Hextwar II", "--time", 0.001)[1].splitlines()
    assert (header.split()[:2], row.split()[0]) == (["Game", "Playouts/s"], "hextwar2")


@pytest.mark.parametrize("seconds", ["0", "-1", "nan", "inf", "soon"])
def test_a_bad_time(seconds):
    assert "--time" in refusal("bench", "--time", seconds)


def test_an_unknown_game():
    assert "is not a game" in refusal("bench", "chess")
    assert "is not a game" in refusal("bench", "")
