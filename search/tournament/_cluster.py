"""Games on a Dask cluster."""

import logging
import time
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import ExitStack, contextmanager

from hexcore.common import quoted, require
from search.tournament._errors import TournamentError
from search.tournament._plan import Plan
from search.tournament._referee import Batch, Referee

_CONNECT_SECONDS = 10


class Cluster:
    batch_seconds = 2.0  # outside agents start afresh for each

    def __init__(self, plan: Plan, address: str) -> None:
        distributed = require("distributed", "cluster")
        self._plan, self._size, self._counted = plan, 0, 0.0
        with ExitStack() as stack:
            stack.enter_context(_without_dask_logs())
            try:
                self._client = distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
            except Exception as error:
                raise TournamentError(f"no Dask scheduler answers at {quoted(address)}: {error}") from None
            stack.callback(self._client.close)
            self._executor = self._client.get_executor(pure=False)
            self._cleanup = stack.pop_all()

    def size(self) -> int:
        """Workers come and go, so this counts their threads again each second."""
        if time.monotonic() - self._counted > 1:
            with _losing_the_scheduler():
                self._size = sum(self._client.nthreads().values())
            self._counted = time.monotonic()
        return self._size

    def submit(self, numbers: range) -> Future[Batch]:
        with _losing_the_scheduler():
            future: Future[Batch] = self._executor.submit(play_games, self._plan, numbers)
        return future

    def close(self) -> None:
        self._cleanup.close()


def play_games(plan: Plan, numbers: range) -> Batch:
    """Leaves nothing running on the worker, since the run may never come back to tidy up."""
    with Referee(plan) as referee:
        return referee.play(numbers)


@contextmanager
def _losing_the_scheduler() -> Iterator[None]:
    try:
        yield
    except Exception as error:
        raise TournamentError(f"the Dask scheduler is gone: {error}") from None


@contextmanager
def _without_dask_logs() -> Iterator[None]:
    """The client logs a traceback for each failure that it also raises."""
    logger = logging.getLogger("distributed.client")
    before, logger.disabled = logger.disabled, True
    try:
        yield
    finally:
        logger.disabled = before
