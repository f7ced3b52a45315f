from typing import Any

from search.evaluation import Evaluator
from search.evaluation.network import NetworkEvaluator

LESSON_FIELDS: list[Any]

class Recorder:
    positions: int
    lessons: bytearray
    position_rows: bytearray
    move_rows: bytearray
    def __init__(self, evaluator: NetworkEvaluator) -> None: ...
    def play(self, seed: int, number: int) -> None: ...

class Contest:
    def __init__(self, challenger: Evaluator, holder: Evaluator) -> None: ...
    def play(self, seed: int, number: int) -> float: ...
