"""Hextend and HextVI: a move needs two matches, and only the tiles left in hand score."""

from libc.stdint cimport uint64_t

from hexcore._games.hextiles cimport Hextiles
from hexcore._native.bits cimport count
from hexcore._native.game cimport FEATURES, PLACE, Move, cell_of, direction_of, face_of, kind_of
from hexcore._native.table cimport laid_ring


cdef class Hextend(Hextiles):
    title = "Hextend"
    match_rule = "equal"

    def __cinit__(self, rules):
        self.needs_two_matches = True
        self.trials = 0  # hardly any would be legal
        for pips in range(10):
            self.matches[pips] = 1 << pips

    cdef void move_features(self, Move move, float* features) noexcept nogil:
        if kind_of(move) != PLACE:
            return
        cdef int first = self.faces.first[face_of(move)], second = self.faces.second[face_of(move)]
        cdef int cell = cell_of(move), direction = direction_of(move)
        cdef uint64_t sharing = self.with_pips[first] | self.with_pips[second]
        features[0] = (first + second) * 0.1
        features[1] = first == second
        features[2] = count(laid_ring(self.table, cell, direction))
        features[3] = self.table.cells[cell + self.table.steps[direction]].around == 0
        features[4] = count(sharing & self.core.hands[self.core.mover])
        features[5] = count(sharing & self.core.hands[self.core.mover ^ 1])

    cdef void seat_features(self, float* features) noexcept nogil:
        cdef uint64_t stuck = ~self.placeable(self.core.hands[0] | self.core.hands[1])
        cdef int seat, left = self.plies_left()
        cdef float* own
        self.hand_features(features)
        for seat in range(2):
            own = &features[seat * FEATURES]
            own[4] = self.pips_in(self.core.hands[seat] & stuck)
            own[5] = own[4] / left
            own[6] = <float>self.pips_in(self.core.hands[seat]) / left
            own[7] = count(self.core.hands[seat] & stuck)

    cdef void margin_bounds(self, int seat, int* low, int* high) noexcept nogil:
        cdef int lead = self.core.scores[seat] - self.core.scores[seat ^ 1]
        if not self.core.yard_sizes[0]:
            low[0] = lead - self.pips_in(self.core.hands[seat])
            high[0] = lead + self.pips_in(self.core.hands[seat ^ 1])


cdef class HextVI(Hextend):
    title = "HextVI"

    def __cinit__(self, rules):
        for pips in range(self.min_pips, self.max_pips + 1):
            self.matches[pips] = 1 << self.min_pips + self.max_pips - pips

    @property
    def match_rule(self):
        return f"add up to {self.min_pips + self.max_pips} with"
