"""What a network is told of Hextol: the offers, and the open cells from which the next areas will come."""

from libc.stdint cimport uint64_t

from hexcore.games.hextiles.offers cimport OfferFeatures, Offers, add_offer, coarse, points_of
from hexcore.games.hextiles.rules cimport FaceWord, Hextiles, find_partners
from hexcore.games.hextol.areas cimport Closure, close, is_enclosed, points_for, scoring_gaps
from hexcore.games.hextol.one_value cimport value_taken
from hexcore.games.hextol.open_cells cimport clear_ways, is_beside_open_rim, is_open, reach_of
from hexcore.games.hextol.threats cimport (
    MOST_STARTS, SHARED, TOUCHING, Meetings, Start, Starts, find_meetings, index_starts, meeting_of,
    starts_near, wall_between
)
from hexcore.native.bits cimport Wide, bit, count, highest, lowest, wide_lowest
from hexcore.native.features cimport Active, Group, Holders, note
from hexcore.native.game cimport Move, cell_of, direction_of, face_of
from hexcore.native.patterns cimport PATTERNS, Patterns, fold_patterns, pattern_at
from hexcore.native.table cimport TOUCHED, Cell, Ring, Table, laid_ring, step


cdef struct Hand:
    uint64_t tiles
    int partners[10]
    int best            # the worth of its best bridge


