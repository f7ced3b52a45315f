# The transposition table: four entries to a cache line, shared by threads without locks.
#
#            63          32 31      16 15 14 13   8 7      0
#   data    |     move     |   low    |         high        |      bounds on the value
#   check   |   key ^ hash of data    | age |  work | depth |      so that a torn entry matches no key

from libc.stdint cimport int16_t, uint16_t, uint32_t, uint64_t

from hexcore.native.bits cimport Wide, atomic_load, atomic_store
from search.runtime.memory cimport Memory


cdef enum:
    INFINITE = 1 << 28
    PROVEN = 255        # the depth of a result that owes nothing to a guess
    STORED_LIMIT = 32767
    WORK_AN_AGE = 4     # what an entry loses, when one must go, for each search since its own


cdef struct Entry:
    uint32_t move
    int low, high
    int depth
    int work            # the logarithm of the nodes that it took


cdef inline uint64_t* line_for(Memory transpositions, uint64_t key) noexcept nogil:
    """Chosen by the bits of the key that the check leaves out, before the others."""
    cdef size_t line = <size_t>(<Wide>(key << 48 | key >> 16) * <Wide>transpositions.lines >> 64)
    return transpositions.words + 8 * line


cdef inline uint64_t check_for(uint64_t key, uint64_t data, uint64_t tag) noexcept nogil:
    return (key ^ (data ^ data >> 32 ^ tag << 24) * 0x9E3779B97F4A7C15ULL) >> 16 << 16 | tag


cdef inline bint probe(Memory transpositions, uint64_t key, int base, Entry* entry) noexcept nogil:
    """Values are stored relative to `base`, so that large scores fit."""
    cdef uint64_t* line = line_for(transpositions, key)
    cdef uint64_t data, check
    cdef int slot
    for slot in range(0, 8, 2):
        data, check = atomic_load(&line[slot]), atomic_load(&line[slot + 1])
        if check and check == check_for(key, data, check & 0xFFFF):
            entry.move, entry.work, entry.depth = data >> 32, check >> 8 & 63, check & 255
            entry.low, entry.high = <int16_t>(data >> 16), <int16_t>data
            entry.low = -INFINITE if entry.low == -STORED_LIMIT else entry.low + base
            entry.high = INFINITE if entry.high == STORED_LIMIT else entry.high + base
            return True
    return False


cdef inline void store(Memory transpositions, uint64_t key, int base, const Entry* entry) noexcept nogil:
    """Replaces the position's own entry, or else the one that took least work, allowing for its age."""
    cdef uint64_t* line = line_for(transpositions, key)
    cdef uint64_t data, check
    cdef int slot, work, victim = 0, least = 256
    for slot in range(0, 8, 2):
        data, check = atomic_load(&line[slot]), atomic_load(&line[slot + 1])
        work = <int>(check >> 8 & 63) - WORK_AN_AGE * <int>(transpositions.age - (check >> 14) & 3)
        if not check or check == check_for(key, data, check & 0xFFFF):
            work = -200 if check else -100
        if work < least:
            victim, least = slot, work
    data = <uint64_t>entry.move << 32 | packed(entry.low - base) << 16 | packed(entry.high - base)
    atomic_store(&line[victim], data)
    cdef uint64_t tag = (transpositions.age & 3) << 14 | entry.work << 8 | entry.depth
    atomic_store(&line[victim + 1], check_for(key, data, tag))


cdef inline uint64_t packed(int bound) noexcept nogil:
    """A bound beyond the range becomes a weaker one, or none."""
    return <uint16_t>max(-STORED_LIMIT, min(STORED_LIMIT, bound))
