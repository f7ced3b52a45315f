"""Hextend and HextVI: a move needs two matches, and only the tiles left in hand score."""

from libc.stdint cimport uint64_t

from hexcore.games.hextend.going_out cimport Options, find_options, has_a_chance, most_pips_kept, spoiled_by
from hexcore.games.hextiles.rules cimport Hextiles
from hexcore.native.bits cimport count
from hexcore.native.game cimport MAX_TILES, Move, face_of

cdef uint64_t EVERY_PLACE = ~<uint64_t>0
cdef float SCARCITY = 10  # the merit of a tile with one place


cdef class Hextend(Hextiles):
    cdef Options options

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
        cdef int holder = seat if lead >= target else seat ^ 1  # who gets its way by going out
        cdef int hoped = lead - target if holder == seat else target - 1 - lead
        cdef uint64_t reserved
        cdef bint is_opposed = self.core.hands[holder ^ 1] != 0, is_first = self.core.mover == holder
        if self.core.yard_sizes[0] or not find_options(self, holder, is_opposed, &self.options):
            return
        if not has_a_chance(&self.options, is_first, hoped):
            return
        cdef int kept = most_pips_kept(&self.options, EVERY_PLACE, is_first, hoped, &reserved)
        if kept <= hoped and holder == seat:
            low[0] = lead - kept
        elif kept <= hoped:
            high[0] = lead + kept

    cdef int list_hopeful(self, int target, Move* moves, int* others) noexcept nogil:
        """One plan of the other seat's for going out refutes every move that spoils none of its places."""
        cdef int mover = self.core.mover, found = self.list_moves(moves), listed = 0, i, kept
        cdef int lead = self.core.scores[mover] - self.core.scores[mover ^ 1], hoped = target - 1 - lead
        cdef uint64_t spoiled, reserved
        if found < 3 or hoped < 0 or self.core.yard_sizes[0]:
            return found
        if not find_options(self, mover ^ 1, count(self.core.hands[mover]) > 1, &self.options):
            return found
        if not has_a_chance(&self.options, True, hoped):
            return found
        reserved, kept = 0, hoped + 1
        for i in range(found):
            spoiled = spoiled_by(&self.options, self, moves[i])
            if kept > hoped or spoiled & reserved:
                kept = most_pips_kept(&self.options, ~spoiled, True, hoped, &reserved)
            if kept <= hoped:
                others[0] = max(others[0], lead + kept)
            else:
                moves[listed] = moves[i]
                listed += 1
        return listed

    cdef void rate_for_proof(self, const Move* moves, int size, float* merits) noexcept nogil:
        """A seat goes out soonest by laying first the tile that has fewest places."""
        cdef int places[MAX_TILES]
        cdef int i, tile
        for tile in range(self.tile_count):
            places[tile] = 0
        for i in range(size):
            places[self.tile_of_face[face_of(moves[i])]] += 1
        for i in range(size):
            merits[i] = SCARCITY / places[self.tile_of_face[face_of(moves[i])]]


cdef class HextVI(Hextend):
    def __cinit__(self, rules):
        for pips in rules.values:
            self.matches[pips] = 1 << rules.partner(pips)

    @property
    def match_rule(self):
        return f"add up to {self.min_pips + self.max_pips} with"
