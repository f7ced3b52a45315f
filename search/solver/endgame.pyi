from search.alphabeta.minimax import Minimax
from search.settings import Settings

class Endgame(Minimax):
    def tune(self, settings: Settings) -> None: ...
