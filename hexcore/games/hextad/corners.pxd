# The corners that a tile forms: what each scores, and the values that would not make it a sum.

from libc.stdint cimport uint8_t, uint16_t

from hexcore.games.hextiles.rules cimport MAX_FACES, Hextiles
from hexcore.native.bits cimport Wide, bit
from hexcore.native.game cimport Move, cell_of, direction_of, face_of
from hexcore.native.table cimport Cell, step


cdef union Gains:       # the points for each value on one cell; small enough to add ten at a time
    Wide all
    uint8_t of[16]


cdef struct Corners:
    Gains gains[11][16]             # by what two neighbouring cells show; rows of 16 index by a shift
    uint16_t refusals[11][11]       # likewise: the values that would make an invalid corner
    uint8_t across[11][MAX_FACES]   # the corner of a shown value with both halves of a face


cdef inline void prepare_corners(Hextiles game, Corners* corners, bint scores) noexcept nogil:
    """Fills in tables of zeros, and the game's faces. Nothing is refused unless it `checks_corners`."""
    cdef int first, second, third, face, highest
    for first in range(10):
        for second in range(10):
            for third in range(10):
                highest = max(first, second, third)
                if first + second + third == 2 * highest:
                    corners.gains[first + 1][second + 1].of[third] = highest * scores
                elif game.checks_corners:
                    corners.refusals[first + 1][second + 1] |= 1 << third
    for face in range(MAX_FACES):
        first, second = game.faces.first[face], game.faces.second[face]
        for third in range(11):
            corners.across[third][face] = corners.gains[third][first + 1].of[second]
            if corners.refusals[third][first + 1] >> second & 1:
                game.faces.clashes[face] |= 1 << third
            else:
                game.faces.words[face >> 6].beside[third] |= bit(face & 63)


cdef inline int read_ring(Hextiles game, const Corners* corners, Move move, size_t* shown) noexcept nogil:
    """Fills in what the eight cells round a move show, and returns the points for its corners."""
    cdef int i, face = face_of(move), points = 0, half
    cdef Cell* centre = &game.table.cells[cell_of(move)]
    for i in range(8):
        shown[i] = centre[game.table.rings[direction_of(move)].offsets[i]].shown
    for i in range(8):
        half = game.faces.first[face] if i < 4 else game.faces.second[face]
        points += corners.gains[shown[i]][shown[(i + 1) & 7]].of[half]
    return points + corners.across[shown[0]][face] + corners.across[shown[4]][face]


cdef inline void refuse_round(
    const Corners* corners, int first, int second, const size_t* shown, int* refused
) noexcept nogil:
    """Fills in what a new tile's corners refuse to each of the eight cells round it."""
    cdef const uint16_t* by_first = corners.refusals[first + 1]
    cdef const uint16_t* by_second = corners.refusals[second + 1]
    cdef int i
    for i in range(8):
        refused[i] = (by_first if i < 4 else by_second)[shown[(i + 1) & 7]]
        refused[i] |= (by_first if 1 <= i <= 4 else by_second)[shown[(i + 7) & 7]]
    refused[0] |= by_first[second + 1]
    refused[4] |= by_first[second + 1]


cdef inline Gains gains_at(const Corners* corners, const Cell* cell) noexcept nogil:
    cdef Gains gains
    cdef int direction
    gains.all = 0
    for direction in range(6):
        gains.all += corners.gains[cell[step(direction)].shown][cell[step(direction + 1)].shown].all
    return gains
