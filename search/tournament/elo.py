"""Elo and its interval, from the scores of rounds."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean

PAIR_SCORES = (0.0, 0.25, 0.5, 0.75, 1.0)
NORMALIZED_SCALE = 800 / math.log(10) / math.sqrt(2)  # normalized Elo for one deviation of a pair's score

_Z = 1.959964
_TAIL = 0.025
_NO_SPREAD = 1e-20  # what rounding leaves of a variance of 0


class Sample:
    """How often each value came up. Scores take few values, and their order cannot sway a rounding."""

    def __init__(self) -> None:
        self._times: defaultdict[float, int] = defaultdict(int)

    def add(self, value: float, times: int = 1) -> None:
        self._times[value] += times

    @property
    def times(self) -> Mapping[float, int]:
        return self._times

    @property
    def count(self) -> int:
        return sum(self._times.values())

    @property
    def mean(self) -> float:
        return math.fsum(value * times for value, times in self._times.items()) / (self.count or 1)

    @property
    def variance(self) -> float:
        mean, seen = self.mean, self._times.items()
        return math.fsum((value - mean) ** 2 * times for value, times in seen) / (self.count or 1)


@dataclass(frozen=True)
class Rating:
    """A figure is None where it is unknown or unbounded, and `note` then says why."""

    score: float | None = None
    elo: float | None = None
    elo_low: float | None = None
    elo_high: float | None = None
    elo_error: float | None = None
    normalized_elo: float | None = None
    note: str | None = None


def interval(rounds: Sample) -> tuple[float, float]:
    """Holds the true mean of scores from 0 to 1, 95 times in 100."""
    if rounds.variance > _NO_SPREAD:
        reach = _Z * math.sqrt(rounds.variance / rounds.count)
        return rounds.mean - reach, rounds.mean + reach
    # Other results may be this common, and still not have come up in so many rounds.
    unseen = 1 - _TAIL ** (1 / rounds.count)
    return rounds.mean * (1 - unseen), rounds.mean + (1 - rounds.mean) * unseen


def share_interval(rounds: Sample) -> tuple[float | None, float | None]:
    if not rounds.count:
        return None, None
    low, high = interval(rounds)
    return max(low, 0.0), min(high, 1.0)


def rate(rounds: Sample, games: int, matches: Sequence[Sample] = ()) -> Rating:
    """`matches` has the same rounds' scores against each opponent, if there are several."""
    if not rounds.count:
        return Rating(note="no round is finished")
    score, varied = rounds.mean, rounds.variance > _NO_SPREAD
    low, high = map(_elo, interval(rounds))
    notes = [] if varied else ["every round scored the same, so the interval rests on their number alone"]
    elo = _elo(score)
    if elo is None:
        elo = _elo(abs(score - 0.25 / games))
        notes.append("a clean sweep has no finite Elo, so this one counts a quarter of a point the other way")
    elif low is None or high is None:
        notes.append("there are too few rounds to close the interval")
    error = None if low is None or high is None else (high - low) / 2
    normalized = _normalized(score, games, matches or [rounds])
    return Rating(score, elo, low, high, error, normalized, "; ".join(notes) or None)


def _normalized(score: float, games: int, matches: Sequence[Sample]) -> float | None:
    """In deviations of one game, so that it depends on neither the opponents' number nor the seats'."""
    variance = fmean(match.variance for match in matches)
    pairs_a_round = games / sum(match.count for match in matches) / 2
    return (
        (score - 0.5) / math.sqrt(pairs_a_round * variance) * NORMALIZED_SCALE
        if variance > _NO_SPREAD
        else None
    )


def expected_score(elo: float) -> float:
    return 1 / (1 + math.pow(10, -elo / 400))


def _elo(score: float) -> float | None:
    return 400 * math.log10(score / (1 - score)) if 0 < score < 1 else None
