# The rules that the Hextiles games share.
#
# Moves are generated on bitboards of faces: bit a * n + b stands for the tile with a on the first cell and
# b on the second. Each empty cell keeps the values that it refuses, so all that fits a pair of cells is
#
#     hand & firsts[refused at x] & seconds[refused at y]
#
# Up to eight values, the faces fit in one word. With more, the rim is gone through once for each word.

from libc.stdint cimport uint8_t, uint16_t, uint64_t

from hexcore.native.bits cimport Wide, lowest
from hexcore.native.game cimport MAX_TILES, Game, Move
from hexcore.native.table cimport MAX_SPOTS, TOUCHED, Cell, step


cdef enum:
    MAX_FACES = 100
    HEIGHT_BITS = 5     # where tiles stack, a laid cell's note is its top tile << HEIGHT_BITS | its height


cdef struct FaceWord:               # 64 of the faces
    uint64_t firsts[2 * TOUCHED]    # by the values refused: the faces whose first half is none of them
    uint64_t seconds[2 * TOUCHED]   # both are empty for a cell that touches nothing
    uint64_t beside[11]             # by what a cell shows: the faces whose halves may both touch it


cdef struct Faces:
    FaceWord words[2]
    int word_count
    Wide of_tile[MAX_TILES]
    uint8_t ways[MAX_TILES][2]      # a tile's face with the low half first, and with the high half
    uint8_t first[MAX_FACES]        # pips
    uint8_t second[MAX_FACES]
    uint16_t clashes[MAX_FACES]     # `beside` the other way round: bit s if it may not touch a cell showing s
    uint8_t showing[11][11]         # the face for two shown values


cdef struct Ways:                   # the directions in which a tile may point from a cell
    Move places[4]
    int count


cdef struct Matched:                # the values that match at least so many of a cell's neighbours
    int once, twice, thrice


cdef struct Spots:                  # the laid cells, numbered so that a set of them is one Wide
    Wide adjacent[MAX_SPOTS]        # these two may hold stale bits for spots that are not laid
    Wide showing[10]
    uint16_t cells[MAX_SPOTS]
    uint8_t pips[MAX_SPOTS]


cdef class Hextiles(Game):
    cdef Faces faces
    cdef Ways ways[64]              # by the directions as bits
    cdef Spots spots                # kept only by `lay_numbered`
    cdef Move laid_moves[MAX_TILES]
    cdef uint8_t laid_levels[MAX_TILES]
    cdef uint16_t matches[10]       # by pips: the values that match it
    cdef uint64_t with_pips[10]     # the tiles that have each value
    cdef uint64_t doubles
    cdef int min_pips, max_pips, pool_size
    cdef int trials                 # of a random placement, before listing them all is the quicker way
    cdef bint checks_corners        # `beside` restricts anything
    cdef bint needs_two_matches     # or more. A rim cell's note holds the values that match it that often
    cdef bint needs_three_matches
    cdef bint stacks

    cdef int lay(self, Move move) noexcept nogil
    cdef void lay_matching(self, Move move) noexcept nogil
    cdef void lay_numbered(self, Move move) noexcept nogil
    cdef uint64_t tile_key(self, int number) noexcept nogil
    cdef Move random_of_all(self, uint64_t* rng) noexcept nogil
    cdef Wide faces_of(self, uint64_t tiles) noexcept nogil
    cdef Move move_for(self, object placement) except? 0


cdef inline uint64_t all_held(Hextiles game) noexcept nogil:
    return game.core.hands[0] | game.core.hands[1] | game.core.hands[2] | game.core.hands[3]


cdef inline void find_partners(Hextiles game, uint64_t tiles, int* partners) noexcept nogil:
    """For each of ten values, the set of those that share one of some tiles with it."""
    cdef int face, pips
    for pips in range(10):
        partners[pips] = 0
    while tiles:
        face = game.faces.ways[lowest(tiles)][0]
        tiles &= tiles - 1
        partners[game.faces.first[face]] |= 1 << game.faces.second[face]
        partners[game.faces.second[face]] |= 1 << game.faces.first[face]


cdef inline Matched matched_at(Hextiles game, const Cell* cell) noexcept nogil:
    cdef Matched matched = Matched(0, 0, 0)
    cdef int direction, shown, values
    for direction in range(6):
        shown = cell[step(direction)].shown
        values = game.matches[shown - 1] if shown else 0
        matched.thrice |= matched.twice & values
        matched.twice |= matched.once & values
        matched.once |= values
    return matched


cdef inline uint64_t word_of(Wide faces, int word) noexcept nogil:
    return <uint64_t>(faces >> 64) if word else <uint64_t>faces


cdef inline uint64_t along_rim(
    Cell* cell, const FaceWord* word, int direction, bint checks_corners
) noexcept nogil:
    """The faces whose second half may go in this direction, on another cell of the rim."""
    cdef uint64_t faces = word.seconds[cell[step(direction)].refused]
    if checks_corners:
        faces &= word.beside[cell[step(direction + 1)].shown] & word.beside[cell[step(direction + 5)].shown]
    return faces
