"""Hextend and HextVI: a move needs two matches, and only the tiles left in hand score."""

from hexcore.games.hextend.going_out cimport most_pips_kept
from hexcore.games.hextiles.rules cimport Hextiles


cdef class Hextend(Hextiles):
    match_rule = "equal"

    def __cinit__(self, rules):
        self.needs_two_matches = True
        self.trials = 0  # hardly any would be legal
        for pips in range(10):
            self.matches[pips] = 1 << pips

    cdef void margin_bounds(self, int seat, int* low, int* high) noexcept nogil:
        cdef int lead = self.core.scores[seat] - self.core.scores[seat ^ 1]
        if not self.core.yard_sizes[0]:
            low[0] = lead - self.pips_in(self.core.hands[seat])
            high[0] = lead + self.pips_in(self.core.hands[seat ^ 1])

    cdef void settle_margin(self, int seat, int target, int* low, int* high) noexcept nogil:
        cdef int lead = self.core.scores[seat] - self.core.scores[seat ^ 1]
        if self.core.yard_sizes[0]:
            return
        if lead >= target:
            low[0] = lead - most_pips_kept(self, seat, lead - target)
        else:
            high[0] = lead + most_pips_kept(self, seat ^ 1, target - 1 - lead)


cdef class HextVI(Hextend):
    def __cinit__(self, rules):
        for pips in rules.values:
            self.matches[pips] = 1 << rules.partner(pips)

    @property
    def match_rule(self):
        return f"add up to {self.min_pips + self.max_pips} with"
