"""What is left of a search's limits, and how its parts share that."""

import math
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager

from search.runtime._interim import Interim
from search.runtime._request import Limits
from search.runtime.budget import Budget, now

NO_LIMIT = 1 << 62


class JobBudget(Budget):
    def __init__(
        self, limits: Limits, started: float, until: threading.Event | None, interim: Interim
    ) -> None:
        seconds = math.inf if limits.time is None else limits.time
        super().__init__(started + seconds, min(limits.nodes or NO_LIMIT, NO_LIMIT))
        self.started, self._limits, self._is_shared = started, limits, False
        self._until, self._interim = until, interim

    def heartbeat(self) -> None:
        """Runs on the calling thread every few milliseconds, inside a kernel too."""
        if self._until is not None and self._until.is_set():
            self.stopped = True
        self._interim.report_if_due()

    @property
    def seconds(self) -> float:
        return now() - self.started

    def nodes_left(self, rate: float) -> float:
        """How many more nodes the limits allow, at so many a second."""
        return max(0, min(self.node_limit - self.nodes, (self.deadline - now()) * rate))

    def extend(self) -> bool:
        """Gives a search that has run out of time some more, if it may have any."""
        latest = self.started + (self._limits.longest or 0)
        if self._is_shared or self.stopped or self.nodes >= self.node_limit or now() >= latest:
            return False
        self.deadline = min(latest, max(self.deadline, now() + (self._limits.time or 0) / 2))
        return True

    def share(self, fraction: float = 1, most_nodes: int = NO_LIMIT) -> AbstractContextManager[None]:
        """Narrows the limits to a part of what is left of them."""
        nodes = min(most_nodes, int(max(0, self.node_limit - self.nodes) * fraction))
        return self._limited(now() + (self.deadline - now()) * fraction, self.nodes + nodes)

    def overtime(self) -> AbstractContextManager[None]:
        """Lifts the limits, so that only a stop ends the work."""
        return self._limited(math.inf, NO_LIMIT)

    @contextmanager
    def _limited(self, deadline: float, node_limit: int) -> Iterator[None]:
        before = self.deadline, self.node_limit, self._is_shared
        self.deadline, self.node_limit, self._is_shared = deadline, node_limit, True
        try:
            yield
        finally:
            self.deadline, self.node_limit, self._is_shared = before

    def raise_failure(self) -> None:
        """Raises what a kernel or a helping thread could not."""
        if self.failure:
            raise self.failure
