import json
import threading
from statistics import correlation, fmean

import pytest

import hexcore
import search
from search.coach import (
    FAULTS,
    Effort,
    mistakes_of,
    review,
    summary_of,
    turns_of,
    weigh,
)
from tests.hexcore.positions import SETUPS, deal, fault, fields, load, played, random_game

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


def test_tiles_that_the_mover_cannot_see_change_nothing_but_the_luck():
    start = fields(deal("hextad", 3))
    mover, move = start["to_move"], load(start).legal_moves()[0]
    hands, yard = list(start["hands"]), start["boneyard"]
    hands[1 - mover], yard = yard[1:8], yard[:1] + hands[1 - mover] + yard[8:]
    one, other = load(start, moves=[move]), load(start, hands=hands, boneyard=yard, moves=[move])
    [first], [second] = judged(one, nodes=400), judged(other, nodes=400)
    assert first.as_json() | {"luck": 0} == second.as_json() | {"luck": 0}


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


def test_a_thrown_win_is_a_blunder():
    [move] = judged(fault("thrown-win"), nodes=10**8)
    assert (move.verdict, move.exact, move.error, move.win, move.best_win) == ("blunder", True, 0, 0, 1)


@pytest.mark.parametrize("nodes", [10, 1000, 30_000])
def test_a_search_too_short_to_prove_the_position_claims_no_proof(nodes):
    [move] = judged(fault("thrown-win"), nodes=nodes)
    assert move.verdict == "blunder" or (not move.exact and move.error > 0)


def from_ply(game, first, last=None):
    state = game.at(first)
    for entry in game.history[first:last]:
        state.play(entry)
    return state


def test_a_lost_tie_is_proven():
    move = judged(from_ply(fault("lost-tie"), 20, 27), nodes=2_000_000)[0]
    assert (move.verdict, move.exact, move.best_margin, move.margin) == ("blunder", True, 0, -8)


@pytest.mark.parametrize("setup", ["hextol", "hextend", "hextwar1", "hexomino", "heptalion"])
@pytest.mark.parametrize("nodes", [30, 3000])
def test_whatever_is_called_proven_is(setup, nodes):
    game = played(setup, 6, 1000)
    state = from_ply(game, len(game.history) - 8)
    wins, proofs = {"win": 1, "tie": 0.5, "loss": 0}, 0
    for move in judged(state, nodes=nodes):
        if move.error == 0:
            searcher, before = search.Searcher(memory=16), state.up_to(move.ply)
            best, own = searcher.solve(before), searcher.solve(before, only=move.move)
            assert (move.best_win, move.win) == (wins[best.outcome], wins[own.outcome])
            assert not move.exact or (move.best_margin, move.margin) == (best.margin, own.margin)
            proofs += 1
        assert move.error == 0 or not move.exact
    assert proofs


def test_a_verdict_within_the_error_says_so():
    moves = [move for seed in range(3) for move in judged(played("hextad", seed, 10), nodes=100)]
    for move in moves:
        is_near = any(move.lost - move.error < least <= move.lost + move.error for least in FAULTS.values())
        assert move.unsure == (is_near and move.verdict != "forced")
    assert {move.unsure for move in moves} == {True, False}


def test_luck_is_the_chance_after_a_draw_less_the_mean():
    start = played("hextol", 3, 6).view(played("hextol", 3, 6).to_move)
    move = search.analyze(start, nodes=500, seed=1).best_move
    draws = search.Searcher(seed=1).weigh_draws(start, move, nodes=2000)
    assert sum(chance for chance, _ in draws.values()) == pytest.approx(1)
    assert len(draws) == start.position.holdings.unseen[0].bit_count()
    lucks = {}
    for tile in draws:
        state = start.copy()
        state.play(f"{move}+{tile}")
        lucks[tile] = judged(state, nodes=8000)[0].luck
    assert abs(fmean(lucks.values())) < 0.01 and max(lucks.values()) > 0.02
    assert correlation([win for _, win in draws.values()], list(lucks.values())) > 0.7


