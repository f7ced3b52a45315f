import random

import pytest

import hexcore
from search import puzzles
from tests.search.puzzles import checker
from tests.search.puzzles.checker import PUBLISHED


def failed(report):
    return {name for name, holds in report.properties.items() if not holds}


def test_the_published_board_has_every_property():
    report = puzzles.check()
    assert (report.board, report.valid, failed(report), report.symmetries) == (PUBLISHED, True, set(), 8)


def test_a_swap_is_traced_to_its_tiles():
    report = puzzles.check([".....1.....", "....023....", *PUBLISHED[2:]])
    assert (report.valid, failed(report)) == (False, {"tiles"})
    assert report.faults["tiles"] == (
        "04 has 4 places: 3,2:3,3 3,2:4,2 4,1:4,2 5,3:4,3",
        "14 has 2 places: 3,6:4,6 4,7:4,6",
    )


def test_a_wrong_symbol_is_named():
    faults = puzzles.check([".....1.....", *PUBLISHED[1:]]).faults["symbols"]
    assert [line.partition(":")[0] for line in faults] == [
        "0 (cross) is on 7 squares",
        "1 (circle) is on 9 squares",
    ]
    assert " 5,0 " in faults[1]


def test_parts_are_located():
    report = puzzles.check("01.2\n...3\n4")
    assert report.faults["connected"] == ("it is in 3 parts, which start at 0,0 3,0 0,2",)
    assert report.faults["squares"] == ("it has 5 squares",)
    assert report.faults["pairs"] == ("it has 2 pairs",)
    assert "66 has no place" in report.faults["tiles"]


@pytest.mark.parametrize(("rows", "playable"), [(["0" * 128, "0"], True), (["0" * 128, "0.0"], False)])
def test_playable_means_that_a_game_starts(rows, playable):
    assert puzzles.check(rows).properties["playable"] == playable
    if playable:
        assert hexcore.new_game("heptalion", seed=1, board=rows).options["board"]
    else:
        with pytest.raises(hexcore.PositionError):
            hexcore.new_game("heptalion", seed=1, board=rows)


def test_the_largest_board_gets_short_lines():
    report = puzzles.check(["0" * 128] * 128)
    assert failed(report) == {"squares", "pairs", "symbols", "tiles", "playable"}
    assert max(len(line) for lines in report.faults.values() for line in lines) < 300


def test_agrees_with_the_checker_on_random_boards():
    rng = random.Random(1)
    for _ in range(200):
        width = rng.randint(1, 4)
        rows = ["".join(rng.choices("012.", k=width)) for _ in range(rng.randint(0, 3))] + ["0" * width]
        report, places = puzzles.check(rows), checker.tile_places(rows)
        assert report.symmetries == checker.symmetries(rows)
        assert report.properties["connected"] == checker.is_connected(rows)
        wrong = [tile for tile in checker.ALL_TILES if places[tile] != 3]
        assert [line[:2] for line in report.faults["tiles"]] == wrong


@pytest.mark.parametrize("function", [puzzles.check, puzzles.pack, puzzles.symbols])
@pytest.mark.parametrize("board", ["", "...", "017", 5, [1, 2], "0" * 129])
def test_what_is_no_board_is_refused(function, board):
    with pytest.raises(hexcore.PositionError, match="board"):
        function(board)
