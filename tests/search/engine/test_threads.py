"""How threads share the moves at the root."""

from search.runtime import Siblings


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
