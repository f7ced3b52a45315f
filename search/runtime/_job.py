"""One search in progress: a request, what may still be spent on it, what is found, and who works on it."""

import random
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from hexcore.inference import PossibleDeal
from hexcore.native import bridge
from hexcore.native.game import Game
from search.evaluation import Evaluator
from search.runtime._interim import Interim
from search.runtime._job_budget import JobBudget
from search.runtime._request import Request
from search.runtime.threats import threats_after


@dataclass(frozen=True)
class Job:
    request: Request
    budget: JobBudget
    interim: Interim
    evaluators: list[Evaluator]  # one for each thread, each with a game of its own
    rng: random.Random

    @cached_property
    def games(self) -> list[Game]:
        return [evaluator.game for evaluator in self.evaluators]

    def asking(self, **changes: Any) -> "Job":
        """A job with a changed request, which shares all else with this one."""
        return replace(self, request=replace(self.request, **changes))

    def seed(self) -> int:
        return self.rng.getrandbits(64)

    def threats(self) -> dict[int, int]:
        return threats_after(self.games[0], self.request.moves, self.request.ruled_out)

    def is_spent(self) -> bool:
        self.budget.heartbeat()
        return self.budget.is_spent()

    @contextmanager
    def dealt(self, deal: PossibleDeal) -> Iterator[None]:
        """Puts every thread's game in one of the request's deals."""
        loaded = bridge.tiles_held(self.games[0])
        try:
            for game in self.games:
                bridge.hold(game, deal.hands, deal.yards)
            yield
        finally:
            for game in self.games:
                bridge.hold(game, *loaded)

    def in_parallel(self, work: Callable[[int], object], threads: int | None = None) -> None:
        """Calls `work` with each thread's number. Number 0 runs here, and leads."""

        def guarded(number: int) -> None:
            try:
                work(number)
            except BaseException as error:
                self.budget.failure, self.budget.stopped = error, True

        numbers = range(1, threads or len(self.evaluators))
        helpers = [threading.Thread(target=guarded, args=(number,), daemon=True) for number in numbers]
        try:
            for helper in helpers:
                helper.start()
            work(0)
            for helper in helpers:
                while helper.is_alive():
                    helper.join(0.01)
                    self.budget.heartbeat()
        except BaseException:
            self.budget.stopped = True
            for helper in filter(threading.Thread.is_alive, helpers):
                helper.join()
            raise
        self.budget.settled = False
        self.budget.raise_failure()
