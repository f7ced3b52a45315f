from libc.stdint cimport uint8_t

from hexcore.native.bits cimport Wide
from hexcore.native.game cimport MAX_SEATS, Game, Move


cdef enum:
    TILES = 28


cdef struct Open:
    Wide free                   # placements whose squares and tile are unused
    Wide held[MAX_SEATS]        # placements of the tiles dealt to each seat


cdef class Heptalion(Game):
    cdef Open open
    cdef Wide everywhere
    cdef Wide excludes[128]
    cdef Wide of_tile[TILES]
    cdef Move moves[128]
    cdef uint8_t squares[128][2][2]
    cdef uint8_t symbols_of[TILES][2]
    cdef dict numbers           # each placement's number, by its cells
