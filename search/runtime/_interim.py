"""What a search has found so far, and how that reaches the caller."""

from collections import Counter
from collections.abc import Callable
from typing import Any, NamedTuple

from search.runtime.budget import now

LEAST_ERROR = 0.001  # of an estimate
_REPORT_SECONDS = 0.2


class Rated(NamedTuple):
    """A root move as a searcher judges it."""

    code: int
    win: float
    margin: float  # NaN if it has no estimate
    line: list[str]
    exact: bool = False
    tie: float = 0
    error: float = 0  # of `win`. It is 0 only if that is proven
    visits: int = 0  # simulations, if it had any


def proven_move(code: int, margin: int, line: list[str]) -> Rated:
    return Rated(code, (margin > 0) + (margin == 0) / 2, margin, line, exact=True, tie=margin == 0)


class Ranking(NamedTuple):
    moves: list[Rated]  # best first
    searcher: str
    exact: bool = False


class Interim:
    def __init__(self) -> None:
        self.nodes_by_move = Counter[int]()  # of alpha-beta and the solver
        self.priors: dict[int, float] = {}  # if a user's evaluator gave them
        self._listener: Callable[[Any], object] | None = None
        self._answer: Callable[[], Any] | None = None
        self._next_report = now() + _REPORT_SECONDS

    def report_to(self, listener: Callable[[Any], object] | None) -> None:
        self._listener = listener

    def follow(self, answer: Callable[[], Any]) -> None:
        """From now on, reports give what that returns."""
        self._answer = answer

    def report_if_due(self) -> None:
        if self._listener and self._answer and now() >= self._next_report:
            self._next_report = now() + _REPORT_SECONDS
            self._listener(self._answer())

    def close(self) -> None:
        """Breaks the cycles that would hold the searchers' memory until the next collection."""
        self._listener = self._answer = None
