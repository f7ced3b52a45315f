from libc.stdint cimport uint8_t

from hexcore.encoding.numbering cimport Numbering
from hexcore.encoding.scene cimport Scene
from hexcore.native.game cimport MAX_MOVES, MAX_TILES, Game


cdef class Encoder:
    cdef readonly tuple columns, shape
    cdef readonly Numbering numbering
    cdef int numbers[MAX_MOVES]     # of the moves that were last listed
    cdef uint8_t values[MAX_TILES][3]
    cdef int seats, set_count, tile_count, value_count, cell_count, width
    cdef bint open_hands, has_pawns, has_outs

    cdef void write(self, const Scene* scene, int seat, float* observation) noexcept nogil
    cdef int list_actions(self, Scene* scene, Game game) noexcept nogil
    cdef int describe(self, Scene* scene, Game game, float* observation, uint8_t* mask) noexcept nogil
