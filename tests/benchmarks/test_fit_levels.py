from itertools import pairwise

import pytest

from benchmarks.fit_levels import Step, even_ladder, rungs_of


def test_matches_on_an_uneven_ladder_give_an_even_one():
    def elo(rung):
        return 150 * rung.skill - 4 * rung.skill**2 + 30 * rung.takes_wins

    steps = [
        Step(lower, upper, elo(upper) - elo(lower), 1)
        for ladder in (range(1, 10), [skill + 1.5 for skill in range(1, 10)])
        for lower, upper in pairwise(rungs_of(ladder))
    ]
    gaps = [elo(upper) - elo(lower) for lower, upper in pairwise(rungs_of(even_ladder(steps)))]
    assert gaps == pytest.approx([sum(gaps) / 10] * 10, abs=8)
