from collections.abc import Mapping, Sequence

from hexcore.native.features import Features
from hexcore.native.game import Game
from search.evaluation.evaluator import Evaluator

PATHS: tuple[str, ...]
ROW_SCALE: int
WEIGHT_SCALE: int
MOST_WEIGHT: int
POINT_SCALE: int
OUT_SCORE: int

def array_shapes(value_rows: int, policy_rows: int) -> dict[str, tuple[int, ...]]: ...

class Weights:
    def __init__(self, value_rows: int, policy_rows: int, arrays: Mapping[str, bytes]) -> None: ...

class NetworkEvaluator(Evaluator):
    features: Features
    def __init__(self, game: Game, weights: Weights, path: str = ...) -> None: ...
    def outputs_for(self, rows: Sequence[int]) -> list[float]: ...
