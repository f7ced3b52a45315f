"""Games on a Dask cluster."""

import logging
import time
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import ExitStack, contextmanager

from hexcore.common import quoted, require
from search.dispatch._work import DispatchError, Played, Work

_CONNECT_SECONDS = 10


class Cluster:
    batch_seconds = 2.0  # outside agents start afresh for each

    def __init__(self, address: str) -> None:
        distributed = require("distributed", "cluster")
        self._size, self._counted, self._killed_worker = 0, 0.0, distributed.KilledWorker
        with ExitStack() as stack:
            stack.enter_context(_without_dask_logs())
            try:
                self._client = distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
            except Exception as error:
                raise DispatchError(f"no Dask scheduler answers at {quoted(address)}: {error}") from None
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

    def submit(self, work: Work[Played], numbers: range) -> Future[Played]:
        with _losing_the_scheduler():
            future: Future[Played] = self._executor.submit(play_games, work, numbers)
        return future

    def has_lost(self, error: BaseException) -> bool:
        """Dask gives up a task after a few of its workers have died, whatever killed them."""
        return isinstance(error, self._killed_worker)

    def close(self) -> None:
        self._cleanup.close()


def play_games(work: Work[Played], numbers: range) -> Played:
    """Leaves nothing running on the worker, since the run may never come back to tidy up."""
    with work.referee() as referee:
        return referee.play(numbers)


@contextmanager
def _losing_the_scheduler() -> Iterator[None]:
    try:
        yield
    except Exception as error:
        raise DispatchError(f"the Dask scheduler is gone: {error}") from None


@contextmanager
def _without_dask_logs() -> Iterator[None]:
    """The client logs a traceback for each failure that it also raises."""
    logger = logging.getLogger("distributed.client")
    before, logger.disabled = logger.disabled, True
    try:
        yield
    finally:
        logger.disabled = before
