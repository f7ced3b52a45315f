"""Turns what a search found into a chance, and says how far that may be off."""

import math
from typing import NamedTuple

from search.runtime._interim import LEAST_ERROR
from search.runtime._request import Request

_SHORT, _LONG = 600, 200_000  # nodes: the searches between which a bias is fitted


class Calibration(NamedTuple):
    confidence: float
    bias: float
    seats: int
    doubt: float

    @classmethod
    def of(cls, request: Request, searcher: str, nodes: int) -> "Calibration":
        settings = request.settings
        confidence, bias, step = (
            getattr(settings, f"{searcher}_{name}") for name in ("confidence", "bias", "bias_step")
        )
        doubt = settings.hidden_doubt if request.hidden else settings.open_doubt
        return cls(confidence, bias + step * tenfolds(nodes), request.position.rules.seats, doubt)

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
