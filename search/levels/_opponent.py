"""The engine, playing at a level."""

import threading

from hexcore import Move, MoveError, State
from hexcore.state import check_state
from search.evaluation import Asked
from search.levels._ladder import TOP_LEVEL, ladder_for, read_level
from search.levels._skill import FIRST_TO_TAKE_WINS, Person
from search.searcher import Searcher


class Opponent:
    """Only the top level has a use for threads, memory and time."""

    def __init__(
        self,
        level: object,
        seed: int | None = None,
        evaluator: Asked = None,
        threads: int = 1,
        memory: float = 512,
    ) -> None:
        self._level = read_level(level)
        self._player = (
            Searcher(seed=seed, evaluator=evaluator, threads=threads, memory=memory)
            if self._level == TOP_LEVEL
            else Person(seed, evaluator)
        )

    def move(self, state: State, time: float | None = None, until: threading.Event | None = None) -> Move:
        check_state(state)
        if state.is_over():
            raise MoveError("the game is over, so there is no move to choose")
        if isinstance(self._player, Searcher):
            return self._player.analyze(state, time, top=1, until=until).moves[0].move
        skill = ladder_for(state.position.rules)[self._level - 1]
        return self._player.move(state, skill, self._level >= FIRST_TO_TAKE_WINS, until)


def choose(state: State, level: int, seed: int | None = None, *, evaluator: Asked = None) -> Move:
    """The move that a level from 1 to 10 plays, from the mover's view. Level 10 thinks for a second."""
    return Opponent(level, seed, evaluator).move(state)
