"""Sizes the transposition table."""

from search.runtime._job import Job
from search.runtime.memory import Memory

FIRST_PROOF_NODES = 8_000_000  # a small transposition table is quicker, so a proof starts with one

_SMALLEST = 1 << 18
_BYTES_A_NODE = 2
_ROOMY = 64  # bytes a node
_NODES_A_SECOND = 4e6
_FOR_A_DEPTH = 1 << 25


class Transpositions:
    """Keeps one transposition table, and takes a larger one only for a search that can fill it.

    The system must clear every page that is touched, which a short search cannot afford. Each serves one
    set of rules and one kind of kernel, so that no key can meet an entry that means something else.
    """

    def __init__(self, most_bytes: int) -> None:
        self._most_bytes = most_bytes
        self._memory: Memory | None = None
        self._owner: object = None
        self._last_started = 0.0

    def for_job(self, job: Job, kernel: type) -> Memory:
        wanted = job.budget.nodes_left(_NODES_A_SECOND * len(job.games)) * _BYTES_A_NODE
        if job.request.limits.nodes:  # it loses no entry that `solve` would keep, and so proves as soon
            wanted = max(wanted, min(_ROOMY * job.request.limits.nodes, FIRST_PROOF_NODES * _BYTES_A_NODE))
        if job.request.limits.depth is not None:
            wanted = min(wanted, _FOR_A_DEPTH)
        size = min(self._most_bytes, max(_SMALLEST, int(wanted)))
        owner = job.games[0].rules.identity, kernel
        if self._memory is None or owner != self._owner or size > 2 * self._memory.size:
            if self._memory is not None:
                self._memory.release()
            self._memory = None  # the next line may fail
            self._memory, self._owner = Memory(size, scattered=True), owner
        self._memory.age += job.budget.started != self._last_started
        self._last_started = job.budget.started
        return self._memory
