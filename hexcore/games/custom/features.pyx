"""What a network is told of any Hextiles rules: the points on offer and the room for each tile.

Neither says how it comes about, so what is learned under some rules carries over to others.
"""

from libc.stdint cimport uint64_t

from hexcore.games.custom.prospects cimport MOST_ROOM, Room, room_of, survey_rim, survey_round
from hexcore.games.custom.rules cimport Custom
from hexcore.games.hextiles.offers cimport PHASES, OfferFeatures, Offers, phase_of, points_of
from hexcore.games.hextiles.rules cimport word_of
from hexcore.games.hextol.areas cimport is_enclosed, scoring_gaps
from hexcore.games.hextol.open_cells cimport is_open, reach_of
from hexcore.native.bits cimport Wide, bit, count, highest, lowest
from hexcore.native.features cimport Active, Group, Holders, note, turns_until
from hexcore.native.game cimport MAX_SEATS, PLACE, Move, cell_of, direction_of, end_of, face_of, kind_of
from hexcore.native.table cimport Cell, Table, laid_ring

from hexcore.games.custom._recipe import SCORES
from hexcore.native.features import option_facts

cdef enum:
    GRADES = 30
    ROOMS = MOST_ROOM + 1
    MOST_TILES = 22         # in hand, to be told one by one. These two keep a position within MAX_ACTIVE
    MOST_OPEN_CELLS = 36
    IDLE_WASTE = 14         # the points that a move passes up with its tile and with the hand, added together
    IDLE_WASTE_BY_AREAS = 60


