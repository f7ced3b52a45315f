"""Threads that share one search."""

import json

import pytest

import search
from search.runtime import Siblings
from tests.hexcore.positions import load
from tests.search.engine.test_shortcuts import HARD
from tests.search.engine.test_solver import check_line


def test_all_threads_take_the_first_move_and_then_one_each():
    siblings = Siblings([10, 20, 30])
    one, other = iter(siblings), iter(siblings)
    assert (next(one), next(other)) == (10, 10)
    assert siblings.finish(10) and not siblings.finish(10)
    assert (next(one), next(other)) == (20, 30)
    assert siblings.finish(30)
    assert next(other) == 20
    assert siblings.finish(20)
    assert list(one) == list(other) == []


def test_a_move_that_is_enough_ends_the_later_ones_but_not_the_earlier():
    siblings = Siblings([1, 2, 3, 4, 5])
    moves = iter(siblings)
    siblings.finish(next(moves))
    assert [next(moves) for _ in range(3)] == [2, 3, 4]
    assert siblings.finish(3, is_enough=True) and not siblings.finish(4)
    assert next(moves) == 2
    assert siblings.finish(2) and list(moves) == []


@pytest.mark.parametrize("threads", [2, 8])
@pytest.mark.parametrize(
    "row", [*map(json.loads, HARD.read_text().splitlines())][::4], ids=lambda row: row["name"]
)
@pytest.mark.slow
def test_threads_prove_what_one_does(row, threads):
    state = load(row["position"])
    proof = search.solve(state, threads=threads)
    assert (proof.outcome, proof.margin) == (row["outcome"], row["margin"])
    check_line(state, proof)
