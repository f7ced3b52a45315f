from libc.stdint cimport uint64_t

from hexcore.games.hextad.corners cimport Corners
from hexcore.games.hextiles.scoring cimport ScoringHextiles
from hexcore.games.hextiles.zones cimport ZONE_CELLS


cdef enum:
    LATEST_TILES = 4
    MEMO_SLOTS = 1 << 15


cdef struct Memo:       # of `best_beside`
    uint64_t older
    uint64_t latest[ZONE_CELLS]
    uint64_t known[MEMO_SLOTS]  # each a hash, with the answer in its low byte


cdef class Hextad(ScoringHextiles):
    cdef Memo* memo
    cdef Corners corners