cdef class CustomFeatures(OfferFeatures):
    cdef Custom custom
    cdef Group tile_offer, tile_load, hand_best, hand_offers, hand_pips, hand_stuck, turns, open_cell
    cdef Group tile_worth, laid_worth
    cdef Group gain, shortfall, shed, contact, half, opened, stuck_after
    cdef Room room              # as `find_offers` last saw it
    cdef bint is_tight          # whether tiles are often left with no place
    cdef int idle_waste
    cdef int match, by_pips     # what a tile's pips are good for: how they match, and which scores count them

    def __cinit__(self, Custom game):
        self.custom, self.grain = game, 2
        self.is_tight = game.all_match or game.needs_two_matches or game.checks_corners
        self.is_tight &= not game.any_match
        recipe, matches = game.rules.recipe, game.rules.option_choices["match"]
        self.match = matches.index(recipe.match)
        self.by_pips = ("matches" in recipe.scores) + 2 * game.scores_sums
        self.idle_waste = IDLE_WASTE_BY_AREAS if game.scores_areas else IDLE_WASTE
        add = self.of_positions.add
        self.tile_worth = add("tile_worth", holder=2, tile=game.tile_count, by_pips=4, match=len(matches))
        self.tile_offer = add("tile_offer", waits=MAX_SEATS, points=GRADES, tile_pips=5, drawing=2)
        self.tile_load = add("tile_load", waits=MAX_SEATS, tile_pips=14, room=ROOMS, late=3)
        self.hand_best = add("hand_best", waits=MAX_SEATS, rank=2, points=GRADES, late=3)
        self.hand_offers = add("hand_offers", waits=MAX_SEATS, points=GRADES, late=3)
        self.hand_pips = add("hand_pips", waits=MAX_SEATS, total=GRADES, late=3)
        self.hand_stuck = add("hand_stuck", waits=MAX_SEATS, total=20, fitting=4, late=3)
        self.turns = add("turns", waits=MAX_SEATS, beyond_the_least=6, mean_offer=16, ends_out=2)
        self.open_cell = add("open_cell", mine=3, theirs=3, reach=8, enclosed=2)
        add = self.of_moves.add
        self.laid_worth = add("laid_worth", tile=game.tile_count, by_pips=4, match=len(matches))
        self.gain = add("gain", points=GRADES, tile_pips=5, late=3)
        self.shortfall = add("shortfall", of=2, points=GRADES, late=3)
        self.shed = add("shed", tile_pips=14, room=ROOMS, late=3, scores=2)
        self.contact = add("contact", laid_neighbours=7, outwards=2, areas=4, any_match=2)
        self.half = add("half", pips=game.max_pips + 1, laid_neighbours=5, by_sides=2, by_sums=2)
        self.opened = add("opened", mine=3, others=5, reach=8, enclosed=2)
        self.stuck_after = add("stuck_after", holder=2, stuck=8, fitting=6, late=3)

    def facts_of(self, rules):
        """One network serves all rules. It is told each kind of score apart, so as to judge new mixtures."""
        facts = option_facts(rules)
        del facts["option_score"]
        return facts | {f"score_{kind}": (kind in rules.recipe.scores, 2) for kind in SCORES}

    cdef void find_offers(self, uint64_t tiles, Offers* offers) noexcept nogil:
        survey_rim(self.custom, tiles, offers, &self.room)

    cdef void find_offers_round(self, Move move, int points, uint64_t tiles, Offers* offers) noexcept nogil:
        cdef Room room
        if points and self.custom.scores_areas and borders_an_area(self.game.table, move):
            survey_rim(self.custom, tiles, offers, &room)   # every place inside has a new worth
        else:
            survey_round(self.custom, move, tiles, offers)

    cdef void describe_layout(self, const Holders* holders, Offers* offers, Active* active) noexcept nogil:
        cdef uint64_t held = holders.mine | holders.theirs
        cdef int seat, total = 0
        self.find_offers(held | holders.yard if self.is_tight else held, offers)
        for seat in range(self.game.seats):
            total += self.describe_hand(seat, offers, count(held) <= MOST_TILES, active)
        self.describe_turns(total // max(1, count(held)), active)
        if self.custom.scores_areas and self.is_tight:
            self.describe_open_cells(holders, active)

    cdef int describe_hand(self, int seat, Offers* offers, bint by_tile, Active* active) noexcept nogil:
        """Returns the sum of its offers."""
        cdef uint64_t tiles = self.game.core.hands[seat]
        cdef int waits = turns_until(self.game, seat), late = lateness(self.custom)
        cdef int tile, points, pips, room, best = 0, second = 0, total = 0, stuck = 0, fitting = 0
        while tiles:
            tile = lowest(tiles)
            tiles &= tiles - 1
            points, pips = points_of(offers, tile), self.game.tile_sums[tile]
            room = room_of(self.custom, &self.room, tile)
            best, second, total = max(best, points), max(second, min(best, points)), total + points
            stuck, fitting = stuck + (0 if room else pips), fitting + (room != 0)
            if by_tile:
                note(active, &self.tile_worth, waits != 0, tile, self.by_pips, self.match)
                note(active, &self.tile_offer, waits, grade(points), pips // 3, late == 0)
                note(active, &self.tile_load, waits, pips, room, late)
        note(active, &self.hand_best, waits, 0, grade(best), late)
        note(active, &self.hand_best, waits, 1, grade(second), late)
        note(active, &self.hand_offers, waits, grade(total // 2), late)
        note(active, &self.hand_pips, waits, grade(self.game.pips_in(self.game.core.hands[seat])), late)
        note(active, &self.hand_stuck, waits, grade(stuck), fitting, late)
        return total

    cdef void describe_turns(self, int mean_offer, Active* active) noexcept nogil:
        """If nobody is ever blocked: the moves that each seat has to come, beyond the fewest that any has."""
        cdef int moves[MAX_SEATS]
        cdef int seat, waits, seats = self.game.seats, yard = self.game.core.yard_sizes[0], least = 1 << 8
        for seat in range(seats):
            waits = turns_until(self.game, seat)
            moves[waits] = count(self.game.core.hands[seat]) + (yard + seats - 1 - waits) // seats
            least = min(least, moves[waits])
        for waits in range(seats):
            note(active, &self.turns, waits, moves[waits] - least, grade(mean_offer), self.custom.ends_out)

    cdef void describe_open_cells(self, const Holders* holders, Active* active) noexcept nogil:
        cdef Table* table = self.game.table
        cdef Wide own = self.game.faces_of(holders.mine), others = self.game.faces_of(holders.theirs)
        cdef int i, mine, theirs, reach, before = active.count
        cdef Cell* cell
        for i in range(table.rim.size):
            cell = &table.cells[table.rim.cells[i]]
            if is_open(cell):
                mine, theirs = takers(self.custom, cell, own), takers(self.custom, cell, others)
                reach = reach_of(cell)
                if mine + theirs and (reach > 1 or is_enclosed(cell)):
                    note(active, &self.open_cell, mine, theirs, reach, is_enclosed(cell))
        if active.count - before > MOST_OPEN_CELLS:
            active.count = before

    cdef bint is_idle(self, Move move) noexcept nogil:
        """Many moves pass up many points, and do not take the others' best place either."""
        if kind_of(move) != PLACE or 2 * self.own_best < self.idle_waste:
            return False
        cdef Cell* first = &self.game.table.cells[cell_of(move)]
        cdef Cell* second = &self.game.table.cells[end_of(self.game.table, move)]
        cdef uint64_t blocked = self.offered_at[first.index]
        if second.around:
            blocked |= self.offered_at[second.index]
        cdef int best = points_of(&self.offers, self.game.tile_of_face[face_of(move)]) + self.own_best
        return best - 2 * self.game.points(move) >= self.idle_waste and not blocked & self.best_tiles[1]

    cdef void describe_place(self, Move move, int points, Active* active) noexcept nogil:
        cdef Table* table = self.game.table
        cdef int cell = cell_of(move), direction = direction_of(move), face = face_of(move), areas = 0
        cdef int tile = self.game.tile_of_face[face], pips = self.game.tile_sums[tile]
        cdef int laid = laid_ring(table, cell, direction), late = lateness(self.custom)
        cdef bint by_sides = self.custom.scores_sides, by_sums = self.custom.scores_sums
        note(active, &self.laid_worth, tile, self.by_pips, self.match)
        note(active, &self.gain, grade(points), pips // 3, late)
        note(active, &self.shortfall, 0, grade(points_of(&self.offers, tile) - points), late)
        note(active, &self.shortfall, 1, grade(self.own_best - points), late)
        note(active, &self.shed, pips, room_of(self.custom, &self.room, tile), late, self.own_best > 0)
        if self.custom.scores_areas:
            areas = 1 + (scoring_gaps(table, cell, direction) != 0) + is_enclosed(&table.cells[cell])
        note(active, &self.contact, count(laid), not laid & 0b11110001, areas, self.custom.any_match)
        note(active, &self.half, self.game.faces.first[face], count(laid & 0b00011111), by_sides, by_sums)
        note(active, &self.half, self.game.faces.second[face], count(laid & 0b11110001), by_sides, by_sums)

    cdef void describe_sequel(self, Move move, Active* active) noexcept nogil:
        if not self.is_tight:
            return
        cdef uint64_t kept = ~bit(self.game.tile_of_face[face_of(move)])
        cdef uint64_t mine = self.holders.mine & kept
        cdef uint64_t theirs = (self.holders.theirs | self.holders.yard) & kept
        if self.custom.scores_areas:
            self.describe_opened(move, self.game.faces_of(mine), self.game.faces_of(theirs), active)
        cdef int late = lateness(self.custom)
        if late or self.custom.needs_two_matches:
            kept = self.game.placeable(mine | theirs)
            note(active, &self.stuck_after, 0, count(mine & ~kept), count(mine & kept), late)
            note(active, &self.stuck_after, 1, count(theirs & ~kept), count(theirs & kept), late)

    cdef void describe_opened(self, Move move, Wide own, Wide others, Active* active) noexcept nogil:
        cdef Table* table = self.game.table
        cdef int i, mine, theirs
        cdef Cell* cell
        for i in range(8):
            cell = &table.cells[cell_of(move) + table.rings[direction_of(move)].offsets[i]]
            if is_open(cell):
                mine, theirs = takers(self.custom, cell, own), takers(self.custom, cell, others)
                note(active, &self.opened, mine, theirs, reach_of(cell), is_enclosed(cell))


cdef inline int grade(int points) noexcept nogil:
    """The points themselves up to 8, and then four steps for each doubling."""
    if points < 8:
        return points
    cdef int shift = highest(points) - 2
    return 4 * shift + (points >> shift)


cdef inline int lateness(Custom game) noexcept nogil:
    """0 while there are tiles to draw, then 1, and 2 for the last few."""
    return max(0, phase_of(game) + 3 - PHASES)


cdef inline int takers(Custom game, const Cell* cell, Wide faces) noexcept nogil:
    """How many of some faces could start on a cell, as far as its own neighbours go."""
    cdef int word, found = 0
    for word in range(game.faces.word_count):
        found += count(word_of(faces, word) & game.faces.words[word].firsts[cell.refused])
    return found


cdef inline bint borders_an_area(Table* table, Move move) noexcept nogil:
    """Of a tile that has been laid."""
    cdef Cell* cell
    cdef int i
    for i in range(8):
        cell = &table.cells[cell_of(move) + table.rings[direction_of(move)].offsets[i]]
        if is_enclosed(cell) and not cell.shown:
            return True
    return False
