"""Hands games out in batches, and takes them back in the plan's order."""

from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future, wait
from typing import Protocol

from search.tournament._errors import TournamentError
from search.tournament._plan import Plan
from search.tournament._referee import Batch

_LARGEST_BATCH = 500
_AHEAD = 8  # batches in hand for each worker, so that one slow game leaves none idle
_TICK = 0.1


class Workers(Protocol):
    batch_seconds: float

    def size(self) -> int: ...

    def submit(self, numbers: range) -> Future[Batch]: ...

    def close(self) -> None: ...


def batches(plan: Plan, first: int, workers: Workers) -> Iterator[Batch | None]:
    """The games from `first` on, with None for each tenth of a second in which none came."""
    pending: deque[Future[Batch]] = deque()
    upcoming, played, seconds = first, 0, 0.0
    while pending or upcoming < plan.games:
        hands = max(1, workers.size())
        while upcoming < plan.games and len(pending) < _AHEAD * hands:
            # Pairings differ in speed, so the pace is known only after a whole round.
            in_time = played * workers.batch_seconds / seconds if played >= len(plan.lineups) else 1
            share_of_rest = (plan.games - upcoming) // (2 * hands)
            size = max(1, min(int(in_time), share_of_rest, _LARGEST_BATCH))
            pending.append(workers.submit(range(upcoming, upcoming + size)))
            upcoming += size
        if wait([pending[0]], _TICK).done:
            batch = _result(pending.popleft())
            played, seconds = played + len(batch.outcomes), seconds + batch.seconds
            yield batch
        else:
            yield None


def _result(future: Future[Batch]) -> Batch:
    if future.cancelled():
        raise TournamentError("the Dask scheduler dropped the games; check that it is up, and has hexsolve")
    error = future.exception()
    if error and not isinstance(error, TournamentError):
        raise TournamentError(f"a worker failed: {type(error).__name__}: {error}") from error
    return future.result()
