"""The sequential probability ratio test, on the scores of rounds."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from hexcore.common import quoted
from search.tournament._errors import TournamentError
from search.tournament.elo import NORMALIZED_SCALE, PAIR_SCORES, expected_score

_EMPTY_BIN = 0.001
_MAX_ELO = 1000
_STEPS = 200


@dataclass(frozen=True)
class Sprt:
    """Tests whether the first agent is `elo0` (H0) or `elo1` (H1) stronger than the second.

    `model` is "normalized" or "logistic". `alpha` is the risk of accepting H1 wrongly, and `beta` H0.
    """

    __module__ = "search.tournament"

    elo0: float
    elo1: float
    model: str = "normalized"
    alpha: float = 0.05
    beta: float = 0.05

    def __post_init__(self) -> None:
        if not -_MAX_ELO <= self.elo0 < self.elo1 <= _MAX_ELO:
            raise TournamentError(f"SPRT: ELO0 must be below ELO1, and both within ±{_MAX_ELO}; try 0,10")
        if self.model not in ("normalized", "logistic"):
            raise TournamentError(f"SPRT: {quoted(self.model)} is not a model; use normalized or logistic")
        if not (0 < self.alpha < 0.5 and 0 < self.beta < 0.5):
            raise TournamentError("SPRT: alpha and beta must be between 0 and 0.5; try 0.05")

    @property
    def bounds(self) -> tuple[float, float]:
        """The log-likelihood ratios at which H0 and H1 are accepted."""
        return math.log(self.beta) - math.log1p(-self.alpha), math.log1p(-self.beta) - math.log(self.alpha)

    def llr(self, pairs: Sequence[int]) -> float:
        """The log-likelihood ratio, given how many pairs of games scored 0, 0.5, 1, 1.5 and 2."""
        if len(pairs) != len(PAIR_SCORES) or not all(0 <= count < 1e12 for count in pairs):
            raise TournamentError("SPRT: give five counts of pairs, each from 0 to 10^12")
        return llr_of_rounds(self, dict(zip(PAIR_SCORES, pairs, strict=True)), 2)


def llr_of_rounds(sprt: Sprt, rounds: Mapping[float, int], games_a_round: int) -> float:
    """`rounds` counts them by their mean score. With two seats, those are the pentanomial counts."""
    if not any(rounds.values()):
        return 0.0
    scores = sorted({*PAIR_SCORES, *rounds})
    counts = [rounds.get(score) or _EMPTY_BIN for score in scores]
    seen = [count / sum(counts) for count in counts]

    def fit(elo: float) -> list[float]:
        if sprt.model == "logistic":
            return _likeliest(seen, [score - expected_score(elo) for score in scores])
        return _fit_normalized(seen, scores, elo / NORMALIZED_SCALE * math.sqrt(games_a_round / 2))

    rows = zip(counts, fit(sprt.elo0), fit(sprt.elo1), strict=True)
    return sum(count * math.log(under_h1 / under_h0) for count, under_h0, under_h1 in rows)


def decision(sprt: Sprt, llr: float) -> str | None:
    lower, upper = sprt.bounds
    return "H0" if llr <= lower else "H1" if llr >= upper else None


def _fit_normalized(seen: list[float], scores: list[float], ratio: float) -> list[float]:
    """Fixes (mean - 1/2) / deviation, by making that condition linear at the last fit until it settles."""
    deviation = 0.5 / math.hypot(1, ratio)  # a start that meets the condition, with all weight on 0 and 1
    mean = 0.5 + ratio * deviation
    for _ in range(_STEPS):
        excess = [x - 0.5 - ratio * (deviation + (x - mean) ** 2 / deviation) / 2 for x in scores]
        fit, before = _likeliest(seen, excess), deviation
        mean = sum(p * x for p, x in zip(fit, scores, strict=True))
        deviation = math.sqrt(sum(p * (x - mean) ** 2 for p, x in zip(fit, scores, strict=True)))
        if abs(deviation - before) + abs(mean - 0.5 - ratio * deviation) < 1e-9:
            break
    return fit


def _likeliest(seen: list[float], excess: list[float]) -> list[float]:
    """The distribution most likely to give `seen`, of those under which `excess` averages 0.

    It is seen / (1 + tilt * excess). Newton's method finds the tilt, inside a bracket that keeps it positive.
    """
    low, high, tilt = -1 / max(excess), -1 / min(excess), 0.0
    for _ in range(_STEPS):
        scales = [1 + tilt * each for each in excess]
        if min(scales) <= 0:  # rounding has reached the end of the bracket
            break
        fit = [p / scale for p, scale in zip(seen, scales, strict=True)]
        residue = sum(p * each for p, each in zip(fit, excess, strict=True))
        slope = sum(p * each * each / scale for p, each, scale in zip(fit, excess, scales, strict=True))
        low, high = (tilt, high) if residue > 0 else (low, tilt)
        if abs(residue) < 1e-14 or (guess := tilt + residue / slope) == tilt:
            break
        tilt = guess if low < guess < high else (low + high) / 2
    return fit
