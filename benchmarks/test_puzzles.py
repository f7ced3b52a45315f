"""The puzzles as a user runs them: whole commands, with start-up and the solver's import."""

import json

import pytest

from tests.cli.running import spawn
from tests.search.puzzles import checker


def timed(benchmark, *args):
    def command():
        return json.loads(spawn("puzzle", *args, "--json").communicate()[0])

    return benchmark.pedantic(command, rounds=3), benchmark.stats["median"]


def test_a_hundred_arrangements(benchmark, meets):
    found, seconds = timed(benchmark, "symbols", "--count", 100, "--seed", 1)
    checker.accept_arrangements(found["boards"], checker.PUBLISHED)
    assert len(found["boards"]) == 100
    meets("100 Heptalion arrangements, seconds", seconds, at_most=10)


def test_all_fully_symmetric_shapes(benchmark, meets):
    found, seconds = timed(benchmark, "shapes", "--seed", 1)
    checker.accept_shapes(found["boards"])
    assert found["proved"]
    meets("all fully symmetric shapes, seconds", seconds, at_most=10)


def test_packing_the_published_board(benchmark, meets):
    packed, seconds = timed(benchmark, "pack")
    checker.accept_layout(packed["moves"], checker.PUBLISHED)
    assert packed["tiles"] == 24
    meets("packing the published board, seconds", seconds, at_most=2)


@pytest.mark.parametrize("symmetry", [8, 1])
def test_packing_another_board(benchmark, meets, tmp_path, symmetry):
    board = spawn("puzzle", "shapes", "--count", 1, "--seed", 1, "--symmetry", symmetry).communicate()[0]
    (tmp_path / "board.txt").write_text(board)
    packed, seconds = timed(benchmark, "pack", tmp_path / "board.txt")
    checker.accept_layout(packed["moves"], board.split())
    meets(f"packing a board of symmetry {symmetry}, seconds", seconds, at_most=2)
