"""The seam between the searchers and all judgement of a position."""

from libc.math cimport INFINITY
from libc.stdint cimport uint64_t

from hexcore.native.game cimport MAX_MOVES, MAX_TILES, face_of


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

    cdef void forecast(self, Forecast* forecast) noexcept nogil:
        """The static value with ties apart from wins, where the evaluator can tell them apart."""
        cdef Value value
        cdef int seat
        self.value(&value)
        for seat in range(self.game.seats):
            forecast.win[seat], forecast.tie[seat] = value.share[seat], 0
            forecast.score[seat] = value.score[seat]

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

    def tile_priors(self, uint64_t tiles):
        """By tile, the highest prior of its placements, were the mover to hold `tiles`; or -inf."""
        cdef Move moves[MAX_MOVES]
        cdef float priors[MAX_MOVES]
        cdef float highest[MAX_TILES]
        cdef int i, tile, found = self.game.list_placements(tiles, moves)
        self.priors(moves, found, priors)
        for tile in range(MAX_TILES):
            highest[tile] = -INFINITY
        for i in range(found):
            tile = self.game.tile_of_face[face_of(moves[i])]
            highest[tile] = max(highest[tile], priors[i])
        return [highest[tile] for tile in range(self.game.tile_count)]

    def static_forecast(self):
        """`forecast`, as each seat's chance of a win, its chance of a tie and its score."""
        cdef Forecast forecast
        self.forecast(&forecast)
        return [
            (forecast.win[seat], forecast.tie[seat], forecast.score[seat]) for seat in range(self.game.seats)
        ]
