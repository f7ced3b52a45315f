from libc.stdint cimport uint8_t, uint16_t, uint64_t

from hexcore.games.hextiles.rules cimport MAX_FACES
from hexcore.games.hextiles.scoring cimport ScoringHextiles
from hexcore.games.hextiles.zones cimport ZONE_CELLS
from hexcore.native.bits cimport Wide
from hexcore.native.game cimport Move, cell_of, direction_of, face_of
from hexcore.native.table cimport Cell


cdef union Gains:       # the points for each value on one cell; small enough to add ten at a time
    Wide all
    uint8_t of[16]


cdef enum:
    LATEST_TILES = 4
    MEMO_SLOTS = 1 << 15


cdef struct Memo:       # of `best_beside`
    uint64_t older
    uint64_t latest[ZONE_CELLS]
    uint64_t known[MEMO_SLOTS]  # each a hash, with the answer in its low byte


cdef class Hextad(ScoringHextiles):
    cdef Memo* memo
    cdef Gains corners[11][16]          # by what two neighbouring cells show; rows of 16 index by a shift
    cdef uint16_t refusals[11][11]      # likewise: the values that would make an invalid corner
    cdef uint8_t across[11][MAX_FACES]  # the corner of a shown value with both halves of a face


cdef inline int read_ring(Hextad game, Move move, size_t* shown) noexcept nogil:
    """Fills in what the eight cells round a move show, and returns its points."""
    cdef int i, face = face_of(move), points = 0, half
    cdef Cell* centre = &game.table.cells[cell_of(move)]
    for i in range(8):
        shown[i] = centre[game.table.rings[direction_of(move)].offsets[i]].shown
    for i in range(8):
        half = game.faces.first[face] if i < 4 else game.faces.second[face]
        points += game.corners[shown[i]][shown[(i + 1) & 7]].of[half]
    return points + game.across[shown[0]][face] + game.across[shown[4]][face]
