from hexcore.native.game cimport MAX_SEATS, Game, Move, Value

cdef enum:
    OUT_OF_THE_GAME = -1000     # the score of a seat that can no longer win


cdef struct Forecast:           # by seat. The chance of a loss is what is left
    float win[MAX_SEATS]
    float tie[MAX_SEATS]
    float score[MAX_SEATS]      # at the end; without points, a strength. Only the gaps matter


cdef class Evaluator:
    cdef readonly Game game

    cdef void priors(self, const Move* moves, int move_count, float* priors) noexcept nogil
    cdef void value(self, Value* value) noexcept nogil
    cdef float lead(self, int seat) noexcept nogil
    cdef void forecast(self, Forecast* forecast) noexcept nogil
