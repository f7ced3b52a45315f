"""Shares a round of root moves among threads: young brothers wait."""

import threading
from collections import deque
from collections.abc import Iterator, Sequence


class Siblings:
    """All threads search the first move. Then each takes one of its own, and at last they join those left."""

    def __init__(self, codes: Sequence[int]) -> None:
        self._urgent, self._in_hand, self._waiting = {codes[0]}, [codes[0]], deque(codes[1:])
        self.lock = threading.Lock()

    def __iter__(self) -> Iterator[int]:
        """A thread's moves, for as long as any is unfinished."""
        while True:
            with self.lock:
                if urgent := [code for code in self._in_hand if code in self._urgent]:
                    code = urgent[0]
                elif self._waiting:
                    self._in_hand.append(code := self._waiting.popleft())
                elif self._in_hand:
                    code = self._in_hand[0]
                else:
                    return
            yield code

    def put_first(self, code: int) -> None:
        """All threads are to help with this move before they take another."""
        self._urgent.add(code)

    def finish(self, code: int, is_enough: bool = False) -> bool:
        """Returns whether the move was still wanted. If it `is_enough`, no later one is. Hold the lock."""
        if code not in self._in_hand:
            return False
        place = self._in_hand.index(code)
        del self._in_hand[place : None if is_enough else place + 1]
        if is_enough:
            self._waiting.clear()
        return True
