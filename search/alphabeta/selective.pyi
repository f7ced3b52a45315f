from collections.abc import Sequence

from search.alphabeta.minimax import Minimax
from search.settings import Settings

class Selective(Minimax):
    def tune(self, settings: Settings) -> None: ...
    def reductions(self, moves: Sequence[int]) -> dict[int, int]: ...
