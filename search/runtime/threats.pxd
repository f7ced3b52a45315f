from libc.stdint cimport uint64_t

from hexcore.native.game cimport Game, Move

cdef enum:
    WINS_AT_ONCE = -1
    LOSES_AT_ONCE = 64

cdef uint64_t possible_tiles(Game game, int seat) noexcept nogil
cdef Move winning_placement(Game game, uint64_t tiles) noexcept nogil
cdef bint is_cornered(Game game, uint64_t their_tiles, Move* moves) noexcept nogil
