"""The limits of one search, which kernels draw on a few nodes at a time."""

from cpython.exc cimport PyErr_CheckSignals
from posix.time cimport CLOCK_MONOTONIC, clock_gettime, timespec

from hexcore.native.bits cimport atomic_add, atomic_load, atomic_store

cdef double BEAT_SECONDS = 0.004


cpdef double now() noexcept nogil:
    cdef timespec time
    clock_gettime(CLOCK_MONOTONIC, &time)
    return time.tv_sec + time.tv_nsec * 1e-9


cdef class Budget:
    """Every few milliseconds the leading thread calls `heartbeat`."""

    def __init__(self, double deadline, uint64_t node_limit):
        self.deadline, self.node_limit = deadline, node_limit
        self.next_beat = now() + BEAT_SECONDS

    @property
    def nodes(self):
        return atomic_load(&self.granted)

    @property
    def stopped(self):
        """For good."""
        return atomic_load(&self.stop_flag) != 0

    @stopped.setter
    def stopped(self, bint stopped):
        if stopped:
            self.stop()

    @property
    def settled(self):
        """One thread has the answer that the others are looking for."""
        return atomic_load(&self.settled_flag) != 0

    @settled.setter
    def settled(self, bint settled):
        atomic_store(&self.settled_flag, settled)

    def heartbeat(self):
        """For a subclass. Even this lets Python see a signal."""
        PyErr_CheckSignals()

    def charge(self, uint64_t nodes):
        """Counts nodes that were visited without a grant."""
        atomic_add(&self.granted, nodes)

    def is_spent(self):
        return self.stopped or self.nodes >= self.node_limit or now() >= self.deadline

    cdef int grant(self, int wanted, bint leader) noexcept nogil:
        """How many nodes the caller may visit before it asks again. With none, it must return."""
        cdef double time = now()
        if leader and time >= self.next_beat:
            self.next_beat = time + BEAT_SECONDS
            with gil:
                self.beat()
        if atomic_load(&self.stop_flag) or atomic_load(&self.settled_flag) or time >= self.deadline:
            return 0
        cdef uint64_t total = atomic_add(&self.granted, wanted)
        cdef int excess = min(total - self.node_limit, <uint64_t>wanted) if total > self.node_limit else 0
        self.refund(excess)
        return wanted - excess

    cdef void refund(self, int64_t unused) noexcept nogil:
        if unused > 0:
            atomic_add(&self.granted, -<uint64_t>unused)

    cdef void stop(self) noexcept nogil:
        atomic_store(&self.stop_flag, 1)

    cdef void beat(self) noexcept:
        try:
            self.heartbeat()
        except BaseException as error:  # a kernel cannot raise, so its caller does
            self.failure, self.stopped = error, True
