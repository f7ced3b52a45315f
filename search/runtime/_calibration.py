"""Turns what a search found into a chance, and says how far that may be off."""

import math
from typing import NamedTuple

from search.runtime._interim import LEAST_ERROR
from search.runtime._request import Request

CALIBRATION_SETTINGS = {"confidence": 1.0, "confidence_step": 1.0, "bias": 0.0, "bias_step": 0.0}
"""Each searcher has these. With such values, its figures are left as they are."""

_SHORT, _LONG = 600, 200_000  # nodes: the searches between which a bias is fitted


class Calibration(NamedTuple):
    confidence: float
    bias: float
    seats: int
    doubt: float

    @classmethod
    def of(cls, request: Request, searcher: str, nodes: int) -> "Calibration":
        settings = request.settings
        confidence, confidence_step, bias, bias_step = (
            getattr(settings, f"{searcher}_{name}") for name in CALIBRATION_SETTINGS
        )
        return cls(
            confidence * confidence_step ** min(1, tenfolds(nodes)),
            bias + bias_step * tenfolds(nodes),
            request.position.rules.seats,
            settings.hidden_doubt if request.hidden else settings.open_doubt,
        )

    def chance(self, win: float) -> float:
        """A mean of leaves is not a chance: it counts bad moves tried, and errors that favour the mover."""
        if not 0 < win < 1:
            return min(1, max(0, win))
        even = math.log(self.seats - 1)
        return logistic((math.log(win / (1 - win)) + even) * self.confidence + self.bias - even)

    def error(self, chance: float, tie: float, noise: float) -> float:
        """A search's own noise, and what a longer one may find. That is more the less settled the game is."""
        spread = math.sqrt(max(0, chance * (1 - chance) - tie / 4))
        return max(LEAST_ERROR, math.hypot(noise, self.doubt * spread))


def tenfolds(nodes: int) -> float:
    return math.log10(min(max(nodes, _SHORT), _LONG) / _SHORT)


def logistic(logit: float) -> float:
    return 1 / (1 + math.exp(-max(-30, min(30, logit))))
