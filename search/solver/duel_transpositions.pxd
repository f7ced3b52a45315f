# The duel solver's transposition table. An entry holds what is known of a position,
# for any number of spare moves:
#
#   63          24 23  16 15        8 7          0
#   |     key     | size | wins from | loses up to |
#
# The bounds are stored XORed with NOTHING_KNOWN, so that an empty slot says nothing to any key.
# Each key has two slots: one keeps the larger position, and the other the latest.

from libc.stdint cimport int8_t, uint8_t, uint64_t

from hexcore.native.bits cimport Wide, atomic_load, atomic_store
from search.runtime.memory cimport Memory


cdef enum:
    LOSS, WIN, UNKNOWN

cdef enum:
    NOTHING_KNOWN = 0x7F80  # wins from 127 spare moves, and loses up to -128


cdef inline uint64_t* slots_for(Memory transpositions, uint64_t key) noexcept nogil:
    return transpositions.words + 2 * <size_t>(<Wide>key * <Wide>(4 * transpositions.lines) >> 64)


cdef inline uint64_t entry_for(uint64_t* slots, uint64_t key) noexcept nogil:
    cdef uint64_t first = atomic_load(slots), second = atomic_load(slots + 1)
    cdef uint64_t entry = first if (first ^ key << 24) >> 24 == 0 else second
    return (entry if (entry ^ key << 24) >> 24 == 0 else 0) ^ NOTHING_KNOWN


cdef inline int recall(Memory transpositions, uint64_t key, int spare) noexcept nogil:
    cdef uint64_t entry = entry_for(slots_for(transpositions, key), key)
    return UNKNOWN - (spare >= <int8_t>(entry >> 8)) - 2 * (spare <= <int8_t>entry)


cdef inline void remember(Memory transpositions, uint64_t key, int spare, bint won, int size) noexcept nogil:
    cdef uint64_t* slots = slots_for(transpositions, key)
    cdef uint64_t known = entry_for(slots, key), first = atomic_load(slots)
    cdef uint64_t bounds = known & 0xFF | <uint8_t>spare << 8 if won else known & 0xFF00 | <uint8_t>spare
    cdef bint keeps_first = ((first ^ key << 24) >> 24 != 0) & (<int>(first >> 16 & 255) > size)
    atomic_store(slots + keeps_first, key << 24 | size << 16 | bounds ^ NOTHING_KNOWN)
