"""One search in progress: its position, limits, threads and reports."""

import math
import random
import threading
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from typing import Any, NamedTuple, Protocol, TypeVar

from hexcore.inference import PossibleDeal
from hexcore.model import Position
from hexcore.native import bridge
from search.evaluation import Evaluator
from search.runtime.budget import Budget, now
from search.runtime.threats import threats_after
from search.settings import Settings

NO_LIMIT = 1 << 62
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


class _HasCode(Protocol):
    @property
    def code(self) -> int: ...


_Row = TypeVar("_Row", bound=_HasCode)


class Job:
    def __init__(
        self,
        position: Position,
        evaluators: list[Evaluator],
        moves: list[int],
        settings: Settings,
        *,
        started: float,
        time: float | None,
        nodes: int | None,
        depth: int | None,
        top: int,
        seed: int,
        until: threading.Event | None,
    ) -> None:
        self.evaluators = evaluators  # one for each thread, each with a game of its own
        self.games = [evaluator.game for evaluator in evaluators]
        self.moves, self.settings = moves, settings
        self.position, self.hidden, self.depth = position, bool(position.unknowns()), depth
        self.shown = self.top = top  # the rows that the caller wants, and that the work in hand does
        self.asked: list[int] = []  # the moves that get a row wherever they rank
        self.priors: dict[int, float] = {}  # if they are not those of `evaluators`
        self.nodes_by_move = Counter[int]()  # of alpha-beta and the solver
        self.started, self.is_timed = started, nodes is None and depth is None
        self.budget = Budget(started + (math.inf if time is None else time), nodes or NO_LIMIT, self.beat)
        self.rng = random.Random(seed)
        self.report: Callable[[Any], object] | None = None
        self.so_far: Callable[[], Any] | None = None  # set by whichever searcher is at work
        self.deals: list[PossibleDeal] = []  # all there are, if they are few
        self.ruled_out = 0  # the unseen tiles that the next seat is thought not to hold
        self.longest = 0.0  # the seconds that a close choice may take in all
        self._extension, self._is_shared = (time or 0) / 2, False
        self._until, self._next_report = until, started + _REPORT_SECONDS

    @property
    def seconds(self) -> float:
        return now() - self.started

    @property
    def compares(self) -> bool:
        """Whether the caller wants figures to compare, and not just a move."""
        return self.shown > 1 or bool(self.asked)

    def rows_of(self, moves: Sequence[_Row], top: int | None = None) -> list[_Row]:
        """The first few, and any others that were asked for."""
        top = top or self.top
        return [*moves[:top], *(move for move in moves[top:] if move.code in self.asked)]

    def wanted(self, order: list[int]) -> list[int]:
        """The same for codes."""
        return order[: self.top] + [code for code in order[self.top :] if code in self.asked]

    def nodes_left(self, rate: float) -> float:
        """How many more nodes the limits allow, at so many a second."""
        budget = self.budget
        return max(0, min(budget.node_limit - budget.nodes, (budget.deadline - now()) * rate))

    def seed(self) -> int:
        return self.rng.getrandbits(64)

    def threats(self) -> dict[int, int]:
        return threats_after(self.games[0], self.moves, self.ruled_out)

    @contextmanager
    def dealt(self, deal: PossibleDeal) -> Iterator[None]:
        """Puts every thread's game in one of `deals`."""
        loaded = bridge.tiles_held(self.games[0])
        try:
            for game in self.games:
                bridge.hold(game, deal.hands, deal.yards)
            yield
        finally:
            for game in self.games:
                bridge.hold(game, *loaded)

    def extend(self) -> bool:
        """Gives a search that has run out of time some more, if it may have any."""
        budget, latest = self.budget, self.started + self.longest
        if self._is_shared or budget.stopped or budget.nodes >= budget.node_limit or now() >= latest:
            return False
        budget.deadline = min(latest, max(budget.deadline, now() + self._extension))
        return True

    def is_spent(self) -> bool:
        self.beat()
        return self.budget.is_spent()

    def beat(self) -> None:
        """Runs on the calling thread every few milliseconds, inside a kernel too."""
        if self._until is not None and self._until.is_set():
            self.budget.stopped = True
        if self.report and self.so_far and now() >= self._next_report:
            self._next_report = now() + _REPORT_SECONDS
            self.report(self.so_far())

    def share(self, fraction: float = 1, most_nodes: int = NO_LIMIT) -> AbstractContextManager[None]:
        """Narrows the limits to a part of what is left of them."""
        budget = self.budget
        nodes = min(most_nodes, int(max(0, budget.node_limit - budget.nodes) * fraction))
        return self._limited(now() + (budget.deadline - now()) * fraction, budget.nodes + nodes)

    def overtime(self) -> AbstractContextManager[None]:
        """Lifts the limits, so that only a stop ends the work."""
        return self._limited(math.inf, NO_LIMIT)

    @contextmanager
    def _limited(self, deadline: float, node_limit: int) -> Iterator[None]:
        budget = self.budget
        before = budget.deadline, budget.node_limit, self._is_shared
        budget.deadline, budget.node_limit, self._is_shared = deadline, node_limit, True
        try:
            yield
        finally:
            budget.deadline, budget.node_limit, self._is_shared = before

    def in_parallel(self, work: Callable[[int], object]) -> None:
        """Calls `work` with each thread's number. Number 0 runs here, and leads."""

        def guarded(number: int) -> None:
            try:
                work(number)
            except BaseException as error:
                self.budget.failure, self.budget.stopped = error, True

        helpers = [
            threading.Thread(target=guarded, args=(n,), daemon=True) for n in range(1, len(self.games))
        ]
        try:
            for helper in helpers:
                helper.start()
            work(0)
            for helper in helpers:
                while helper.is_alive():
                    helper.join(0.01)
                    self.beat()
        except BaseException:
            self.budget.stopped = True
            for helper in filter(threading.Thread.is_alive, helpers):
                helper.join()
            raise
        self.budget.settled = False
        self.raise_failure()

    def raise_failure(self) -> None:
        """Raises what a kernel or a helping thread could not."""
        if self.budget.failure:
            raise self.budget.failure

    def calibrated(self, win: float, confidence: float, bias: float) -> float:
        """A mean of leaves is not a chance: it counts bad moves tried, and errors that favour the mover."""
        if not 0 < win < 1:
            return win
        even = math.log(self.games[0].seats - 1)
        return logistic((math.log(win / (1 - win)) + even) * confidence + bias - even)


def logistic(logit: float) -> float:
    return 1 / (1 + math.exp(-max(-30, min(30, logit))))
