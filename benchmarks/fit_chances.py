"""Finds the settings that make claims true."""

import math

import numpy as np
from scipy.optimize import brentq, minimize
from scipy.special import expit, logit

from benchmarks.claims import PLAYED, SECOND, TENFOLD, TENTH, Sample, claims_in, pairs_of, unsteady
from benchmarks.profiles import deal
from search.runtime import CALIBRATION_SETTINGS, tenfolds
from search.settings import Settings

SEARCHERS = ("mcts", "alphabeta")
RAW = {"hidden_doubt": 0.0, "open_doubt": 0.0} | {
    f"{searcher}_{name}": value for searcher in SEARCHERS for name, value in CALIBRATION_SETTINGS.items()
}

_FEWEST_CLAIMS, _FEWEST_PAIRS = 200, 20
_UNSTEADY = 0.05  # half of what is allowed, since a fit flatters its own sample
_SHRINKING = 3  # the pull towards no change, which decides where the claims say little
_STEP_SHRINKING = 15  # and on the confidence's step, whose games are few


def fit_to(rule_set: str, sample: Sample) -> dict[str, float]:
    """It also plays half as many games with ten times the nodes, to see how the confidence grows."""
    sample = sample._replace(settings=RAW)
    stronger = sample._replace(
        limit=sample.limit.tenfold(), games=sample.games // 2, tenfold=0, long=0, seed=sample.seed + 1
    )
    claims, more = claims_in(rule_set, sample), claims_in(rule_set, stronger)
    more["game"] += sample.games
    return fitted_settings(np.concatenate([claims, more]), deal(rule_set, 0).players)


def fitted_settings(claims: np.ndarray, seats: int) -> dict[str, float]:
    """The claims were made under `RAW`."""
    claims, settings = claims.copy(), {}
    for searcher in SEARCHERS:
        if np.sum(_estimates(claims, searcher) & (claims["level"] == PLAYED)) >= _FEWEST_CLAIMS:
            settings |= _calibrate(claims, searcher, math.log(seats - 1))
    for name, hidden in (("hidden_doubt", True), ("open_doubt", False)):
        settings[name] = _doubt(claims[claims["hidden"] == hidden], getattr(Settings(), name))
    return {name: round(float(value), 2) for name, value in settings.items()}


def _estimates(claims: np.ndarray, searcher: str) -> np.ndarray:
    return (claims["source"] == searcher) & (claims["win"] > 0) & (claims["win"] < 1)


def _calibrate(claims: np.ndarray, searcher: str, even: float) -> dict[str, float]:
    """Also rewrites the searcher's claims, as it would have made them under the settings that it returns."""
    own = _estimates(claims, searcher)
    raw, shares, played = claims["win"][own], claims["share"][own], claims["level"][own] == PLAYED
    lengths = np.array([tenfolds(nodes) for nodes in claims["nodes"][own]])

    def log_odds(confidence: float, confidence_step: float, bias: float, bias_step: float) -> np.ndarray:
        scale = confidence * confidence_step ** np.minimum(1, lengths)
        return (logit(raw) + even) * scale + bias + bias_step * lengths - even

    def best_with(bias_step: float) -> tuple[float, ...]:
        """The settings under which the results are least surprising."""

        def surprise(others: np.ndarray) -> float:
            said, (confidence, step, bias) = log_odds(*others, bias_step)[played], others
            pull = _SHRINKING * ((confidence - 1) ** 2 + bias**2) + _STEP_SHRINKING * math.log(step) ** 2
            return (np.sum(np.logaddexp(0, said) - shares[played] * said) + pull) / len(said)

        return *minimize(surprise, [1, 1, 0], bounds=[(0.05, 5), (0.5, 2), (-2, 2)]).x, bias_step

    def mean_shift(bias_step: float) -> float:
        """More thought moves a true chance up as much as down, so this is 0 with the right step."""
        claims["win"][own] = expit(log_odds(*best_with(bias_step)))
        shifts = [
            (longer["win"] - shorter["win"])[(shorter["source"] == searcher) & (longer["source"] == searcher)]
            for shorter, longer in (pairs_of(claims, PLAYED, level) for level in (TENFOLD, TENTH, SECOND))
        ]
        return np.concatenate(shifts).sum() + _SHRINKING * bias_step

    fit = best_with(brentq(mean_shift, -2, 2, xtol=0.002))
    chances = claims["win"][own] = expit(log_odds(*fit))
    claims["error"][own] *= fit[0] * chances * (1 - chances) / (raw * (1 - raw))
    return {f"{searcher}_{name}": value for name, value in zip(CALIBRATION_SETTINGS, fit, strict=True)}


def _doubt(claims: np.ndarray, least: float) -> float:
    pairs = pairs_of(claims, PLAYED, TENFOLD), pairs_of(claims, TENTH, SECOND)
    shorter, longer = map(np.concatenate, zip(*pairs, strict=True))
    if len(shorter) < _FEWEST_PAIRS:
        return least
    noise = shorter["error"].copy()
    spread = np.sqrt(np.maximum(0, shorter["win"] * (1 - shorter["win"]) - shorter["tie"] / 4))
    for doubt in np.arange(least, 0.5, 0.01):
        shorter["error"] = np.hypot(noise, doubt * spread)
        if unsteady(shorter, longer).mean() <= _UNSTEADY:
            return doubt
    return 0.5
