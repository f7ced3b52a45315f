from libc.stdint cimport uint8_t

from hexcore.encoding.scene cimport Scene
from hexcore.native.game cimport Game, Spelling


cdef enum:
    SIDE = 128      # of a grid that wraps round, and is wider than any layout with its moves
    REACH = 3       # the furthest that a placement's cell lies from its anchor's first


cdef class Numbering:
    cdef readonly int count
    cdef int starts[7]                  # by kind of move
    cdef int stacks_start, row_count, lowest_value, value_count
    cdef bint has_board, has_two_cells
    cdef uint8_t sites[6][2 * REACH + 1][2 * REACH + 1][6]  # twice the site, and 1 more if reversed
    cdef uint8_t pairs[SIDE * SIDE][2]  # on a fixed board: by a pair's lesser square, across and then down
    cdef uint8_t anchors[SIDE * SIDE]   # these two hold 1 more than a row or a half, and are 0 between calls
    cdef uint8_t tops[SIDE * SIDE]

    cdef int number(self, const Scene* scene, Game game, int size, int* numbers, long wanted) noexcept nogil
    cdef void mark(self, const Scene* scene, int first_row, bint clearing) noexcept nogil
    cdef int placement(self, const Scene* scene, int first_row, const Spelling* move) noexcept nogil
