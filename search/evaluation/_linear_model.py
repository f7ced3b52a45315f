"""The weights of a linear evaluator, and their JSON file."""

import json
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from hexcore.common import PositionError, quoted
from hexcore.formats import unique_keys
from hexcore.games import game_name, measures_class
from hexcore.model import Rules
from hexcore.native.game import Game
from search.evaluation._model import EvaluatorError, check_heading
from search.evaluation.linear import LinearEvaluator

_FORMAT = 1
_LARGEST_WEIGHT = 1000


@dataclass(frozen=True)
class LinearModel:
    name: str
    game: str
    prior: dict[str, float]
    value: dict[str, float]
    spread: tuple[float, float]
    kind = "linear"

    def check_fits(self, rules: Rules) -> None:
        if rules.game != self.game:
            raise EvaluatorError(f"{self.name}: these weights are for {self.game}, not {rules.game}")

    def evaluator_for(self, game: Game) -> LinearEvaluator:
        return LinearEvaluator(game, self.prior, self.value, self.spread)


def read_linear(name: str, content: bytes) -> LinearModel:
    """Raises ValueError."""
    try:
        file = json.loads(content, object_pairs_hook=unique_keys)
    except PositionError as error:
        raise ValueError(str(error)) from None
    except (ValueError, RecursionError) as error:
        raise ValueError(f"it is neither a network nor JSON weights ({error})") from None
    check_heading(file, "linear", _FORMAT)
    game = game_name(file.get("game"))
    measures = measures_class(game)
    prior = _weights("prior", file, measures.move_measures)
    value = _weights("value", file, measures.seat_measures)
    spread = _weights("spread", file, ("at_the_end", "a_root_ply"))
    if spread["at_the_end"] < 0 or spread["a_root_ply"] < 0 or sum(spread.values()) < 0.001:
        raise ValueError("spread must be above 0")
    return LinearModel(name, game, prior, value, (spread["at_the_end"], spread["a_root_ply"]))


def _weights(part: str, file: dict[str, Any], names: Collection[str]) -> dict[str, float]:
    if not isinstance(file.get(part), dict):
        raise ValueError(f"{part} is missing, or does not name its features")
    for name in names:
        if name not in file[part]:
            raise ValueError(f"{part} lacks the feature {name!r}")
    for name, weight in file[part].items():
        if name not in names:
            raise ValueError(f"{part} has {quoted(name)}, which is none of this game's features")
        if type(weight) not in (int, float) or not abs(weight) <= _LARGEST_WEIGHT:
            raise ValueError(
                f"{part}: {name} must be a number from -{_LARGEST_WEIGHT} to {_LARGEST_WEIGHT}, "
                f"not {quoted(weight)}"
            )
    return dict(file[part])