def test_luck_averages_zero_over_the_boneyard_whatever_the_other_hand_holds():
    start = fields(deal("hextol", 3))
    move = load(start).legal_moves()[0]
    lucks = [judged(load(start, moves=[f"{move}+{tile}"]), nodes=1200)[0].luck for tile in start["boneyard"]]
    assert abs(fmean(lucks)) < 0.0001 < max(lucks)


def test_the_luckier_of_two_equal_players_does_better():
    lucks, margins = [], []
    for seed in range(12):
        state = deal("hexomino", seed)
        while not state.is_over():
            state.play(max(state.legal_moves(), key=state.points))
        moves = judged(state, nodes=4)
        assert [move.luck is not None for move in moves] == ["+" in entry for entry in state.history]
        lucks.append(summary_of(moves, 0)["luck"] - summary_of(moves, 1)["luck"])
        margins.append(state.result().scores[0] - state.result().scores[1])
    assert correlation(lucks, margins) > 0.3


def test_with_three_seats_verdicts_agree_or_are_unsure():
    reviews = [
        review(fault("three-seats"), search.Searcher(seed=seed, memory=16), nodes=nodes)
        for nodes in (20_000, 100_000)
        for seed in (1, 2)
    ]
    sure = [
        {move.verdict.replace("best", "good") for move in moves if not move.unsure}
        for moves in zip(*reviews, strict=True)
    ]
    assert max(map(len, sure)) == 1 and sum(map(len, sure)) > len(sure) / 2


@pytest.mark.parametrize("setup", ["hextol", "hextup", "hextwar2", "hexomino-colours", "heptalion-3"])
def test_explaining_a_review_changes_no_figure(setup):
    state = played(setup, 1, 1000)
    plain, told = (search.review(state, nodes=8, seed=1, memory=16, explain=each) for each in (False, True))
    for before, move in zip(plain, told, strict=True):
        assert before.as_json().items() <= move.as_json().items() and "why" not in before.as_json()
        assert bool(move.why) == (move.verdict not in ("best", "forced"))
        assert not move.why or move.best_move in " ".join(move.why)


def test_a_count_hand_is_explained_but_not_set_again():
    [move] = judged(load(HEXTAD, hands=[7, 7], moves=["35@2,0:3,0"]), nodes=4000, explain=True)
    assert move.partial and move.verdict in FAULTS and move.best_move in move.why[0]
    assert mistakes_of([move]) == []


def test_an_answer_is_weighed_as_a_review_would():
    state = from_ply(game := played("heptalion", 1, 1000), 10)
    mistakes = mistakes_of(judged(state, nodes=100_000))
    assert mistakes and [move.lost for move in mistakes] == sorted((m.lost for m in mistakes), reverse=True)
    for move in mistakes:
        before, searcher = game.up_to(10 + move.ply), search.Searcher(seed=1, memory=16)
        same, best = (
            weigh(before, each, searcher, Effort(nodes=100_000)) for each in (move.move, move.best_move)
        )
        assert (same.ply, same.verdict, same.lost, same.exact) == (10 + move.ply, "blunder", 1, True)
        assert best.verdict == "best" and "It is proven to win." in best.why and same.why


def test_an_answer_must_be_legal_and_from_a_listed_hand():
    searcher, limits = search.Searcher(memory=4), Effort(nodes=10)
    with pytest.raises(hexcore.MoveError, match="illegal"):
        weigh(deal("hextol", 1), "pass", searcher, limits)
    with pytest.raises(hexcore.UnknownTilesError, match="count"):
        weigh(load(HEXTAD, hands=[7, 7]), "35@2,0:3,0", searcher, limits)


@pytest.mark.parametrize("function", [search.review, search.explain])
def test_the_python_forms_name_a_slip(function):
    with pytest.raises(TypeError, match="new_game"):
        function("hextol")
    with pytest.raises(ValueError, match="nodes"):
        function(played("hextol", 1, 2), nodes="many")


def test_a_seat_is_picked_or_refused():
    state = played("hextol", 1, 4)
    assert {move.seat for move in search.review(state, nodes=8, seat=1, memory=4)} == {1}
    with pytest.raises(ValueError, match="no seat 2"):
        search.review(state, seat=2)
