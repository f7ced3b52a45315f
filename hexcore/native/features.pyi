from collections.abc import Sequence

from hexcore.native.game import Game

MOST_ROWS: int
MOST_NOTED: int
SEATS: str

class FeatureSet:
    groups: dict[str, dict[str, int]]
    size: int
    def names(self) -> list[str]: ...

class Features:
    of_positions: FeatureSet
    of_moves: FeatureSet
    examines: bool
    def __init__(self, game: Game) -> None: ...
    def position_rows(self) -> list[int]: ...
    def move_rows(self, moves: Sequence[int], examined: bool) -> list[list[int]]: ...
