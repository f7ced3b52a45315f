"""The last two plies of a Hextiles game whose moves score, worked out with little or no play."""

from libc.stdint cimport uint64_t

from hexcore.games.hextiles.fitting cimport fits_on_table
from hexcore.native.bits cimport count, lowest
from hexcore.native.game cimport PLACE, cell_of, direction_of, face_of, kind_of


cdef class ScoringHextiles(Hextiles):
    cdef int best_place(self, int tile, int enough, Move* best) noexcept nogil:
        """The most that a tile could score, or any score of `enough` or more; or NO_FIT."""
        return NO_FIT

    cdef void note_spoilers(self, Move move) noexcept nogil:
        """Prepares `may_spoil` for a legal placement."""
        self.noted = move

    cdef bint may_spoil(self, Move move) noexcept nogil:
        """False only if the noted placement would still be legal after this one, and score no less."""
        return True

    cdef bint is_plainly_legal(self, Move move) noexcept nogil:
        return is_placement_of(self, move, self.core.hands[self.core.mover])

    cdef void settle_margin(self, int seat, int target, int* low, int* high) noexcept nogil:
        """With one tile left in all, its holder lays it where it scores most, or is left with it."""
        cdef uint64_t tiles = self.core.hands[0] | self.core.hands[1]
        if self.core.yard_sizes[0] or count(tiles) != 1:
            return
        cdef int holder = self.core.hands[1] != 0, tile = lowest(tiles)
        cdef int lead = self.core.scores[holder] - self.core.scores[holder ^ 1]
        cdef int enough = (target if holder == seat else 1 - target) - lead
        cdef Move lately = self.last_best[holder]
        cdef int points = self.points(lately) if is_placement_of(self, lately, tiles) else <int>NO_FIT
        if points < max(0, enough):
            points = self.best_place(tile, enough, &self.last_best[holder])
        cdef int least = lead + (-self.tile_sums[tile] if points == NO_FIT else points)
        if holder == seat or points < max(0, enough):
            low[0] = least if holder == seat else -least
        if holder != seat or points < max(0, enough):
            high[0] = least if holder == seat else -least

    cdef int list_hopeful(self, int target, Move* moves, int* others) noexcept nogil:
        """With a tile each, a move must outscore the other seat's best place by enough, or spoil it."""
        cdef int mover = self.core.mover, i, margin, kept = 0, found = self.list_moves(moves), answers = 0
        cdef uint64_t theirs = self.core.hands[mover ^ 1]
        cdef Move best_answer
        if found < 2 or self.core.yard_sizes[0] or count(self.core.hands[mover]) != 1 or count(theirs) != 1:
            return found
        cdef int lost = self.best_place(lowest(theirs), ANY_POINTS, &best_answer)
        cdef int lead = self.core.scores[mover] - self.core.scores[mover ^ 1]
        if lost == NO_FIT or lead - lost >= target:
            return found
        self.note_spoilers(best_answer)
        for i in range(found):
            margin = lead + self.points(moves[i])
            if margin - lost < target and not self.may_spoil(moves[i]):
                others[0] = max(others[0], margin - lost)
                continue
            if margin < target:  # it could do only by leaving them no place at all
                answers = answers or self.list_placements(theirs, self.scratch)
                if leaves_one(self, moves[i], self.scratch, answers):
                    others[0] = max(others[0], margin)
                    continue
            moves[kept] = moves[i]
            kept += 1
        return kept


cdef inline bint leaves_one(ScoringHextiles game, Move move, const Move* others, int size) noexcept nogil:
    """Whether a tile keeps clear of one of some other places."""
    cdef int i
    for i in range(size):
        if tiles_apart(game.table, move, others[i]) > 1:
            return True
    return False


cdef inline bint is_placement_of(ScoringHextiles game, Move move, uint64_t tiles) noexcept nogil:
    """Whether a move from some other position lays one of the tiles legally here."""
    if not move or kind_of(move) != PLACE or not tiles >> game.tile_of_face[face_of(move)] & 1:
        return False
    cdef int cell = cell_of(move), direction = direction_of(move), face = face_of(move)
    cdef int other = cell + game.table.steps[direction]
    if not game.table.cells[cell].around:
        return False
    if direction >= 3 and game.table.cells[other].around:  # it is listed from its other half
        face = game.faces.showing[game.faces.second[face] + 1][game.faces.first[face] + 1]
        return fits_on_table(game, other, direction - 3, face)
    return fits_on_table(game, cell, direction, face)
