from typing import ClassVar

from hexcore.native.game import Game

class Hexomino(Game):
    hand_size: ClassVar[int]
