# The six cells round a cell, as one number that no turn or reflection changes.

from libc.stdint cimport uint16_t

from hexcore.native.table cimport ALL_PIPS, Cell, step

cdef enum:
    PATTERNS = 430      # the necklaces of six beads in four colours


cdef struct Patterns:
    uint16_t of_ring[1 << 12]   # by two bits for each neighbour


cdef inline void fold_patterns(Patterns* patterns) noexcept nogil:
    cdef int ring, turned, mirrored, least, i, found = 0
    for ring in range(1 << 12):
        turned, mirrored, least = ring, 0, ring
        for i in range(6):
            mirrored = mirrored << 2 | ring >> 2 * i & 3
        for _ in range(6):
            turned, mirrored = turned >> 2 | (turned & 3) << 10, mirrored >> 2 | (mirrored & 3) << 10
            least = min(least, turned, mirrored)
        patterns.of_ring[ring] = found if least == ring else patterns.of_ring[least]
        found += least == ring


cdef inline int pattern_at(const Patterns* patterns, const Cell* cell) noexcept nogil:
    """A neighbour is clear of the layout, on the rim, on the rim and takes no value, or laid."""
    cdef const Cell* near
    cdef int direction, ring = 0
    for direction in range(6):
        near = cell + step(direction)
        ring |= (
            (near.around != 0) + (near.refused & ALL_PIPS == ALL_PIPS) | 3 * (near.shown != 0)
        ) << 2 * direction
    return patterns.of_ring[ring]
