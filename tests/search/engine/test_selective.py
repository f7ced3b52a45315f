"""What the selective search leaves out is never called proven."""

import threading
from collections import defaultdict

import pytest

import search
from search.alphabeta._root import RootSearch
from tests.hexcore.positions import played
from tests.search.engine.endgames import SETUPS, before_the_end, endgame

RECKLESS = {"selectivity": 4, "futility": 0.01}


def share_of(margin):
    return (margin > 0) + (margin == 0) / 2


@pytest.mark.parametrize("setup", SETUPS)
@pytest.mark.parametrize("seed", range(3))
@pytest.mark.slow
def test_whatever_is_called_exact_agrees_with_plain_minimax(setup, seed):
    state, margins = endgame(setup, seed + 40, most_nodes=2500)
    for threads, top, settings in ((1, 1, RECKLESS), (1, 99, RECKLESS), (2, 2, {"selectivity": 0.7})):
        searcher = search.Searcher("alphabeta", threads=threads, memory=1, settings=settings)
        for depth in (1, 2, 3, 5, 9, 200):
            found = searcher.analyze(state, depth=depth, top=top)
            for move in found.moves:
                if move.exact:
                    assert move.win == share_of(margins[move.move])
                    assert move.margin in (None, margins[move.move])
            if found.exact:
                assert margins[found.best_move] == max(margins.values())
        assert found.exact  # with depth enough, nothing is left out
        assert searcher.solve(state).best_move in [m for m in margins if margins[m] == max(margins.values())]


@pytest.mark.parametrize("setup", ["hextwar1", "hextwar2", "heptalion"])
def test_a_reckless_search_leaves_nothing_false_for_the_solver(setup):
    for seed in range(8):
        state, margins = endgame(setup, seed + 60, most_nodes=1500)
        searcher = search.Searcher("alphabeta", memory=1, settings=RECKLESS)
        searcher.analyze(state, depth=4)
        assert searcher.solve(state).outcome == {1: "win", -1: "loss"}[max(margins.values())]


def test_it_reaches_a_depth_in_far_fewer_nodes():
    state = played("hextol", 1, 16)
    full, selective = (
        search.analyze(state, depth=4, top=1, searcher="alphabeta", settings={"selectivity": each}).nodes
        for each in (0, 1)
    )
    assert selective < full / 5


@pytest.mark.parametrize("setup", ["hextol", "hextad"])
def test_a_depth_still_means_every_move_to_that_depth(setup):
    for seed in range(4):
        state = before_the_end(setup, seed, 2)
        found = search.analyze(state, depth=6, top=1)
        assert (found.evaluator, found.exact) == ("network", True)
        assert found.moves[0].margin == search.solve(state).margin


def test_a_helping_thread_never_judges_the_leaders_game(monkeypatch):
    """That game is changing under it, and a network that reads half a move may never finish."""
    askers, win_for = defaultdict(set), RootSearch.win_for

    def noting(self, value, depth, exact, kernel=None):
        askers[kernel or self.leader].add(threading.get_ident())
        return win_for(self, value, depth, exact, kernel)

    monkeypatch.setattr(RootSearch, "win_for", noting)
    search.analyze(played("hextol", 1, 14), nodes=200_000, searcher="alphabeta", threads=2, clairvoyant=True)
    leaders, *helpers = askers.values()
    assert leaders == {threading.get_ident()} and helpers and not leaders & helpers[0]
