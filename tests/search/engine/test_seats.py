"""What a chance means with three or four seats: each plays for itself, and picks evenly among equal moves."""

from fractions import Fraction

import pytest

import hexcore
import search
from search.runtime import CALIBRATION_SETTINGS
from tests.hexcore.positions import random_game


def shares_after(state, move):
    state.play(move)
    try:
        if result := state.result():
            return [Fraction(seat in result.winners, len(result.winners)) for seat in range(state.players)]
        options = [shares_after(state, reply) for reply in state.legal_moves()]
        most = max(shares[state.to_move] for shares in options)
        best = [shares for shares in options if shares[state.to_move] == most]
        return [sum(each) / len(best) for each in zip(*best, strict=True)]
    finally:
        state.undo()


def late_positions(seats):
    for seed in range(14):
        *_, end = random_game(hexcore.new_game("heptalion", seats, seed), seed)
        state = end.up_to(len(end.history) - 6)
        if 1 < len(state.legal_moves()) < 7:
            yield state


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize("seats", [3, 4])
def test_late_heptalion_is_worked_out_to_the_end_and_only_what_is_forced_is_called_proven(seats, threads):
    searcher, between = search.Searcher(seed=1, memory=16, threads=threads), 0
    for state in late_positions(seats):
        found = searcher.analyze(state, nodes=300_000, top=9)
        assert len(found.moves) == len(state.legal_moves())
        for row in found.moves:
            assert row.win == pytest.approx(float(shares_after(state, row.move)[state.to_move]), abs=1e-4)
            between += 0 < row.win < 1
            if row.exact:
                assert searcher.solve(state, only=row.move).outcome == ("win" if row.win else "loss")
            else:
                assert row.error > 0
    assert between


@pytest.mark.parametrize("seats", [3, 4])
def test_the_tree_comes_to_the_same_chances(seats):
    gaps = []
    for state in late_positions(seats):
        raw = {f"mcts_{name}": value for name, value in CALIBRATION_SETTINGS.items()}
        best = search.analyze(state, nodes=20_000, top=1, searcher="mcts", seed=1, memory=16, settings=raw)
        truth = shares_after(state, best.best_move)[state.to_move]
        gaps.append(abs(best.moves[0].win - truth))
    assert sum(gaps) / len(gaps) < 0.06


def test_a_seat_that_is_lost_whatever_it_does_favours_no_move():
    def is_lost(state):
        return not any(shares_after(state, move)[state.to_move] for move in state.legal_moves())

    state = next(filter(is_lost, late_positions(3)))
    chosen = {
        search.analyze(state, nodes=300_000, top=1, seed=seed, memory=8).best_move for seed in range(30)
    }
    assert chosen == set(state.legal_moves())
