"""The player of self-play: far weaker than a search, but it moves in the time of some 30 static values.

It judges a few likely moves and a few random ones by the position after each. It then looks again at the best
of them: on more deals if a hand is hidden, and otherwise a move deeper.
"""

from libc.stdlib cimport free, malloc

from hexcore.native.bits cimport random_below, random_word
from hexcore.native.features cimport hands_hidden
from hexcore.native.game cimport MAX_MOVES, NO_MOVE, Snapshot, Value, lead_of

cdef enum:
    LIKELY = 7      # of the candidates; the rest are random, so that the policy learns what is bad
    FINALISTS = 3
    REPLIES = 3
    CERTAIN = 40    # the lead of a winner, as log odds: above any other, with its promise


cdef class Lookahead:
    def __cinit__(self, Evaluator evaluator not None):
        self.evaluator, self.game = evaluator, evaluator.game
        self.moves = <Move*>malloc(MAX_MOVES * sizeof(Move))
        self.priors = <float*>malloc(MAX_MOVES * sizeof(float))
        if not (self.moves and self.priors):
            raise MemoryError

    def __dealloc__(self):
        free(self.moves)
        free(self.priors)

    cdef Move choose(self, uint64_t* rng) noexcept nogil:
        """The mover's move, or NO_MOVE at the end. It leaves hidden what the mover cannot see."""
        cdef float totals[CANDIDATES]
        cdef Forecast forecast
        cdef Snapshot real
        cdef int i
        self.game.hidden = self.game.view_as(self.game.core.mover)
        self.move_count, self.candidate_count = self.game.list_moves(self.moves), 0
        self.looked_deeper = False
        if self.move_count < 2:
            return self.moves[0] if self.move_count else <Move>NO_MOVE
        self.game.save(&real)
        self.game.redeal(rng)
        self.nominate(rng)
        for i in range(self.candidate_count):
            totals[i] = self.verdicts[i] = self.lead_after(self.candidates[i])
        self.rank(self.candidate_count, totals)
        if hands_hidden(self.game):
            self.narrow(FINALISTS + 1, 2, totals, rng)
            self.narrow(2, 3, totals, rng)
        else:
            for i in range(min(FINALISTS, self.candidate_count)):
                self.forecast_after(self.candidates[i], REPLIES, &forecast)
                totals[i] += 2 * lead_of(forecast.score, self.game.seats, real.core.mover)
                if likeliest(totals, i + 1) == i:
                    self.expected, self.looked_deeper = forecast, True
            self.rank(min(FINALISTS, self.candidate_count), totals)
        self.game.restore(&real)
        return self.candidates[0]

    cdef void nominate(self, uint64_t* rng) noexcept nogil:
        cdef int i, chosen, left = self.move_count
        self.evaluator.priors(self.moves, left, self.priors)
        for i in range(left):
            self.priors[i] += (random_word(rng) >> 40) * <float>(1.0 / (1 << 24))
        self.candidate_count = min(left, CANDIDATES)
        for i in range(self.candidate_count):
            chosen = likeliest(self.priors, left) if i < LIKELY else random_below(rng, left)
            self.candidates[i] = self.moves[chosen]
            left -= 1
            self.moves[chosen], self.priors[chosen] = self.moves[left], self.priors[left]

    cdef void narrow(self, int kept, int deals, float* totals, uint64_t* rng) noexcept nogil:
        cdef int i
        kept = min(kept, self.candidate_count)
        for _ in range(deals):
            self.game.redeal(rng)
            for i in range(kept):
                totals[i] += self.lead_after(self.candidates[i])
        self.rank(kept, totals)

    cdef void rank(self, int size, float* totals) noexcept nogil:
        """Sorts the first candidates by their totals."""
        cdef int i, best
        for i in range(size - 1):
            best = i + likeliest(totals + i, size - i)
            totals[i], totals[best] = totals[best], totals[i]
            self.candidates[i], self.candidates[best] = self.candidates[best], self.candidates[i]
            self.verdicts[i], self.verdicts[best] = self.verdicts[best], self.verdicts[i]

    cdef float lead_after(self, Move move) noexcept nogil:
        cdef Forecast forecast
        self.forecast_after(move, 0, &forecast)
        return lead_of(forecast.score, self.game.seats, self.game.core.mover)

    cdef void forecast_after(self, Move move, int replies, Forecast* forecast) noexcept nogil:
        """After a move, and the best of so many likely replies."""
        cdef Snapshot before
        cdef Forecast replied
        cdef float lead, best_lead = -1e30
        cdef int reply, found
        self.game.save(&before)
        self.game.play(move)
        if self.game.is_over():
            final_forecast(self.game, forecast)
        elif not replies:
            self.evaluator.forecast(forecast)
        else:
            found = self.game.list_moves(self.moves)
            self.evaluator.priors(self.moves, found, self.priors)
            for _ in range(min(replies, found)):
                reply = likeliest(self.priors, found)
                self.priors[reply] = -1e30
                self.forecast_after(self.moves[reply], 0, &replied)
                lead = lead_of(replied.score, self.game.seats, self.game.core.mover)
                if lead > best_lead:
                    best_lead, forecast[0] = lead, replied
        self.game.restore(&before)


cdef inline int likeliest(const float* priors, int size) noexcept nogil:
    cdef int i, best = 0
    cdef float highest = priors[0]
    for i in range(1, size):
        if priors[i] > highest:
            best, highest = i, priors[i]
    return best


cdef void final_forecast(Game game, Forecast* forecast) noexcept nogil:
    cdef Value value
    cdef int seat
    game.final_value(&value)
    for seat in range(game.seats):
        forecast.win[seat], forecast.tie[seat] = value.share[seat] == 1, 0 < value.share[seat] < 1
        forecast.score[seat] = value.score[seat] if game.has_points else CERTAIN * value.share[seat]
