from hexcore.games.hextiles.rules cimport Hextiles
from hexcore.games.hextiles.zones cimport Zones
from hexcore.native.game cimport Move

cdef enum:
    NO_FIT = -1
    ANY_POINTS = 1 << 20


cdef class ScoringHextiles(Hextiles):
    cdef Move last_best[2]          # by seat: the place that was lately best for its last tile

    cdef int best_place(self, int tile, int enough, Move* best) noexcept nogil
    cdef void mark_spoilers(self, Move move, Zones* zones, int bits) noexcept nogil
    cdef bint is_quiet(self, Move move) noexcept nogil
    cdef void note_surroundings(self) noexcept nogil
    cdef int best_beside(self, Move move, int tile) noexcept nogil
