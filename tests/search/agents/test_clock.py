import itertools

import pytest

import search
from search.agents._clock import allowance
from search.runtime import Interim, JobBudget, Limits
from tests.hexcore.positions import played


@pytest.mark.parametrize(("base", "increment"), [(0.1, 0.01), (1, 0.01), (10, 0), (60, 1)])
def test_a_clock_outlasts_a_long_game_in_which_every_choice_is_close(base, increment):
    left, overhead = base, 0.01
    for _ in range(60):
        allowed = allowance(left, increment, None, overhead if increment else 0.05)
        assert 0 < allowed.time <= allowed.longest
        left -= allowed.longest + 0.8 * overhead
        assert left > 0.002
        left += increment


def test_the_time_is_used_and_an_overhead_takes_from_it():
    assert 0.3 < allowance(10, 0, None, 0.01).time < 0.5 < 1 < allowance(10, 0, None, 0.01).longest < 3
    assert allowance(10, 0, None, 0.2).time < allowance(10, 0, None, 0.01).time
    assert 5 < allowance(10, 0, 1, 0.01).time <= allowance(10, 0, 1, 0.01).longest < 9


@pytest.mark.parametrize(
    ("searcher", "setup", "plies"), [("mcts", "hextol", 2), ("alphabeta", "hextwar1", 40)]
)
def test_only_a_close_choice_asks_for_more_time(searcher, setup, plies, monkeypatch):
    """More nodes stand in for more time, so that the test repeats."""
    asked = []

    def extend(budget):
        asked.append(budget)
        budget.node_limit += 500 * (asked.count(budget) < 4)
        return asked.count(budget) < 4

    monkeypatch.setattr(JobBudget, "extend", extend)
    states = [played(setup, seed, plies) for seed in range(16)]
    found = [search.analyze(state, nodes=1000, searcher=searcher, seed=1, top=1) for state in states]
    assert all(each.best_move in state.legal_moves() for each, state in zip(found, states, strict=True))
    assert any(each.nodes > 1000 for each in found) and any(each.nodes <= 1000 for each in found)


def test_extensions_end_at_the_longest_time(monkeypatch):
    ticks = itertools.count()
    monkeypatch.setattr("search.runtime._job_budget.now", lambda: next(ticks) / 10)
    assert not JobBudget(Limits(time=1), 0, None, Interim()).extend()
    budget = JobBudget(Limits(time=1, longest=2), 0, None, Interim())
    with budget.share(0.5):
        assert not budget.extend()
    while budget.extend():
        assert 1 <= budget.deadline <= 2
    assert budget.deadline == 2


@pytest.mark.parametrize("searcher", ["mcts", "alphabeta"])
def test_a_search_that_has_reached_its_depth_asks_for_no_more_time(searcher, monkeypatch):
    monkeypatch.setattr(JobBudget, "extend", lambda budget: pytest.fail("it has nothing left to do"))
    for seed in range(6):
        state = played("hextad", seed, 0)
        assert (
            search.Searcher(searcher).analyze(state, 60, depth=1, top=1, longest=99, clairvoyant=True).moves
        )
