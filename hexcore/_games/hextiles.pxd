# The rules that the Hextiles games share.
#
# Moves are generated on bitboards of faces: bit a * n + b stands for the tile with a on the first cell and
# b on the second. Each empty cell keeps the values that it refuses, so all that fits a pair of cells is
#
#     hand & firsts[refused at x] & seconds[refused at y]

from libc.stdint cimport uint8_t, uint16_t, uint64_t

from hexcore._native.bits cimport Wide
from hexcore._native.game cimport MAX_TILES, Game, Move
from hexcore._native.table cimport MAX_SPOTS


cdef enum:
    ALL_PIPS = 1023
    MAX_FACES = 100
    HEIGHT_BITS = 5     # where tiles stack, a laid cell's note is its top tile << HEIGHT_BITS | its height


cdef struct Faces:
    Wide firsts[ALL_PIPS + 1]       # by the values refused: the faces whose first half is none of them
    Wide seconds[ALL_PIPS + 1]
    Wide beside[11]                 # by what a cell shows: the faces whose halves may both touch it
    Wide of_tile[MAX_TILES]
    uint8_t ways[MAX_TILES][2]      # a tile's face with the low half first, and with the high half
    uint8_t first[MAX_FACES]        # pips
    uint8_t second[MAX_FACES]
    uint8_t showing[11][11]         # the face for two shown values


cdef struct Spots:                  # the laid cells, numbered so that a set of them is one Wide
    Wide adjacent[MAX_SPOTS]        # these two may hold stale bits for spots that are not laid
    Wide showing[10]
    uint16_t cells[MAX_SPOTS]
    uint8_t pips[MAX_SPOTS]


cdef class Hextiles(Game):
    cdef Faces faces
    cdef Spots spots                # kept only by `lay_numbered`
    cdef Move laid_moves[MAX_TILES]
    cdef uint8_t laid_levels[MAX_TILES]
    cdef uint16_t matches[10]       # by pips: the values that match it
    cdef int min_pips, max_pips, pool_size
    cdef bint checks_corners        # `faces.beside` restricts anything
    cdef bint needs_two_matches     # a rim cell's note holds the values that match it twice
    cdef bint stacks

    cdef int lay(self, Move move) noexcept nogil
    cdef void lay_matching(self, Move move) noexcept nogil
    cdef void lay_numbered(self, Move move) noexcept nogil
    cdef uint64_t tile_key(self, int number) noexcept nogil
    cdef Wide faces_of(self, uint64_t tiles) noexcept nogil
    cdef Wide fitting(self, Wide faces, bint any_will_do) noexcept nogil
    cdef void hand_features(self, float* features) noexcept nogil
    cdef Move move_for(self, object placement) except? 0
