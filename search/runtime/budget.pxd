from libc.stdint cimport int64_t, uint64_t


cdef class Budget:
    cdef uint64_t granted               # to all threads so far. This and the flags are atomic
    cdef uint64_t stop_flag, settled_flag
    cdef public uint64_t node_limit
    cdef public double deadline         # on the clock of `now`
    cdef public object failure
    cdef double next_beat

    cdef int grant(self, int wanted, bint leader) noexcept nogil
    cdef void refund(self, int64_t unused) noexcept nogil
    cdef void stop(self) noexcept nogil
    cdef void beat(self) noexcept
