from libc.stdint cimport uint8_t, uint64_t

from hexcore.native.game cimport MAX_TILES, Game


# A face is 3 * tile + rotation. An empty cell's `refused` is the pattern that its neighbours demand:
#
#  8      6 5       3 2   0
# | l. left | l. right | top |      each 0 for any value, else the value's rank + 1
cdef enum:
    PATTERNS = 512


cdef class Hexomino(Game):
    cdef uint64_t fits[PATTERNS][4]             # the tiles that fit in each rotation, then in any
    cdef int demands[3 * MAX_TILES][6]          # what a face adds to the pattern in each direction
    cdef uint8_t values[3 * MAX_TILES][3]
    cdef uint8_t scores[MAX_TILES][7]           # by sides touched
    cdef int opening_ranks[MAX_TILES]
    cdef uint64_t triples
    cdef bint numbers
    cdef int hand_size, blocked_cost


cdef inline int sides_needed(Hexomino game) noexcept nogil:
    return 1 + (game.numbers & (game.core.laid > 1))


cdef inline uint64_t fitting_at(Hexomino game, int cell) noexcept nogil:
    cdef int around = game.table.cells[cell].around
    cdef bint enough = (around & (around - 1) != 0) | (sides_needed(game) == 1)
    return game.fits[game.table.cells[cell].refused][3] & -<uint64_t>enough
