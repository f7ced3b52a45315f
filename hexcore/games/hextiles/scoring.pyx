"""The last plies of a Hextiles game whose moves score, worked out with little or no play.

All of it is for two seats, who play on until neither can.
A tile *spoils* a placement if it might make that illegal, or worth less.
"""

from libc.stdint cimport uint64_t

from hexcore.games.hextiles.fitting cimport fits_on_table, has_enough_matches
from hexcore.games.hextiles.zones cimport clear_zones, leaves_one, mark_near, zones_of
from hexcore.native.bits cimport bit, count, highest, lowest
from hexcore.native.game cimport PLACE, Snapshot, cell_of, direction_of, face_of, kind_of, make_move

cdef enum:
    ANSWERS = 4
    SPOILS = (1 << ANSWERS) - 1     # the zones: of the tiles that spoil each answer,
    NEAR = ANSWERS                  # from this bit, of those beside which a tile could,
    REPLY = 1 << 2 * ANSWERS        # and of those that spoil the reply
    MOST_OF_THEIRS = 4              # tiles, so that `scratch` has room for their places
    NOTHING = -ANY_POINTS


cdef struct LastTile:               # one that the mover might keep for last
    int tile
    int pips_before                 # those of the other tile
    int walls                       # the zone in which that adds them to its points
    const Move* places
    int place_count
    int gains[1 << ANSWERS]         # by the answers spoiled already: its points less the answer's, at most


cdef struct Ending:                 # what follows a reply
    uint64_t mine, theirs
    uint64_t blocked                # if the reply is a pass: the tiles that have no place
    int hoped                       # the gain that a move without points needs
    Zones zones
    int worth[1 << ANSWERS]         # by which answers are spoiled: the least that the other seat gains
    LastTile lasts[2]


cdef class ScoringHextiles(Hextiles):
    cdef int best_place(self, int tile, int enough, Move* best) noexcept nogil:
        """The most that a tile could score, or any score of `enough` or more; or NO_FIT."""
        return NO_FIT

    cdef void mark_spoilers(self, Move move, Zones* zones, int bits) noexcept nogil:
        """Marks a cell of every legal placement that spoils this one."""
        mark_near(zones, self.table, move, 1, bits)

    cdef bint is_quiet(self, Move move) noexcept nogil:
        """Of two placements that do not touch, a quiet one adds nothing to the other's points; unless that
        is not quiet and it lies among its spoilers, and then no more than its own pips."""
        return True

    cdef void note_surroundings(self) noexcept nogil:
        """Prepares `best_beside` for this layout."""

    cdef int best_beside(self, Move move, int tile) noexcept nogil:
        """The most that a tile could score by touching a placement, once that is laid; or NO_FIT."""
        cdef Snapshot before
        cdef int i, way, cell, direction, face, most = NO_FIT
        self.save(&before)
        self.lay(move)
        for i in range(8):
            cell = cell_of(move) + self.table.rings[direction_of(move)].offsets[i]
            for way in range(1 if self.doubles >> tile & 1 else 2):
                face = self.faces.ways[tile][way]
                if self.table.cells[cell].refused >> self.faces.first[face] & 1:
                    continue
                for direction in range(6):
                    if fits_from_either_half(self, cell, direction, face):
                        most = max(most, self.points(make_move(PLACE, face, direction, cell)))
        self.restore(&before)
        return most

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
        cdef Zones zones
        if found < 2 or self.core.yard_sizes[0] or count(self.core.hands[mover]) != 1 or count(theirs) != 1:
            return found
        cdef int lost = self.best_place(lowest(theirs), ANY_POINTS, &best_answer)
        cdef int lead = self.core.scores[mover] - self.core.scores[mover ^ 1]
        if lost == NO_FIT or lead - lost >= target:
            return found
        clear_zones(&zones)
        self.mark_spoilers(best_answer, &zones, 1)
        for i in range(found):
            margin = lead + self.points(moves[i])
            if margin - lost < target and not zones_of(&zones, self.table, moves[i]):
                others[0] = max(others[0], margin - lost)
                continue
            if margin < target:  # it could do only by leaving them no place at all
                answers = answers or self.list_placements(theirs, self.scratch)
                if leaves_one(self.table, moves[i], self.scratch, answers):
                    others[0] = max(others[0], margin)
                    continue
            moves[kept] = moves[i]
            kept += 1
        return kept

    cdef int drop_refuted(self, Move reply, int target, Move* moves, int size, int* others) noexcept nogil:
        """With two tiles left, the mover's game is: a move, the reply, its last tile, and an answer to that.

        A move that does not spoil the reply leads to the same layout as it would after the reply. So the
        reply is laid first, and what the last tile and the answers can do is worked out once. A quiet move
        changes that only by spoiling answers, and by offering the last tile new places beside itself.
        """
        cdef int mover = self.core.mover, i, margin, kept = 0
        cdef uint64_t mine = self.core.hands[mover], theirs = self.core.hands[mover ^ 1]
        if self.core.yard_sizes[0] or count(mine) != 2 or count(theirs) > MOST_OF_THEIRS:
            return size
        cdef bint passes = not is_placement_of(self, reply, theirs)
        if passes and self.placeable(theirs):
            return size
        cdef int* leads = <int*>self.scratch
        cdef int lead = self.core.scores[mover] - self.core.scores[mover ^ 1]
        cdef Snapshot before
        cdef Ending ending
        lead -= 0 if passes else self.points(reply)
        for i in range(size):
            leads[i] = lead + self.points(moves[i])
        clear_zones(&ending.zones)
        self.save(&before)
        if not passes:
            self.mark_spoilers(reply, &ending.zones, REPLY)
            self.enact(reply)
            theirs ^= bit(self.tile_of_face[face_of(reply)])
        ending.mine, ending.theirs, ending.blocked = mine, theirs, theirs if passes else 0
        ending.hoped = target - lead
        weigh_ending(self, &ending, self.scratch + size)
        self.note_surroundings()
        for i in range(size):
            margin = leads[i] + most_gain_after(self, &ending, moves[i], target - leads[i])
            if margin < target:
                others[0] = max(others[0], margin)
            else:
                moves[kept] = moves[i]
                kept += 1
        self.restore(&before)
        return kept


