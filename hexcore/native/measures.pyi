from typing import ClassVar

from hexcore.native.game import Game

class Measures:
    move_measures: ClassVar[tuple[str, ...]]
    seat_measures: ClassVar[tuple[str, ...]]
    def __init__(self, game: Game) -> None: ...
