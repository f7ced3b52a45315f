"""Hextend and HextVI: a move needs two matches, and only the tiles left in hand score."""

from hexcore.games.hextend.going_out cimport Options
from hexcore.games.hextend.shedding cimport (
    bound_by_hands, list_spoiling, rate_by_scarcity, settle_by_going_out
)
from hexcore.games.hextiles.rules cimport Hextiles
from hexcore.native.game cimport Move


cdef class Hextend(Hextiles):
    cdef Options options

    match_rule = "equal"

    def __cinit__(self, rules):
        self.needs_two_matches = True
        self.trials = 0  # hardly any would be legal
        for pips in range(10):
            self.matches[pips] = 1 << pips

    cdef void margin_bounds(self, int seat, int* low, int* high) noexcept nogil:
        bound_by_hands(self, seat, low, high)

    cdef void settle_margin(self, int seat, int target, int* low, int* high) noexcept nogil:
        settle_by_going_out(self, &self.options, seat, target, low, high)

    cdef int list_hopeful(self, int target, Move* moves, int* others) noexcept nogil:
        return list_spoiling(self, &self.options, target, moves, others)

    cdef void rate_for_proof(self, const Move* moves, int size, float* merits) noexcept nogil:
        rate_by_scarcity(self, moves, size, merits)


cdef class HextVI(Hextend):
    def __cinit__(self, rules):
        for pips in rules.values:
            self.matches[pips] = 1 << rules.partner(pips)

    @property
    def match_rule(self):
        return f"add up to {self.min_pips + self.max_pips} with"
