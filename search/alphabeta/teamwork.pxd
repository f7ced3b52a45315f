# How threads share one search, beyond the transposition table (after Weill's ABDADA, 1996).
#
# All walk the same tree. A thread *announces* each large position that it enters, and its first move there.
# Others then help with that move, since one good move is enough and the rest would be wasted. But they put
# off a later move that is announced, and take the next. Whoever finishes a position withdraws it, and any
# thread that is still inside climbs out. Small positions are never announced, so the leaves cost no more.

from libc.stdint cimport uint32_t, uint64_t

from hexcore.native.bits cimport atomic_load, atomic_store
from hexcore.native.game cimport NO_MOVE
from search.runtime.memory cimport BUSY_SLOTS, Memory


cdef struct Question:       # what is asked of a position
    uint64_t key
    int base                # to which its stored values are relative
    int depth, alpha, beta


cdef inline uint64_t* busy_slot(Memory transpositions, uint64_t key) noexcept nogil:
    """It holds the top half of a key, and the key of a move."""
    return &transpositions.busy[(key >> 8) % BUSY_SLOTS]


cdef inline bint is_busy(Memory transpositions, uint64_t key) noexcept nogil:
    return (atomic_load(busy_slot(transpositions, key)) ^ key) >> 32 == 0


cdef inline void announce(Memory transpositions, uint64_t key, uint32_t move=NO_MOVE) noexcept nogil:
    atomic_store(busy_slot(transpositions, key), key >> 32 << 32 | move)


cdef inline uint32_t announced_move(Memory transpositions, uint64_t key) noexcept nogil:
    cdef uint64_t slot = atomic_load(busy_slot(transpositions, key))
    return <uint32_t>NO_MOVE if (slot ^ key) >> 32 else <uint32_t>slot


cdef inline void withdraw(Memory transpositions, uint64_t key) noexcept nogil:
    atomic_store(busy_slot(transpositions, key), 0)
