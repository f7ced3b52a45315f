"""Finds the settings that make claims true, from claims that were made under `RAW`."""

import math

import numpy as np
from scipy.optimize import brentq, minimize
from scipy.special import expit, logit

from benchmarks.claims import PLAYED, SECOND, TENFOLD, TENTH, pairs_of, unsteady
from search.runtime import tenfolds
from search.settings import Settings

SEARCHERS = ("mcts", "alphabeta")
RAW = {
    **{f"{searcher}_confidence": 1 for searcher in SEARCHERS},
    **{f"{searcher}_{name}": 0 for searcher in SEARCHERS for name in ("bias", "bias_step")},
    "hidden_doubt": 0,
    "open_doubt": 0,
}

_FEWEST_CLAIMS, _FEWEST_PAIRS = 200, 20
_UNSTEADY = 0.05  # half of what is allowed, since a fit flatters its own sample
_SHRINKING = 3  # so many claims of each kind are taken to have been right as they were


def fitted_settings(claims: np.ndarray, seats: int) -> dict[str, float]:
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
    own, raw = _estimates(claims, searcher), claims["win"].copy()
    played = claims[own & (claims["level"] == PLAYED)]
    log_odds, lengths = logit(played["win"]) + even, np.array([tenfolds(each) for each in claims["nodes"]])

    def surprise(pair: np.ndarray) -> float:
        scaled = log_odds * pair[0] + pair[1] - even
        prior = _SHRINKING * ((pair[0] - 1) ** 2 + pair[1] ** 2)
        return (np.sum(np.logaddexp(0, scaled) - played["share"] * scaled) + prior) / len(played)

    confidence, bias = minimize(surprise, [1, 0], bounds=[(0.05, 5), (-2, 2)]).x
    played_length = lengths[own & (claims["level"] == PLAYED)].mean()

    def mean_shift(step: float) -> float:
        """More thought moves a true chance up as often as down, so this is 0 with the right step."""
        biases = bias + step * (lengths[own] - played_length)
        claims["win"][own] = expit((logit(raw[own]) + even) * confidence + biases - even)
        shifts = [
            (longer["win"] - shorter["win"])[(shorter["source"] == searcher) & (longer["source"] == searcher)]
            for shorter, longer in (pairs_of(claims, PLAYED, level) for level in (TENFOLD, TENTH, SECOND))
        ]
        return (np.concatenate(shifts).sum() + _SHRINKING * step) / (sum(map(len, shifts)) + 1)

    step = brentq(mean_shift, -10, 10)
    mean_shift(step)
    chances = claims["win"][own]
    claims["error"][own] *= confidence * chances * (1 - chances) / (raw[own] * (1 - raw[own]))
    fit = {"confidence": confidence, "bias": bias - step * played_length, "bias_step": step}
    return {f"{searcher}_{name}": value for name, value in fit.items()}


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
