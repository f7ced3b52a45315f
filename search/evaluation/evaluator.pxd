from hexcore.native.game cimport Game, Move, Value


cdef class Evaluator:
    cdef readonly Game game

    cdef void priors(self, const Move* moves, int move_count, float* priors) noexcept nogil
    cdef void value(self, Value* value) noexcept nogil
    cdef float lead(self, int seat) noexcept nogil
