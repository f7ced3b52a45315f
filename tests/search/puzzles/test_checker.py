"""The independent checker refuses what it should, or its approval would mean nothing."""

import pytest

from tests.search.puzzles import checker
from tests.search.puzzles.checker import PUBLISHED

SWAPPED = (".....1.....", "....023....", *PUBLISHED[2:])
DISGUISED = tuple(row.translate(str.maketrans("0123456", "3456012")) for row in checker.turned(PUBLISHED))


def test_validity():
    assert checker.is_valid(PUBLISHED)
    assert checker.is_valid(DISGUISED)
    assert not checker.is_valid(SWAPPED)


@pytest.mark.parametrize("board", [SWAPPED, DISGUISED, DISGUISED[::-1]])
def test_refuses_an_invalid_or_disguised_board(board):
    with pytest.raises(AssertionError):
        checker.accept_arrangements([board], PUBLISHED)
    with pytest.raises(AssertionError):
        checker.accept_shapes([board])


@pytest.mark.parametrize(
    "moves", [["01@1,0:0,0"], ["01@0,0:3,0"], ["01@0,0:1,0", "01@2,0:3,0"], ["01@0,0:1,0", "11@1,0:1,1"]]
)
def test_refuses_a_bad_layout(moves):
    checker.accept_layout(["01@2,0:3,0", "11@1,0:1,1"], ["0101", ".1.."])
    with pytest.raises(AssertionError):
        checker.accept_layout(moves, ["0101", ".1.."])
