# Relevance zones: the cells on which a placement depends, marked so that a move is tested with two lookups.
#
# Far cells share a mark. That can only make a zone larger, which is safe.

from libc.stdint cimport uint16_t
from libc.string cimport memset

from hexcore.native.game cimport Move, cell_of, end_of
from hexcore.native.table cimport WIDTH, Table, cells_apart

cdef enum:
    ZONE_CELLS = 256


cdef struct Zones:
    uint16_t marks[ZONE_CELLS]  # a bit for each zone


cdef inline void clear_zones(Zones* zones) noexcept nogil:
    memset(zones, 0, sizeof(Zones))


cdef inline void mark_cell(Zones* zones, int cell, int bits) noexcept nogil:
    zones.marks[cell & ZONE_CELLS - 1] |= bits


cdef inline void mark_round(Zones* zones, int cell, int steps, int bits) noexcept nogil:
    """Every cell within so many steps of one."""
    cdef int q, r
    for r in range(-steps, steps + 1):
        for q in range(max(-steps, -steps - r), min(steps, steps - r) + 1):
            mark_cell(zones, cell + q + r * WIDTH, bits)


cdef inline void mark_near(Zones* zones, const Table* table, Move move, int steps, int bits) noexcept nogil:
    mark_round(zones, cell_of(move), steps, bits)
    mark_round(zones, end_of(table, move), steps, bits)


cdef inline int zones_of(const Zones* zones, const Table* table, Move move) noexcept nogil:
    """Those in which either half of a placement lies."""
    return zones.marks[cell_of(move) & ZONE_CELLS - 1] | zones.marks[end_of(table, move) & ZONE_CELLS - 1]


cdef inline bint leaves_one(const Table* table, Move move, const Move* others, int size) noexcept nogil:
    """Whether a tile is sure to keep clear of one of some other places."""
    cdef int i
    for i in range(size):
        if cells_apart(cell_of(move), cell_of(others[i])) > 3:
            return True
    return False
