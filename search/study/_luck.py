"""How much of a result the deal fixes: the intraclass correlation of the seats' shares, and its interval."""

from collections import Counter
from collections.abc import Sequence
from statistics import fmean, variance
from typing import NamedTuple

_DRAWS = 2000
_TAIL = 0.025
_NO_SPREAD = 1e-12

Shares = Sequence[float]  # of first place in one game, by order of play


class Luck(NamedTuple):
    value: float | None = None
    low: float | None = None
    high: float | None = None


class _Deal(NamedTuple):
    means: tuple[float, ...]  # each seat's share, over the replays
    within: float  # the variance of a seat's share between them


class Deals:
    """Each is played equally often. Few of them differ, so they are counted rather than listed."""

    def __init__(self) -> None:
        self._times: Counter[_Deal] = Counter()
        self._replays = 0

    def add(self, games: Sequence[Shares]) -> None:
        self._replays = len(games)
        if len(games) > 1:
            self._times[_deal_of(games)] += 1

    def luck(self) -> Luck:
        count = self._times.total()
        if count < 2:
            return Luck()
        times = list(self._times.values())
        within = fmean([deal.within for deal in self._times], times)
        by_seat = list(zip(*(deal.means for deal in self._times), strict=True))
        of_means = fmean(_variance(means, times) for means in by_seat) * count / (count - 1)
        between = max(0, of_means - within / self._replays)
        if between + within <= _NO_SPREAD:
            return Luck()
        value, seats = between / (between + within), len(by_seat)
        # A bootstrap knows only the deals that came up, and luck rests on rare ones, such as those that
        # the weaker seat always wins. So each end allows for one more of each kind that would move it most.
        wins = [[float(seat == winner) for seat in range(seats)] for winner in range(seats)]
        undecided = [_deal_of([wins[replay % seats] for replay in range(self._replays)])]
        decided = [_deal_of([win] * self._replays) for win in wins]
        low, high = self._quantile(undecided, _TAIL), self._quantile(decided, 1 - _TAIL)
        return Luck(value, min(value, low), max(value, high))

    def _quantile(self, unseen: list[_Deal], level: float) -> float:
        """By the Bayesian bootstrap, which gives the deals random weights."""
        import numpy as np

        deals, times = zip(*sorted((self._times + Counter(unseen)).items()), strict=True)
        weights = np.random.default_rng(0).dirichlet(times, _DRAWS)
        means = np.array([deal.means for deal in deals])
        within = weights @ np.array([deal.within for deal in deals])
        of_means = (weights @ means**2 - (weights @ means) ** 2).mean(axis=1)
        between = np.maximum(0, of_means - within / self._replays)
        return round(float(np.quantile(between / (between + within + _NO_SPREAD), level)), 4)


def _deal_of(games: Sequence[Shares]) -> _Deal:
    by_seat = list(zip(*games, strict=True))
    return _Deal(tuple(map(fmean, by_seat)), fmean(map(variance, by_seat)))


def _variance(values: Sequence[float], times: Sequence[int]) -> float:
    mean = fmean(values, times)
    return fmean([(value - mean) ** 2 for value in values], times)
