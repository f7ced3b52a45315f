# How a game describes its positions and moves in a few numbers, for the linear evaluator.

from libc.stdint cimport uint8_t, uint64_t

from hexcore.native.bits cimport lowest
from hexcore.native.game cimport Move


cdef enum:
    MAX_MEASURES = 12


cdef struct Chances:                # what a hand could score now
    int top, runner_up              # with its best tile, and with the next
    int total                       # each tile's best, added up


cdef class Measures:
    cdef void survey(self) noexcept nogil
    cdef void measure_move(self, Move move, float* measures) noexcept nogil
    cdef void measure_seats(self, float* measures) noexcept nogil


cdef inline Chances chances_of(uint64_t tiles, const uint8_t* points_by_tile) noexcept nogil:
    cdef Chances chances = Chances(0, 0, 0)
    cdef int points
    while tiles:
        points = points_by_tile[lowest(tiles)]
        tiles &= tiles - 1
        chances.runner_up = max(chances.runner_up, min(chances.top, points))
        chances.top = max(chances.top, points)
        chances.total += points
    return chances
