"""Moves in words."""

import re

import pytest

import hexcore
from hexcore.teaching import move_in_words
from tests.hexcore.positions import SETUPS, completed, deal, load, random_game

BLOCKED = completed("hexomino", ["000@0,0"], [["345", "355"], ["001"]])


def told_games(start, seed):
    """Each move of a random game: the state before it, the move, its words and the state after."""
    *_, end = random_game(start, seed)
    for ply, entry in enumerate(end.history):
        before = end.at(ply)
        yield before, entry, move_in_words(before.position, entry), end.at(ply + 1)


@pytest.mark.parametrize("setup", SETUPS)
def test_every_seat_is_told_the_same_true_words(setup):
    for before, entry, words, after in told_games(deal(setup, 3), 3):
        assert re.fullmatch(r"[a-z]+s\b[a-z0-9 ,+=-]*[a-z0-9]", words) and not re.search(r"\d,-?\d", words)
        gained = after.scores[before.to_move] - before.scores[before.to_move]
        assert re.findall(r"(\d+) point", words) == [str(abs(gained))] * bool(gained)
        pawns = [sum(map(len, state.position.layout.pawns)) for state in (before, after)]
        assert ("captures" in words) == (pawns[1] < pawns[0])
        for seat in range(before.players if entry != "pass" else 0):
            assert move_in_words(before.view(seat).position, entry) == words


@pytest.mark.parametrize("sequential", [False, True])
def test_hextup_says_win_just_when_the_move_does(sequential):
    starts = [
        hexcore.new_game("hextup", seed=n, max_pips=2, pool_size=4, sequential=sequential) for n in range(20)
    ]
    told = [(words, after.result()) for start in starts for _, _, words, after in told_games(start, 0)]
    wins = [bool(result and len(result.winners) == 1) for _, result in told]
    assert [words.endswith("to win") for words, _ in told] == wins and any(wins)


@pytest.mark.parametrize(
    ("position", "move", "words"),
    [
        (
            {"game": "hextol", "board": ["12@0,-1:1,-1", "23@1,0:0,1"], "hands": [["13"], 7]},
            "13@-1,0:-1,1",
            "lays the 1-3 with its 1 beside a 1 and its 3 beside a 3, enclosing an area for 12 points",
        ),
        (
            {"game": "hextad", "board": ["44@0,0:1,0"], "hands": [7, 7]},
            "05@0,1:0,2",
            "lays the 0-5 with its blank beside a 4, making the sum 0+4=4 for 4 points",
        ),
        (
            {"game": "hextend", "board": ["44@0,0:1,0"], "hands": [["12"], 7]},
            "draw+66",
            "draws a tile, as none fits",
        ),
        (
            {"game": "hexomino", "options": {"side": "colours"}, "board": ["000@0,0"], "hands": [5, 5]},
            "120@1,0",
            "lays the blue-orange-green against 1 tile",
        ),
        ({"game": "heptalion", "hands": [14, 14]}, "cross-diamond@5,0:5,1", "covers a cross and a diamond"),
    ],
)
def test_some_words(position, move, words):
    assert move_in_words(load(position).position, move) == words


@pytest.mark.parametrize("move", ["swap", "swap@345", "swap@355+012"])
@pytest.mark.parametrize("viewer", [0, 1])
def test_a_swap_names_no_tile(move, viewer):
    words = move_in_words(load(BLOCKED).view(viewer).position, move)
    assert words == "swaps a tile, as none fits, and loses 10 points"


@pytest.mark.parametrize("move", ["345@5,5", "pass", "nonsense"])
def test_an_illegal_move_has_no_words(move):
    with pytest.raises(hexcore.MoveError):
        move_in_words(load(BLOCKED).position, move)
