import json
import threading

import pytest

import search
from search.coach import review, turns_of
from tests.hexcore.positions import SETUPS, deal, fields, load, played, random_game

HEXTAD = {"game": "hextad", "board": ["14@0,0:1,0"]}


def judged(state, nodes=40, **more):
    return review(state, search.Searcher(seed=1, memory=16), nodes=nodes, **more)


@pytest.mark.parametrize("setup", SETUPS)
def test_every_move_of_a_game_is_judged(setup):
    state = played(setup, 1, 1000)
    history, reported = state.history, []
    moves = judged(state, nodes=8, progress=reported.append)
    assert moves == reported and state.history == history
    assert [move.move for move in moves] == [entry.partition("+")[0] for entry in history]
    for move, turn in zip(moves, turns_of(state), strict=True):
        legal = turn.before.legal_moves()
        assert move.seat == turn.before.to_move and move.best_move in legal
        assert 0 <= move.win <= move.best_win <= 1
        assert move.lost == pytest.approx(move.best_win - move.win, abs=1e-4)
        assert (move.verdict == "forced") == (len(legal) == 1)
    json.dumps([move.as_json() for move in moves], allow_nan=False)


def test_the_blunders_of_an_endgame_are_those_that_the_solver_finds():
    blunders = 0
    for seed in range(4):
        state = played("heptalion", seed, 12).view(0)
        wins = [
            (each.to_move, search.solve(each, memory=16).outcome == "win")
            for each in random_game(state, seed)
        ]
        for move in judged(state, nodes=100_000):
            (seat, could), (next_seat, next_wins) = wins[move.ply : move.ply + 2]
            thrown = could and next_wins != (next_seat == seat)
            assert (move.verdict == "blunder", move.lost, move.exact) == (thrown, float(thrown), True)
            blunders += thrown
    assert blunders


def test_tiles_that_the_mover_cannot_see_change_nothing():
    start = fields(deal("hextad", 3))
    mover, move = start["to_move"], load(start).legal_moves()[0]
    hands, yard = list(start["hands"]), start["boneyard"]
    hands[1 - mover], yard = yard[:7], hands[1 - mover] + yard[7:]
    one, other = load(start, moves=[move]), load(start, hands=hands, boneyard=yard, moves=[move])
    assert judged(one, nodes=400) == judged(other, nodes=400)


def test_a_count_hand_is_judged_on_the_tile_that_it_laid():
    [move] = judged(load(HEXTAD, hands=[7, 7], moves=["35@2,0:3,0"]), nodes=4000)
    assert move.partial and not move.exact
    assert move.best_move.values == (3, 5) and move.best_margin >= move.margin


def test_a_blocked_count_hand_is_not_judged_and_a_reveal_is_no_move():
    state = load(game="hextol", board=["00@0,0:1,0"], hands=[1, 7], moves=["draw", "reveal@0=01,66"])
    state.play(state.legal_moves()[0] + "+55")
    first, second = judged(state)
    assert (first.ply, first.verdict, first.lost) == (0, "unknown", None)
    assert second.ply == 2 and not second.partial


def test_it_stops_when_told_and_keeps_what_is_finished():
    until = threading.Event()
    moves = judged(played("hextol", 1, 9), until=until, progress=lambda move: move.ply == 2 and until.set())
    assert [move.ply for move in moves] == [0, 1, 2]


def test_a_bad_limit_is_refused():
    with pytest.raises(ValueError, match="nodes"):
        judged(played("hextol", 1, 2), nodes=0)


@pytest.mark.parametrize("setup", SETUPS)
def test_a_game_followed_from_one_seat(setup):
    true, followed = played(setup, 2, 14), deal(setup, 2).view(0)
    for entry, turn in zip(true.history, turns_of(true), strict=True):
        hidden = isinstance(followed.hands[turn.before.to_move], int)
        while followed.to_move != turn.before.to_move:  # an unseen Heptalion hand is out
            followed.play("pass")
        followed.play(turn.move if hidden else entry)
    for move, turn in zip(judged(followed, nodes=16), turns_of(followed), strict=True):
        hidden = isinstance(turn.before.hands[move.seat], int)
        assert move.partial == (hidden and move.move.kind == "place")
        assert (move.verdict == "unknown") == (hidden and move.move.kind != "place")
