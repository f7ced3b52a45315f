"""What a training run has done so far."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Any

from hexcore.model import Rules
from search.evaluation.network_arrays import Arrays
from search.evaluation.network_model import EITHER_HANDS, NetworkModel, every_variation


@dataclass(frozen=True)
class Round:
    """Some self-play and fitting, and the matches after them. The first three are totals so far."""

    seconds: float
    games: int
    positions: int
    value_loss: float
    policy_loss: float
    against_linear: float  # the network's share of first place, where an even match gives 1 / seats
    against_best: float
    deals: int  # of the match against the best
    kept: bool


@dataclass
class History:
    rules: Rules
    seed: int
    origin: str | None  # the name of the network that it started from
    rounds: list[Round] = field(default_factory=list)
    record: dict[str, Any] = field(default_factory=dict)  # training.json, once the run has ended
    any_rules: bool = False  # whether it plays every variation of the rules

    @property
    def network_rules(self) -> Rules:
        """Those whose features its networks have."""
        return self.rules.largest() if self.any_rules else self.rules

    def network(self, name: str, arrays: Arrays, training: Mapping[str, Any]) -> NetworkModel:
        fits = every_variation(self.rules) if self.any_rules else EITHER_HANDS
        return NetworkModel(name, self.network_rules, arrays, training, fits)

    def score(self, share: float) -> float:
        """A share of first place against that of each other seat, so that a half is level."""
        return share / (share + (1 - share) / (self.rules.seats - 1))

    @property
    def last(self) -> Round:
        return self.rounds[-1] if self.rounds else Round(0, 0, 0, 0, 0, 0, 0, 0, False)

    @property
    def has_kept(self) -> bool:
        return any(each.kept for each in self.rounds)

    def summary(self) -> dict[str, Any]:
        """For a network's file: how it was trained."""
        return {
            "method": "self-play",
            "from": self.origin,
            "seed": self.seed,
            "minutes": round(self.last.seconds / 60, 1),
            "games": self.last.games,
            "positions": self.last.positions,
            "against_linear": self.last.against_linear,
        }


def read_rounds(record: dict[str, Any]) -> list[Round]:
    """Raises ValueError."""
    return [
        Round(**{each.name: _field(entry, each.name, each.type) for each in fields(Round)})
        for entry in _field(record, "rounds", list)
    ]


def _field(stored: Any, name: str, kind: Any) -> Any:
    value = stored.get(name) if isinstance(stored, dict) else None
    is_number = kind is float and type(value) in (int, float)
    if not (type(value) is kind or is_number) or (kind in (int, float) and not 0 <= value < math.inf):  # type: ignore[operator]
        raise ValueError(f"{name} is missing or wrong")
    return value
