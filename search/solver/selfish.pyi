from search.evaluation import Evaluator
from search.runtime.budget import Budget
from search.runtime.memory import Memory

class Selfish:
    visited: int
    def __init__(
        self, evaluator: Evaluator, transpositions: Memory, budget: Budget, leader: bool
    ) -> None: ...
    def chance_after(self, move: int) -> float | None: ...
