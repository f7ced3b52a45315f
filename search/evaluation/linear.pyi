from collections.abc import Mapping

from hexcore.native.game import Game
from search.evaluation.evaluator import Evaluator

class LinearEvaluator(Evaluator):
    def __init__(
        self,
        game: Game,
        prior_weights: Mapping[str, float],
        value_weights: Mapping[str, float],
        spread: tuple[float, float],
    ) -> None: ...
