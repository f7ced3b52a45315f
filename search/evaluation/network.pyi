from collections.abc import Mapping, Sequence

from hexcore.native.features import Features
from hexcore.native.game import Game
from search.evaluation.evaluator import Evaluator

PATHS: tuple[str, ...]
ROW_SCALE: int
WEIGHT_SCALE: int
OUTPUTS: int
MOST_WIDTH: int
MOST_WEIGHTS: int
POINT_SCALE: int
OUT_SCORE: int

class Weights:
    def __init__(
        self,
        arrays: Mapping[str, bytes],
        shapes: Mapping[str, tuple[int, ...]],
        weighs_all_rivals: bool = False,
    ) -> None: ...

class NetworkEvaluator(Evaluator):
    features: Features
    def __init__(self, game: Game, weights: Weights, path: str = ...) -> None: ...
    def outputs_for(self, rows: Sequence[int]) -> list[float]: ...
    def prior_for(self, rows: Sequence[int]) -> float: ...
