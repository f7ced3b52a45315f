"""Hands games out in batches, and takes them back in order."""

from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future, wait

from search.dispatch._work import DispatchError, Played, Work, Workers, cause_of

_LARGEST_BATCH = 500
_AHEAD = 8  # batches in hand for each worker, so that one slow game leaves none idle
_TICK = 0.1
_MOST_LOSSES = 25  # of one batch, after which it must be what kills its workers


def batches(work: Work[Played], first: int, workers: Workers) -> Iterator[Played | None]:
    """The games from `first` on, with None for each tenth of a second in which none came."""
    pending: deque[tuple[Future[Played], range]] = deque()
    upcoming, played, seconds, losses = first, 0, 0.0, 0
    while pending or upcoming < work.games:
        hands = max(1, workers.size())
        while upcoming < work.games and len(pending) < _AHEAD * hands:
            # Games differ in speed, so the pace is known only after a whole round.
            in_time = played * workers.batch_seconds / seconds if played >= work.games_a_round else 1
            share_of_rest = (work.games - upcoming) // (2 * hands)
            size = max(1, min(int(in_time), share_of_rest, _LARGEST_BATCH))
            numbers = range(upcoming, upcoming + size)
            pending.append((workers.submit(work, numbers), numbers))
            upcoming += size
        if not wait([pending[0][0]], _TICK).done:
            yield None
            continue
        future, numbers = pending.popleft()
        if future.cancelled():
            raise DispatchError("the Dask scheduler dropped the games; check that it is up")
        error = future.exception()
        losses = losses + 1 if error else 0
        if error and workers.has_lost(error) and losses <= _MOST_LOSSES:
            pending.appendleft((workers.submit(work, numbers), numbers))
        elif error:
            raise DispatchError(cause_of(error)) from error
        else:
            batch = future.result()
            played, seconds = played + len(numbers), seconds + batch.seconds
            yield batch
