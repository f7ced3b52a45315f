"""What a network is told of Hextad: the offers, each beside its tile, and the notches that they come from."""

from libc.stdint cimport uint8_t, uint16_t, uint64_t
from libc.string cimport memset

from hexcore.games.hextad.corners cimport Gains, gains_at
from hexcore.games.hextad.rules cimport Hextad
from hexcore.games.hextiles.fitting cimport Fit, outward_directions
from hexcore.games.hextiles.offers cimport OfferFeatures, Offers, add_offer, points_of
from hexcore.games.hextiles.rules cimport FaceWord, along_rim, word_of
from hexcore.native.bits cimport Wide, count, lowest
from hexcore.native.features cimport Active, Group, Holders, holder_of, note
from hexcore.native.game cimport MAX_TILES, PLACE, Move, cell_of, direction_of, face_of, kind_of, make_move
from hexcore.native.table cimport ALL_PIPS, MAX_RIM, Cell, Table, laid_ring, step


cdef enum:
    MAX_LOGGED = 1024
    IDLE_WASTE = 13     # the points that a move passes up with its tile, and with the hand, added together


cdef struct Singles:            # the best place for each value, with a second half that touches nothing
    int best[10]                # points << 16 | cell


cdef struct LoggedOffer:
    uint16_t tile, points, cell, other


cdef struct Log:                # every offer of two cells of the rim, and not just each tile's best
    int count
    LoggedOffer offers[MAX_LOGGED]


