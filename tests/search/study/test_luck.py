import random

import pytest

from search.study._luck import Deals


def luck_of(rng, deals, shares, luck, ties=0.0):
    """A deal fixes its result with the chance `luck`, which is then the intraclass correlation."""
    seats = len(shares)
    results = [[float(seat == winner) for seat in range(seats)] for winner in range(seats)]
    results, chances = [*results, [1 / seats] * seats], [*((1 - ties) * each for each in shares), ties]
    sample, replays = Deals(), 2 if seats == 2 else 2 * seats
    for _ in range(deals):
        games = rng.choices(results, chances, k=replays)
        sample.add([games[0]] * replays if rng.random() < luck else games)
    return sample.luck()


def slow(*case):
    return pytest.param(*case, marks=pytest.mark.slow)


@pytest.mark.parametrize(
    ("deals", "shares", "luck", "ties"),
    [
        (30, (0.87, 0.13), 0.42, 0.02),
        slow(10, (0.5, 0.5), 0.5, 0),
        slow(30, (0.5, 0.5), 0, 0),
        slow(30, (0.6, 0.4), 0.9, 0.2),
        slow(200, (0.5, 0.5), 0.2, 0.95),
        slow(200, (0.6, 0.4), 0.22, 0.2),
        slow(30, (0.5, 0.3, 0.2), 0.3, 0.05),
        slow(20, (0.25,) * 4, 0.1, 0),
    ],
)
def test_the_interval_holds_the_truth_95_times_in_100(deals, shares, luck, ties):
    rng = random.Random(1)
    found = [luck_of(rng, deals, shares, luck, ties) for _ in range(200)]
    held = [each.low <= luck <= each.high for each in found if each.value is not None]
    assert len(held) > 190 and sum(held) / len(held) >= 0.93  # 95%, less the error of so few trials


def test_thirty_deals_that_show_no_luck_leave_room_for_much():
    deals = Deals()
    for games in [[(1, 0), (1, 0)]] * 24 + [[(1, 0), (0, 1)]] * 6:
        deals.add(games)
    value, low, high = deals.luck()
    assert value == low == 0 and 0.42 < high < 0.8


def test_many_deals_pin_it_down():
    _, low, high = luck_of(random.Random(1), 2000, (0.5, 0.5), 0.4)
    assert 0.3 < low < high < min(0.5, low + 0.1)
