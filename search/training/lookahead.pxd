from libc.stdint cimport uint64_t

from hexcore.native.game cimport Game, Move
from search.evaluation.evaluator cimport Evaluator, Forecast


cdef enum:
    CANDIDATES = 10


cdef class Lookahead:
    cdef Game game
    cdef Evaluator evaluator
    cdef Move* moves
    cdef float* priors
    cdef int move_count                 # these of the last choice
    cdef int candidate_count
    cdef Move candidates[CANDIDATES]    # the best first
    cdef float verdicts[CANDIDATES]     # the mover's lead after each, on one deal
    cdef bint looked_deeper
    cdef Forecast expected              # if it did: after the best move and its best reply

    cdef Move choose(self, uint64_t* rng) noexcept nogil
    cdef void nominate(self, uint64_t* rng) noexcept nogil
    cdef void narrow(self, int kept, int deals, float* totals, uint64_t* rng) noexcept nogil
    cdef void rank(self, int size, float* totals) noexcept nogil
    cdef float lead_after(self, Move move) noexcept nogil
    cdef void forecast_after(self, Move move, int replies, Forecast* forecast) noexcept nogil


cdef void final_forecast(Game game, Forecast* forecast) noexcept nogil