cdef class HextadFeatures(OfferFeatures):
    cdef Hextad hextad
    cdef Group tile_offer, at_stake, notch, tile_scored, bordered
    cdef Gains gains[MAX_RIM]   # by place on the rim, as `find_offers` last saw it
    cdef Log log                # likewise

    def __cinit__(self, Hextad game):
        self.hextad, self.grain = game, 2
        tiles, values = game.tile_count, game.max_pips + 1
        self.tile_offer = self.of_positions.add("tile_offer", tile=tiles, holder=2, points=28)
        self.at_stake = self.of_positions.add("at_stake", holder=2, above_spare=14, cost_to_block=7, late=3)
        self.notch = self.of_positions.add("notch", neighbours=4, points=16, mine=3, theirs=3)
        self.tile_scored = self.of_moves.add("tile_scored", tile=tiles, points=28)
        self.bordered = self.of_moves.add("bordered", pips=values, laid_neighbours=5)

    cdef void find_offers(self, uint64_t tiles, Offers* offers) noexcept nogil:
        cdef Table* table = self.game.table
        cdef Wide faces = self.game.faces_of(tiles)
        cdef Singles singles = Singles([0, 0, 0, 0, 0, 0, 0, 0, 0, 0])
        cdef Fit pairs[3 * MAX_RIM]
        cdef int notches[MAX_RIM]
        cdef int i, cell, word, direction, found = 0
        self.log.count = 0
        for i in range(table.rim.size):  # lists are made first, since a branch on each cell is unpredictable
            self.gains[i] = gains_at(&self.hextad.corners, &table.cells[table.rim.cells[i]])
            notches[found] = i
            found += (self.gains[i].all != 0) & (outward_directions(table, table.rim.cells[i]) != 0)
        for i in range(found):
            consider_single(table, table.rim.cells[notches[i]], &self.gains[notches[i]], &singles)
        for word in range(self.game.faces.word_count):
            found = 0
            for i in range(table.rim.size):
                cell = table.rim.cells[i]
                for direction in range(3):
                    pairs[found].faces = word_of(faces, word) & fitting(self.hextad, word, cell, direction)
                    pairs[found].place = make_move(PLACE, 0, direction, cell)
                    found += pairs[found].faces != 0
            for i in range(found):
                cell, direction = cell_of(pairs[i].place), direction_of(pairs[i].place)
                add_pairs(
                    self.hextad, word, pairs[i].faces, cell, direction, &self.gains[table.cells[cell].index],
                    &self.gains[table.cells[cell + table.steps[direction]].index], offers, &self.log,
                )
        add_singles(self.hextad, &singles, tiles, offers)

    cdef void find_offers_round(self, Move move, int points, uint64_t tiles, Offers* offers) noexcept nogil:
        cdef Table* table = self.game.table
        cdef Wide faces = self.game.faces_of(tiles)
        cdef Singles singles = Singles([0, 0, 0, 0, 0, 0, 0, 0, 0, 0])
        cdef Gains first, second
        cdef int i, cell, word, direction
        cdef uint64_t fits
        for i in range(8):
            cell = cell_of(move) + table.rings[direction_of(move)].offsets[i]
            if table.cells[cell].refused & ALL_PIPS == ALL_PIPS:
                continue
            first = gains_at(&self.hextad.corners, &table.cells[cell])
            if first.all and outward_directions(table, cell):
                consider_single(table, cell, &first, &singles)
            for word in range(self.game.faces.word_count):
                for direction in range(6):
                    fits = word_of(faces, word) & fitting(self.hextad, word, cell, direction)
                    if fits:
                        second = gains_at(&self.hextad.corners, &table.cells[cell + step(direction)])
                        add_pairs(self.hextad, word, fits, cell, direction, &first, &second, offers, NULL)
        add_singles(self.hextad, &singles, tiles, offers)

    cdef void describe_layout(self, const Holders* holders, Offers* offers, Active* active) noexcept nogil:
        cdef Table* table = self.game.table
        cdef uint64_t takers, tiles = holders.mine | holders.theirs
        cdef int i, best
        cdef Cell* cell
        self.find_offers(tiles, offers)
        self.describe_stakes(holders, offers, active)
        while tiles:
            i = lowest(tiles)
            tiles &= tiles - 1
            note(active, &self.tile_offer, i, holder_of(holders, i), points_of(offers, i))
        for i in range(table.rim.size):
            cell = &table.cells[table.rim.cells[i]]
            best = best_value(&self.gains[i], cell.refused)
            if best >> 4 >= 4:
                takers = self.game.with_pips[best & 15]
                note(
                    active, &self.notch, count(cell.around) - 2, (best >> 4) - 4,
                    count(takers & holders.mine), count(takers & holders.theirs),
                )

    cdef void describe_stakes(self, const Holders* holders, Offers* offers, Active* active) noexcept nogil:
        """What each tile would lose with its best place, and the other seat's cost in taking that."""
        cdef Cell* cells = self.game.table.cells
        cdef uint8_t costs[2][MAX_RIM]
        cdef uint8_t spare[MAX_TILES]
        cdef uint64_t tiles = offers.tiles
        cdef int i, tile, holder, low, high, cost, held = count(holders.mine | holders.theirs)
        cdef int late = (holders.yard == 0) + (held <= 8)
        cdef LoggedOffer offer
        cdef uint8_t* own_costs
        cdef bint apart
        memset(costs[0], 255, self.game.table.rim.size)
        memset(costs[1], 255, self.game.table.rim.size)
        memset(spare, 0, sizeof(spare))
        for i in range(self.log.count):
            offer = self.log.offers[i]
            low, high = offers.best[offer.tile] >> 16 & 0xFFFF, offers.best[offer.tile] & 0xFFFF
            apart = (offer.cell != low) & (offer.cell != high) & (offer.other != low) & (offer.other != high)
            spare[offer.tile] = max(spare[offer.tile], offer.points * apart)
            own_costs = costs[holders.theirs >> offer.tile & 1]
            cost = points_of(offers, offer.tile) - offer.points
            own_costs[cells[offer.cell].index] = min(own_costs[cells[offer.cell].index], cost)
            own_costs[cells[offer.other].index] = min(own_costs[cells[offer.other].index], cost)
        while tiles:
            tile = lowest(tiles)
            tiles &= tiles - 1
            holder = holders.theirs >> tile & 1
            low, high = offers.best[tile] >> 16 & 0xFFFF, offers.best[tile] & 0xFFFF
            cost = min(costs[1 - holder][cells[low].index], costs[1 - holder][cells[high].index])
            note(active, &self.at_stake, holder, points_of(offers, tile) - spare[tile], (cost + 1) // 2, late)

    cdef bint is_idle(self, Move move) noexcept nogil:
        """Most moves pass up many points, and do not take the other seat's best place either."""
        if kind_of(move) != PLACE:
            return False
        cdef Cell* first = &self.game.table.cells[cell_of(move)]
        cdef Cell* second = first + self.game.table.steps[direction_of(move)]
        cdef uint64_t blocked = self.offered_at[first.index]
        cdef int points = self.gains[first.index].of[self.game.faces.first[face_of(move)]]
        if second.around:
            blocked |= self.offered_at[second.index]
            points = self.game.points(move)
        cdef int by_the_tile = points_of(&self.offers, self.game.tile_of_face[face_of(move)]) - points
        return by_the_tile + self.own_best - points >= IDLE_WASTE and not blocked & self.best_tiles[1]

    cdef void describe_place(self, Move move, int points, Active* active) noexcept nogil:
        cdef int face = face_of(move), laid = laid_ring(self.game.table, cell_of(move), direction_of(move))
        note(active, &self.tile_scored, self.game.tile_of_face[face], points)
        note(active, &self.bordered, self.game.faces.first[face], count(laid & 0b00011111))
        note(active, &self.bordered, self.game.faces.second[face], count(laid & 0b11110001))


cdef inline int best_value(const Gains* gains, int refused) noexcept nogil:
    """Of the values that a cell takes, the one that gains most, as points << 4 | value."""
    cdef uint64_t values = ~refused & ALL_PIPS if gains.all else 0
    cdef int best = 0
    while values:
        best = max(best, gains.of[lowest(values)] << 4 | lowest(values))
        values &= values - 1
    return best


cdef inline uint64_t fitting(Hextad game, int word, int cell, int direction) noexcept nogil:
    cdef const FaceWord* faces = &game.faces.words[word]
    cdef Cell* first = &game.table.cells[cell]
    return faces.firsts[first.refused] & along_rim(first, faces, direction, True)


cdef inline void add_pairs(
    Hextad game, int word, uint64_t fits, int cell, int direction, const Gains* first, const Gains* second,
    Offers* offers, Log* log
) noexcept nogil:
    """The offers to the faces that fit two cells of the rim."""
    cdef Table* table = game.table
    cdef int left = table.cells[cell + table.steps[direction + 1]].shown
    cdef int right = table.cells[cell + table.steps[direction + 5]].shown
    cdef int face, points, other = cell + table.steps[direction]
    while fits:
        face = 64 * word + lowest(fits)
        fits &= fits - 1
        points = game.corners.across[left][face] + game.corners.across[right][face]
        points += first.of[game.faces.first[face]] + second.of[game.faces.second[face]]
        add_offer(offers, game.tile_of_face[face], points, cell, other)
        if log:
            log.offers[log.count] = LoggedOffer(game.tile_of_face[face], points, cell, other)
            log.count += log.count < MAX_LOGGED - 1


cdef inline void consider_single(Table* table, int cell, const Gains* gains, Singles* singles) noexcept nogil:
    cdef uint64_t values = ~table.cells[cell].refused & ALL_PIPS
    cdef int value
    while values:
        value = lowest(values)
        values &= values - 1
        singles.best[value] = max(singles.best[value], gains.of[value] << 16 | cell)


cdef inline void add_singles(
    Hextad game, const Singles* singles, uint64_t tiles, Offers* offers
) noexcept nogil:
    cdef int face, best
    while tiles:
        face = game.faces.ways[lowest(tiles)][0]
        best = max(singles.best[game.faces.first[face]], singles.best[game.faces.second[face]])
        if best >> 16:
            add_offer(offers, lowest(tiles), best >> 16, best & 0xFFFF, best & 0xFFFF)
        tiles &= tiles - 1
