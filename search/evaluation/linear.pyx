"""The linear evaluator: weighted sums of a game's measures."""

cimport cython
from libc.math cimport expf, sqrtf
from libc.string cimport memset

from hexcore.native.game cimport MAX_SEATS, Game, Move, Value, lead_of
from hexcore.native.measures cimport MAX_MEASURES, Measures
from search.evaluation.evaluator cimport OUT_OF_THE_GAME, Evaluator

from hexcore.games import measures_class


@cython.final
cdef class LinearEvaluator(Evaluator):
    cdef Measures measures
    cdef float prior_weights[MAX_MEASURES]
    cdef float value_weights[MAX_MEASURES]
    cdef float last_spread, spread_growth

    def __init__(self, Game game, prior_weights, value_weights, spread):
        """The weights are by the name of their measure."""
        super().__init__(game)
        self.measures = measures_class(game.rules.game)(game)
        for i, name in enumerate(self.measures.move_measures):
            self.prior_weights[i] = prior_weights[name]
        for i, name in enumerate(self.measures.seat_measures):
            self.value_weights[i] = value_weights[name]
        self.last_spread, self.spread_growth = spread

    cdef void priors(self, const Move* moves, int move_count, float* priors) noexcept nogil:
        cdef float measures[MAX_MEASURES]
        cdef int i
        self.measures.survey()
        for i in range(move_count):
            memset(measures, 0, sizeof(measures))
            self.measures.measure_move(moves[i], measures)
            priors[i] = weigh(measures, self.prior_weights)

    cdef void value(self, Value* value) noexcept nogil:
        cdef float best = -1e30, total = 0, sharpness = 1 / self.spread()
        cdef int seat
        self.final_scores(value.score)
        for seat in range(self.game.seats):
            best = max(best, value.score[seat])
        for seat in range(self.game.seats):
            value.share[seat] = expf((value.score[seat] - best) * sharpness)
            total += value.share[seat]
        for seat in range(self.game.seats):
            value.share[seat] /= total
            value.tie[seat] = 0

    cdef float lead(self, int seat) noexcept nogil:
        cdef float scores[MAX_SEATS]
        self.final_scores(scores)
        cdef float lead = lead_of(scores, self.game.seats, seat)
        return lead if self.game.has_points else lead / self.spread()

    def log_odds(self, double margin, int plies_ahead):
        plies_left = max(0, self.game.plies_left() - plies_ahead)
        return margin / (self.last_spread + self.spread_growth * plies_left ** 0.5)

    cdef void final_scores(self, float* scores) noexcept nogil:
        """Each seat's likely final score, or its strength in a game without points. Only the gaps matter."""
        cdef float measures[MAX_SEATS * MAX_MEASURES]
        cdef int seat
        memset(measures, 0, sizeof(measures))
        self.measures.measure_seats(measures)
        for seat in range(self.game.seats):
            scores[seat] = weigh(&measures[seat * MAX_MEASURES], self.value_weights)
            scores[seat] += OUT_OF_THE_GAME if self.game.core.out >> seat & 1 else self.game.core.scores[seat]

    cdef float spread(self) noexcept nogil:
        """The lead that makes the odds of winning e to 1."""
        return self.last_spread + self.spread_growth * sqrtf(self.game.plies_left())


cdef inline float weigh(const float* measures, const float* weights) noexcept nogil:
    cdef float total = 0
    cdef int i
    for i in range(MAX_MEASURES):
        total += measures[i] * weights[i]
    return total
