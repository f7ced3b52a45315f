from collections.abc import Sequence

from hexcore.native.game import Game

WINS: int
LOSES: int

def threats_after(game: Game, moves: Sequence[int], ruled_out: int) -> dict[int, int]: ...
