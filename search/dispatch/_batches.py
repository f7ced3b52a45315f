"""Hands games out in batches, and takes them back in order."""

from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future, wait

from search.dispatch._work import DispatchError, Played, Work, Workers

_LARGEST_BATCH = 500
_AHEAD = 8  # batches in hand for each worker, so that one slow game leaves none idle
_TICK = 0.1


def batches(work: Work[Played], first: int, workers: Workers) -> Iterator[Played | None]:
    """The games from `first` on, with None for each tenth of a second in which none came."""
    pending: deque[tuple[Future[Played], int]] = deque()
    upcoming, played, seconds = first, 0, 0.0
    while pending or upcoming < work.games:
        hands = max(1, workers.size())
        while upcoming < work.games and len(pending) < _AHEAD * hands:
            # Games differ in speed, so the pace is known only after a whole round.
            in_time = played * workers.batch_seconds / seconds if played >= work.games_a_round else 1
            share_of_rest = (work.games - upcoming) // (2 * hands)
            size = max(1, min(int(in_time), share_of_rest, _LARGEST_BATCH))
            pending.append((workers.submit(work, range(upcoming, upcoming + size)), size))
            upcoming += size
        if wait([pending[0][0]], _TICK).done:
            future, size = pending.popleft()
            batch = _result(future)
            played, seconds = played + size, seconds + batch.seconds
            yield batch
        else:
            yield None


def _result(future: Future[Played]) -> Played:
    if future.cancelled():
        raise DispatchError("the Dask scheduler dropped the games; check that it is up, and has hexsolve")
    error = future.exception()
    if error and not isinstance(error, DispatchError):
        raise DispatchError(f"a worker failed: {type(error).__name__}: {error}") from error
    return future.result()
