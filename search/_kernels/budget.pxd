from libc.stdint cimport uint64_t


cdef class Budget:
    cdef public uint64_t nodes          # granted so far, to all threads
    cdef public uint64_t node_limit
    cdef public double deadline         # on the clock of `now`
    cdef public bint stopped            # for good
    cdef public bint settled            # one thread has the answer that the others are looking for
    cdef public object heartbeat, failure
    cdef double next_beat

    cdef int grant(self, int wanted, bint leader) noexcept nogil
    cdef void refund(self, int unused) noexcept nogil
    cdef void beat(self) noexcept
