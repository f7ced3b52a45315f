from hexcore.games.hextiles.rules cimport Hextiles
from hexcore.native.game cimport Move, cell_of, direction_of
from hexcore.native.table cimport Table, cells_apart

cdef enum:
    NO_FIT = -1
    ANY_POINTS = 1 << 20


cdef class ScoringHextiles(Hextiles):
    cdef Move last_best[2]          # by seat: the place that was lately best for its last tile
    cdef Move noted                 # for `may_spoil`

    cdef int best_place(self, int tile, int enough, Move* best) noexcept nogil
    cdef void note_spoilers(self, Move move) noexcept nogil
    cdef bint may_spoil(self, Move move) noexcept nogil


cdef inline int tiles_apart(Table* table, Move move, Move other) noexcept nogil:
    """The steps between the nearest halves of two placements, or some number above 2 if it is more."""
    cdef int cell = cell_of(move), start = cell_of(other), apart = cells_apart(cell, start)
    if apart > 4:
        return 3
    cdef int end = cell + table.steps[direction_of(move)]
    cdef int other_end = start + table.steps[direction_of(other)]
    return min(apart, cells_apart(cell, other_end), cells_apart(end, start), cells_apart(end, other_end))
