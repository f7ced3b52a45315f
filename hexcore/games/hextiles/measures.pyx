"""What can be said of the hands in any Hextiles game."""

from hexcore.native.bits cimport count
from hexcore.native.features cimport turns_until
from hexcore.native.measures cimport MAX_MEASURES

HAND_NAMES = ("to_move", "moves_to_come", "pips_while_drawing", "pips_once_drawn")

cdef enum:  # of a hand
    TO_MOVE, MOVES_TO_COME, PIPS_WHILE_DRAWING, PIPS_ONCE_DRAWN


cdef void measure_hands(Hextiles game, float* measures) noexcept nogil:
    """The first measures of each seat."""
    cdef int seat, held, yard = game.core.yard_sizes[0], seats = game.seats
    cdef float* own
    for seat in range(seats):
        own, held = &measures[seat * MAX_MEASURES], count(game.core.hands[seat])
        own[TO_MOVE] = seat == game.core.mover
        own[MOVES_TO_COME] = held + (yard + seats - 1 - turns_until(game, seat)) // seats
        own[PIPS_WHILE_DRAWING if yard else PIPS_ONCE_DRAWN] = game.pips_in(game.core.hands[seat])