cdef inline int most_gain_after(ScoringHextiles game, Ending* ending, Move move, int hoped) noexcept nogil:
    """From the mover's last tile and the answer. It gives up once that could be as much as `hoped`."""
    cdef int zones = zones_of(&ending.zones, game.table, move)
    cdef LastTile* last = &ending.lasts[game.tile_of_face[face_of(move)] == ending.lasts[0].tile]
    cdef int gain = last.gains[zones & SPOILS] + (last.pips_before if zones & last.walls else 0)
    cdef uint64_t blocked = ending.blocked
    if gain >= hoped or zones & REPLY or not game.is_quiet(move):
        return ANY_POINTS
    while blocked:
        if game.best_beside(move, lowest(blocked)) != NO_FIT:
            return ANY_POINTS
        blocked &= blocked - 1
    cdef int beside = game.best_beside(move, last.tile)
    if beside != NO_FIT:
        return max(gain, beside - ending.worth[(zones | zones >> NEAR) & SPOILS])
    if not ending.theirs:
        return max(gain, 0)
    # If the mover had to pass, the answer might give it a place.
    return gain if leaves_one(game.table, move, last.places, last.place_count) else <int>ANY_POINTS


cdef void weigh_ending(ScoringHextiles game, Ending* ending, Move* spare) noexcept nogil:
    find_answers(game, ending, spare)
    ending.lasts[0].tile, ending.lasts[1].tile = lowest(ending.mine), highest(ending.mine)
    ending.lasts[0].walls, ending.lasts[1].walls = REPLY << 1, REPLY << 2
    weigh_last_tile(game, ending, &ending.lasts[0], spare)
    weigh_last_tile(game, ending, &ending.lasts[1], spare + ending.lasts[0].place_count)


cdef void find_answers(ScoringHextiles game, Ending* ending, Move* spare) noexcept nogil:
    """The best few that keep apart. At worst, the seat lays one tile and is left with the others."""
    cdef int found = game.list_placements(ending.theirs, spare), i, best, merit, most, number, spoiled
    cdef int* worths = <int*>spare + found
    cdef int left = game.pips_in(ending.theirs)
    for spoiled in range(1 << ANSWERS):
        ending.worth[spoiled] = -left
    for i in range(found):
        worths[i] = game.points(spare[i]) - left + game.tile_sums[game.tile_of_face[face_of(spare[i])]]
    for number in range(ANSWERS):
        best, most = -1, NOTHING
        for i in range(found):
            spoiled = zones_of(&ending.zones, game.table, spare[i])
            merit = NOTHING if spoiled & SPOILS else 2 * worths[i] + (not spoiled & SPOILS << NEAR)
            if merit > most:
                best, most = i, merit
        if best < 0:
            return
        game.mark_spoilers(spare[best], &ending.zones, 1 << number)
        mark_near(&ending.zones, game.table, spare[best], 3, 1 << NEAR + number)
        for spoiled in range(1 << ANSWERS):
            if not spoiled >> number & 1:
                ending.worth[spoiled] = max(ending.worth[spoiled], worths[best])


cdef void weigh_last_tile(ScoringHextiles game, Ending* ending, LastTile* last, Move* spare) noexcept nogil:
    cdef int most[1 << ANSWERS]     # points, by the answers that they spoil
    cdef int i, spoiled, before, points
    last.pips_before = game.pips_in(ending.mine ^ bit(last.tile))
    last.places, last.place_count = spare, game.list_placements(bit(last.tile), spare)
    for spoiled in range(1 << ANSWERS):
        most[spoiled] = last.gains[spoiled] = NOTHING
    for i in range(last.place_count):
        spoiled = zones_of(&ending.zones, game.table, spare[i]) & SPOILS
        points = game.points(spare[i])
        if not game.is_quiet(spare[i]):  # it is worth marking its walls only if they could matter
            if points + last.pips_before - ending.worth[spoiled] < ending.hoped:
                points += last.pips_before
            else:
                game.mark_spoilers(spare[i], &ending.zones, last.walls)
        most[spoiled] = max(most[spoiled], points)
    for spoiled in range(1 << ANSWERS):
        for before in range(1 << ANSWERS if most[spoiled] != NOTHING else 0):
            last.gains[before] = max(last.gains[before], most[spoiled] - ending.worth[before | spoiled])


cdef inline bint is_placement_of(ScoringHextiles game, Move move, uint64_t tiles) noexcept nogil:
    """Whether a move from some other position lays one of the tiles legally here."""
    if not move or kind_of(move) != PLACE or not tiles >> game.tile_of_face[face_of(move)] & 1:
        return False
    return game.table.cells[cell_of(move)].around and fits_from_either_half(
        game, cell_of(move), direction_of(move), face_of(move)
    )


cdef inline bint fits_from_either_half(Hextiles game, int cell, int direction, int face) noexcept nogil:
    cdef int other = cell + game.table.steps[direction]
    if game.needs_two_matches and not has_enough_matches(game, cell, other, face):
        return False
    if direction >= 3 and game.table.cells[other].around:  # it is listed from its other half
        face = game.faces.showing[game.faces.second[face] + 1][game.faces.first[face] + 1]
        return fits_on_table(game, other, direction - 3, face)
    return fits_on_table(game, cell, direction, face)
