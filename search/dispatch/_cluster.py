"""Games on a Dask cluster."""

import inspect
import logging
import pickle
import time
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import ExitStack, contextmanager

from hexcore.common import quoted, require
from search.builds import this_build
from search.dispatch import _envoy
from search.dispatch._work import DispatchError, Played, Work

_CONNECT_SECONDS = 10
# Only built-ins and the standard library are sent by name, so any worker can unpickle a task.
_RUN_ENVOY = "exec(source, names := {}) or names['play_games'](*loads(arguments))"


class Cluster:
    batch_seconds = 2.0  # outside agents start afresh for each

    def __init__(self, address: str, scripts: dict[str, str]) -> None:
        distributed = require("distributed", "cluster")
        self._size, self._counted, self._killed_worker = 0, 0.0, distributed.KilledWorker
        self._envoy, self._scripts = inspect.getsource(_envoy), scripts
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
        arguments = pickle.dumps((this_build(), self._scripts, pickle.dumps(work), numbers))
        names = {"source": self._envoy, "loads": pickle.loads, "arguments": arguments}
        with _losing_the_scheduler():
            future: Future[Played] = self._executor.submit(eval, _RUN_ENVOY, names)
        return future

    def has_lost(self, error: BaseException) -> bool:
        """Dask gives up a task after a few of its workers have died, whatever killed them."""
        return isinstance(error, self._killed_worker)

    def close(self) -> None:
        self._cleanup.close()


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
