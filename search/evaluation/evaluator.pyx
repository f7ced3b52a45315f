"""The seam between the searchers and all judgement of a position."""

from hexcore.native.game cimport MAX_MOVES


cdef class Evaluator:
    """Judges one native game, in whatever position that is. It serves one thread."""

    def __init__(self, Game game):
        self.game = game

    cdef void priors(self, const Move* moves, int move_count, float* priors) noexcept nogil:
        """How likely each of the mover's moves is to be best, as a logarithm. Only the gaps matter."""

    cdef void value(self, Value* value) noexcept nogil:
        """The static value of a game that is not over."""

    cdef float lead(self, int seat) noexcept nogil:
        """The static value as one number: a seat's margin, or in a game without points its log odds."""
        return 0

    def log_odds(self, double margin, int plies_ahead):
        """The log odds of winning, for a margin that `lead` will give that many plies from here."""
        raise NotImplementedError

    def priors_of(self, moves):
        """`priors`, for a list of legal moves."""
        cdef Move codes[MAX_MOVES]
        cdef float priors[MAX_MOVES]
        for i, move in enumerate(moves):
            codes[i] = move
        self.priors(codes, len(moves), priors)
        return [priors[i] for i in range(len(moves))]

    def static_value(self):
        """`value`, as each seat's share of first place and its final score."""
        cdef Value value
        self.value(&value)
        seats = range(self.game.seats)
        return [value.share[seat] for seat in seats], [value.score[seat] for seat in seats]
