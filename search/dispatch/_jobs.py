"""Games on this machine's processes.

A job is a fresh interpreter on a pipe. Unlike multiprocessing's, it inherits no lock, does not run the
caller's script again, can be killed in mid-search, and dies with its parent.
"""

import pickle
import queue
import sys
import threading
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, suppress
from typing import Any

from search.agents import Child, python_command, take_standard_streams
from search.builds import this_build
from search.dispatch._work import DispatchError, Played, Work, cause_of

_ATTEMPTS = 3
_PARTING_SECONDS = 3


class Jobs:
    batch_seconds = 0.1

    def __init__(self, count: int) -> None:
        self._count = count
        self._threads = ThreadPoolExecutor(count)
        self._idle: queue.SimpleQueue[Child | None] = queue.SimpleQueue()
        self._busy: set[Child] = set()
        self._work_of: dict[Child, object] = {}  # what each job was last sent
        self._lock, self._closing = threading.Lock(), False
        for _ in range(count):
            self._idle.put(None)

    def size(self) -> int:
        return self._count

    def submit(self, work: Work[Played], numbers: range) -> Future[Played]:
        return self._threads.submit(self._play, work, numbers)

    def has_lost(self, error: BaseException) -> bool:
        return False

    def close(self) -> None:
        with self._lock:
            self._closing = True
            for job in self._busy:
                job.kill()
        self._threads.shutdown(cancel_futures=True)
        idle = [child for _ in range(self._idle.qsize()) if (child := self._idle.get())]
        for job in idle:
            job.input.close()  # it then asks its agents to quit
        for job in idle:
            job.ending(_PARTING_SECONDS)
            job.close()

    def _play(self, work: Work[Played], numbers: range) -> Played:
        """Plays the games on an idle job, and again on a new one if that dies."""
        job, ending = self._idle.get(), None
        try:
            for _ in range(_ATTEMPTS):
                with self._lock:
                    if self._closing:
                        break
                    job = job or Child(python_command(__name__, this_build()))
                    request = None if self._work_of.get(job) is work else pickle.dumps(work), numbers
                    self._work_of[job] = work
                    self._busy.add(job)
                reply: Played | DispatchError | None = _exchange(job, pickle.dumps(request))
                with self._lock:
                    self._busy.remove(job)
                if isinstance(reply, DispatchError):
                    raise reply
                if reply:
                    return reply
                ending = job.ending(_PARTING_SECONDS)
                job.close()
                job = None
        finally:
            self._idle.put(job)
        raise DispatchError(f"a job died {_ATTEMPTS} times over game {numbers[0] + 1}, last by {ending}")


def _exchange(job: Child, request: bytes) -> Any:
    try:
        job.input.write(request)
        job.input.flush()
        return pickle.load(job.output)
    except (OSError, EOFError, pickle.UnpicklingError):
        return None


def main() -> None:
    requests, replies = take_standard_streams()
    with suppress(EOFError, BrokenPipeError), ExitStack() as stack:
        while True:
            new_work, numbers = pickle.load(requests)
            try:
                if this_build() != sys.argv[1]:
                    raise DispatchError("another build of hexsolve was installed after this program began")
                if new_work is not None:
                    stack.close()
                    referee = stack.enter_context(pickle.loads(new_work).referee())
                reply = referee.play(numbers)
            except Exception as error:
                reply = DispatchError(cause_of(error))
            pickle.dump(reply, replies)
            replies.flush()