cdef class HextolFeatures(OfferFeatures):
    cdef Group open_cell, inside, suit, half, contact, opened
    cdef Group pattern, bridge, pinch, threats, stuck
    cdef Patterns patterns
    cdef Meetings meetings

    def __cinit__(self, Hextiles game):
        self.grain = 4
        values = game.max_pips + 1
        self.open_cell = self.of_positions.add("open_cell", mine=3, theirs=3, yard=3, reach=8)
        self.inside = self.of_positions.add("inside", mine=3, theirs=3, room=4, best_offer=12)
        self.suit = self.of_positions.add("suit", pips=values, cells=6, mine=4, theirs=4)
        self.pattern = self.of_positions.add("pattern", ring=PATTERNS, inside=2, takers=4)
        self.bridge = self.of_positions.add("bridge", holder=2, worth=20, blockers=4, drawing=2)
        self.pinch = self.of_positions.add("pinch", holder_and_drawing=4, worth=20, own=3, rivals=3)
        self.threats = self.of_positions.add("threats", mine=12, theirs=12, drawing=2)
        self.stuck = self.of_positions.add("stuck", holder=2, placeable=6, stuck=6, drawing=2)
        fold_patterns(&self.patterns)
        find_meetings(&self.meetings)
        self.half = self.of_moves.add("half", pinches=3, reach=4, mine=3, others=5)
        self.contact = self.of_moves.add("contact", laid_neighbours=7, spoiled=6, enclosed=2, scores=2)
        self.opened = self.of_moves.add("opened", mine=3, others=5, reach=8, enclosed=2)

    cdef void find_offers(self, uint64_t tiles, Offers* offers) noexcept nogil:
        cdef Wide faces = self.game.faces_of(tiles)
        cdef int i
        for i in range(self.game.table.rim.size):
            find_closures(self.game, self.game.table.rim.cells[i], faces, True, offers)

    cdef void find_offers_round(self, Move move, int points, uint64_t tiles, Offers* offers) noexcept nogil:
        if points:  # an area has changed, and with it what every place inside is worth
            self.find_offers(tiles, offers)
            return
        cdef Wide faces = self.game.faces_of(tiles)
        cdef int i, cell
        for i in range(8):
            cell = cell_of(move) + self.game.table.rings[direction_of(move)].offsets[i]
            find_closures(self.game, cell, faces, False, offers)

    cdef void describe_layout(self, const Holders* holders, Offers* offers, Active* active) noexcept nogil:
        cdef Table* table = self.game.table
        cdef uint64_t in_play = holders.mine | holders.theirs | holders.yard, placeable = 0, tiles
        cdef int[10] cells = [0, 0, 0, 0, 0, 0, 0, 0, 0, 0]
        cdef int i, pips, mine, theirs, takers, clear
        cdef bint drawing = holders.yard != 0
        cdef Starts starts
        cdef Cell* cell
        starts.count = 0
        self.find_offers(in_play, offers)
        for i in range(table.rim.size):
            cell = &table.cells[table.rim.cells[i]]
            tiles = in_play & self.game.with_pips[value_taken(cell)] if is_open(cell) else 0
            if not tiles:
                continue
            pips = value_taken(cell)
            cells[pips] += 1
            mine, theirs = count(tiles & holders.mine), count(tiles & holders.theirs)
            takers = (mine > 0) + 2 * (theirs > 0)
            note(active, &self.pattern, pattern_at(&self.patterns, cell), is_enclosed(cell), takers)
            clear = clear_ways(cell)
            starts.listed[min(starts.count, MOST_STARTS)] = Start(table.rim.cells[i], pips, clear)
            starts.count += (takers != 0) & (clear != 0) & has_one_wall(cell)
            placeable |= tiles
            if is_enclosed(cell):
                note(active, &self.inside, mine, theirs, room_at(cell), best_of(offers, tiles) // 8)
            else:
                note(active, &self.open_cell, mine, theirs, count(tiles & holders.yard), reach_of(cell))
        for pips in range(self.game.min_pips, self.game.max_pips + 1):
            tiles = self.game.with_pips[pips]
            mine, theirs = count(tiles & holders.mine), count(tiles & holders.theirs)
            note(active, &self.suit, pips, cells[pips], mine, theirs)
        for i in range(2):
            tiles = holders.theirs if i else holders.mine
            note(active, &self.stuck, i, count(tiles & placeable), count(tiles & ~placeable), drawing)
        if starts.count <= MOST_STARTS:
            self.describe_threats(holders, &starts, active)

    cdef void describe_threats(self, const Holders* holders, Starts* starts, Active* active) noexcept nogil:
        """Those of each hand between each two starts, by the pips that they would put round an area."""
        cdef Hand hands[2]
        cdef uint64_t linked[10]    # by value: the starts of a lower one to which a hand has the tiles
        cdef uint64_t others
        cdef int i, first, second, links
        hands[0].tiles, hands[1].tiles = holders.mine, holders.theirs
        for i in range(2):
            hands[i].best = 0
            find_partners(self.game, hands[i].tiles, hands[i].partners)
        index_starts(starts)
        for first in range(self.game.max_pips + 1):
            linked[first] = 0
            for second in range(first):
                links = hands[0].partners[first] & (hands[0].partners[second] | 1 << second)
                links |= hands[1].partners[first] & (hands[1].partners[second] | 1 << second)
                linked[first] |= starts.of_value[second] & -<uint64_t>(links != 0)
        for i in range(starts.count):
            others = linked[starts.listed[i].value] & starts_near(starts, starts.listed[i].cell)
            while others:
                self.describe_pair(hands, &starts.listed[i], &starts.listed[lowest(others)], active)
                others &= others - 1
        note(active, &self.threats, (hands[0].best + 5) // 6, (hands[1].best + 5) // 6, holders.yard != 0)

    cdef inline void describe_pair(
        self, Hand* hands, const Start* one, const Start* other, Active* active
    ) noexcept nogil:
        cdef int holder, middles, worth, wall = -1, meeting = meeting_of(&self.meetings, one, other)
        cdef bint pinches, drawing = self.game.core.yard_sizes[0] != 0
        cdef const int* partners
        for holder in range(2 if meeting else 0):
            partners = hands[holder].partners
            middles = partners[one.value] & partners[other.value] if meeting & TOUCHING else 0
            pinches = meeting & SHARED and partners[one.value] >> other.value & 1
            if wall < 0 and (middles or pinches):
                wall = wall_between(self.game.table, one.cell, other.cell) + one.value + other.value
            if middles:
                worth = wall + 2 * highest(middles)
                hands[holder].best = max(hands[holder].best, worth)
                note(
                    active, &self.bridge, holder, coarse(worth, self.grain),
                    self.fewest_blockers(hands[1 - holder].tiles, one.value, other.value, middles), drawing,
                )
            if pinches:
                self.describe_pinch(hands, holder, one.value, wall, drawing, active)
                self.describe_pinch(hands, holder, other.value, wall, drawing, active)

    cdef inline int fewest_blockers(self, uint64_t rivals, int first, int second, int middles) noexcept nogil:
        """The rival tiles that could be laid where a bridge's second would go, with its best first."""
        cdef const uint64_t* with_pips = self.game.with_pips
        cdef uint64_t tiles, firsts = rivals & with_pips[first], seconds = rivals & with_pips[second]
        cdef int fewest = count(rivals)
        while middles:
            tiles = rivals & with_pips[lowest(middles)]
            fewest = min(fewest, count(tiles | firsts), count(tiles | seconds))
            middles &= middles - 1
        return fewest

    cdef inline void describe_pinch(
        self, const Hand* hands, int holder, int value, int wall, bint drawing, Active* active
    ) noexcept nogil:
        cdef uint64_t tiles = self.game.with_pips[value]
        note(
            active, &self.pinch, 2 * holder + drawing, coarse(wall + value, self.grain),
            count(hands[holder].tiles & tiles) - 1, count(hands[1 - holder].tiles & tiles),
        )

    cdef void describe_place(self, Move move, int points, Active* active) noexcept nogil:
        """A *pinch* is an open cell between the tile and another wall: any tile there closes an area."""
        cdef Table* table = self.game.table
        cdef const Ring* ring = &table.rings[direction_of(move)]
        cdef Cell* centre = &table.cells[cell_of(move)]
        cdef Cell* near
        cdef uint64_t tiles, others = self.holders.theirs | self.holders.yard
        cdef int face = face_of(move), half, i, pips, around, pinches, reach, laid = 0, spoiled = 0
        for half in range(2):
            pips = self.game.faces.second[face] if half else self.game.faces.first[face]
            pinches = reach = 0
            for i in range(4 * half, 4 * half + 4):
                near = centre + ring.offsets[i]
                around = near.around | ring.around[i]
                around &= ~(around << 1 | around >> 5)
                laid += near.shown != 0
                spoiled += is_open(near) & near.refused >> pips
                pinches += (around & (around - 1) != 0) & ~near.refused >> pips
                if i & 3:
                    reach += (near.around == 0) & is_beside_open_rim(near)
            tiles = self.game.with_pips[pips] & ~bit(self.game.tile_of_face[face])
            note(active, &self.half, pinches, reach, count(tiles & self.holders.mine), count(tiles & others))
        note(active, &self.contact, laid, spoiled, is_enclosed(centre), points > 0)

    cdef void describe_sequel(self, Move move, Active* active) noexcept nogil:
        cdef Table* table = self.game.table
        cdef uint64_t tiles, laid = bit(self.game.tile_of_face[face_of(move)])
        cdef Cell* cell
        cdef int i, mine, others
        for i in range(8):
            cell = &table.cells[cell_of(move) + table.rings[direction_of(move)].offsets[i]]
            if is_open(cell):
                tiles = self.game.with_pips[value_taken(cell)] & ~laid
                others = count(tiles & (self.holders.theirs | self.holders.yard))
                mine = count(tiles & self.holders.mine)
                note(active, &self.opened, mine, others, reach_of(cell), is_enclosed(cell))


cdef inline bint has_one_wall(const Cell* cell) noexcept nogil:
    return count(cell.around & ~(cell.around << 1 | cell.around >> 5)) == 1


cdef inline int room_at(const Cell* cell) noexcept nogil:
    cdef int direction, room = 0
    for direction in range(6):
        room += is_open(cell + step(direction))
    return room


cdef inline int best_of(const Offers* offers, uint64_t tiles) noexcept nogil:
    cdef int best = 0
    while tiles:
        best = max(best, points_of(offers, lowest(tiles)))
        tiles &= tiles - 1
    return best


cdef inline int closing_sides(Table* table, int cell, bint whole_rim) noexcept nogil:
    """The directions in which a tile on a cell might score, found without a branch. Mostly there are none."""
    cdef Cell* first = &table.cells[cell]
    cdef int direction, laid, gaps, sides = 0, runs = first.around & ~(first.around << 1 | first.around >> 5)
    for direction in range(3 if whole_rim else 6):
        laid = laid_ring(table, cell, direction)
        gaps = ~laid & (laid << 1 | laid >> 7) & 255
        sides |= (gaps & (gaps - 1) != 0) << direction
    sides |= -((runs & (runs - 1)) | first.note != 0)
    return sides & ~first.around & 63 & -<int>is_open(first)


cdef inline void find_closures(
    Hextiles game, int cell, Wide faces, bint whole_rim, Offers* offers
) noexcept nogil:
    """The offers with one half on a cell. Going round the whole rim, two cells of it are paired once."""
    cdef Table* table = game.table
    cdef const FaceWord* words = game.faces.words
    cdef uint64_t open_sides = closing_sides(table, cell, whole_rim)
    if not open_sides:
        return
    cdef int direction, gaps, face, other, refused = table.cells[cell].refused
    cdef Wide fits, starts = faces & (<Wide>words[1].firsts[refused] << 64 | words[0].firsts[refused])
    cdef Closure closure
    while open_sides and starts:
        direction = lowest(open_sides)
        open_sides &= open_sides - 1
        gaps = scoring_gaps(table, cell, direction)
        if not gaps:
            continue
        other = cell + table.steps[direction]
        refused = TOUCHED | table.cells[other].refused
        fits = starts & (<Wide>words[1].seconds[refused] << 64 | words[0].seconds[refused])
        if not fits or whole_rim and table.cells[other].around and direction >= 3:
            continue
        closure = close(table, cell, direction, gaps, False)
        while fits:
            face = wide_lowest(fits)
            fits &= fits - 1
            add_offer(offers, game.tile_of_face[face], points_for(game, &closure, face), cell, other)
