from libc.stdint cimport uint64_t


cdef enum:
    BUSY_SLOTS = 4096


cdef class Memory:
    cdef public size_t age          # of a transposition table: the searches that have used it
    cdef uint64_t* words                # zeros at first
    cdef readonly size_t size           # in bytes
    cdef size_t lines                   # of eight words
    cdef void* mapping
    cdef uint64_t busy[BUSY_SLOTS]      # keys of positions that some thread is searching now
