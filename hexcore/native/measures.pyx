"""The base of every game's measures. They describe, and have no opinion of what they describe."""


cdef class Measures:
    """Reads one native game, in whatever position that is.

    A *measure* is a number with a name. Each game lists the names in the order of its two enums.
    """

    move_measures = ()
    seat_measures = ()

    cdef void survey(self) noexcept nogil:
        """Works out what `measure_move` needs, once for all the moves of a position."""

    cdef void measure_move(self, Move move, float* measures) noexcept nogil:
        """Fills in MAX_MEASURES zeros with whatever tells a good move from a bad one."""

    cdef void measure_seats(self, float* measures) noexcept nogil:
        """Fills in MAX_MEASURES zeros for each seat with whatever foretells its result, its score apart."""
