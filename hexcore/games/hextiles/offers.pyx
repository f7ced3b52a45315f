"""The features of a Hextiles game whose moves score. A tile's *offer* is the most that it could score now."""

from libc.string cimport memset

from hexcore.native.bits cimport count, lowest
from hexcore.native.features cimport hands_hidden, holder_of, holders_as_dealt, holders_as_seen, note
from hexcore.native.game cimport PLACE, cell_of, direction_of, face_of, kind_of
from hexcore.native.table cimport WIDTH, Table

cdef enum:
    STEPS = 20      # of a coarse axis of points
    RANKS = 4       # the best offers to a hand that are told apart


cdef class OfferFeatures(Features):
    """A game finds the offers, and may add groups of its own."""

    def __cinit__(self, Hextiles game):
        self.game, self.examines = game, True
        tiles, values = game.tile_count, game.max_pips + 1
        add = self.of_positions.add
        self.stage = add("stage", yard=16, hidden=2)
        self.held = add("held", mine=10, theirs=10, drawing=2)
        self.tile = add("tile", tile=tiles, holder=3, phase=PHASES)
        self.offer = add("offer", holder=3, points=STEPS, clashes=4, phase=PHASES)
        self.leading = add("leading", holder=2, rank=2, points=80)
        self.rivals = add("rivals", mine=STEPS, theirs=STEPS)
        self.left_over = add("left_over", holder=2, points=STEPS, drawing=2)
        add = self.of_moves.add
        self.laid = add("laid", tile=tiles, phase=PHASES)
        self.scored = add("scored", points=80, phase=PHASES)
        self.passed_up = add("passed_up", by_the_tile=STEPS, by_the_hand=STEPS)
        self.disturbs = add("disturbs", their_best=STEPS, theirs=4, mine=4)
        self.no_tile = add("no_tile", kind=1)
        self.kept_pips = add("kept_pips", pips=values, mine=3, theirs=3, yard=4)
        self.reply = add("reply", rank=RANKS, points=2 * STEPS, phase=PHASES)
        self.follow_up = add("follow_up", rank=2, points=2 * STEPS, clashes=2)
        self.answer = add("answer", before=STEPS, after=STEPS)

    cdef void find_offers(self, uint64_t tiles, Offers* offers) noexcept nogil:
        """Adds the offers to some tiles."""

    cdef void find_offers_round(self, Move move, int points, uint64_t tiles, Offers* offers) noexcept nogil:
        """Adds at least those at the places beside a move that has just been made."""

    cdef void describe_layout(self, const Holders* holders, Offers* offers, Active* active) noexcept nogil:
        """Finds the offers for `describe_position`, and notes the game's own features."""

    cdef void describe_place(self, Move move, int points, Active* active) noexcept nogil:
        """Notes the game's own features of a move."""

    cdef void describe_sequel(self, Move move, Active* active) noexcept nogil:
        """Notes the game's own features of what a move, which has just been made, leaves."""

    cdef void describe_position(self, Active* active) noexcept nogil:
        cdef Holders holders = holders_as_dealt(self.game)
        cdef Offers offers
        cdef uint64_t tiles = holders.mine | holders.theirs | holders.yard
        cdef int phase = phase_of(self.game)
        note(active, &self.stage, count(holders.yard), phase == HANDS_HIDDEN)
        note(active, &self.held, count(holders.mine), count(holders.theirs), holders.yard != 0)
        while tiles:
            note(active, &self.tile, lowest(tiles), holder_of(&holders, lowest(tiles)), phase)
            tiles &= tiles - 1
        clear(self.game, &offers)
        self.describe_layout(&holders, &offers, active)
        self.describe_offers(&holders, &offers, active)

    cdef void describe_offers(self, const Holders* holders, Offers* offers, Active* active) noexcept nogil:
        cdef uint64_t best[2][RANKS]
        cdef uint64_t tiles = offers.tiles
        cdef int[2] left_over = [0, 0]  # a hand's best that the other hand's best move would leave alone
        cdef int tile, holder, points, clashes, phase = phase_of(self.game)
        rank_offers(offers, holders.mine, best[0])
        rank_offers(offers, holders.theirs, best[1])
        while tiles:
            tile = lowest(tiles)
            tiles &= tiles - 1
            holder, points = holder_of(holders, tile), points_of(offers, tile)
            clashes = clash(offers.best[tile], best[0][0]) + 2 * clash(offers.best[tile], best[1][0])
            note(active, &self.offer, holder, coarse(points, self.grain), clashes, phase)
            if holder < 2 and not clashes & 2 >> holder:
                left_over[holder] = max(left_over[holder], points)
        for holder in range(2):
            note(active, &self.leading, holder, 0, best[holder][0] >> 32)
            note(active, &self.leading, holder, 1, best[holder][1] >> 32)
            note(active, &self.left_over, holder, coarse(left_over[holder], self.grain), holders.yard != 0)
        note(active, &self.rivals, coarse(best[0][0] >> 32, self.grain), coarse(best[1][0] >> 32, self.grain))

    cdef void survey(self) noexcept nogil:
        cdef Table* table = self.game.table
        cdef uint64_t tiles
        cdef int half, cell
        self.holders, self.phase = holders_as_seen(self.game), phase_of(self.game)
        if not hands_hidden(self.game):
            self.holders.yard = 0   # no tile of it can be laid in reply
        clear(self.game, &self.offers)
        self.find_offers(self.holders.mine | self.holders.theirs | self.holders.yard, &self.offers)
        memset(self.offered_at, 0, table.rim.size * sizeof(uint64_t))
        tiles = self.offers.tiles
        while tiles:
            for half in range(2):
                cell = self.offers.best[lowest(tiles)] >> 16 * half & 0xFFFF
                if is_on_rim(table, cell):
                    self.offered_at[table.cells[cell].index] |= tiles & -tiles
            tiles &= tiles - 1
        self.own_best = best_offer(&self.offers, self.holders.mine, &self.best_tiles[0])
        self.their_best = best_offer(&self.offers, ~self.holders.mine, &self.best_tiles[1])
        self.game.save(&self.surveyed)

    cdef void describe_move(self, Move move, Active* active) noexcept nogil:
        if kind_of(move) != PLACE:
            note(active, &self.no_tile, 0)
            return
        cdef int tile = self.game.tile_of_face[face_of(move)], points = self.game.points(move)
        cdef int by_the_tile = points_of(&self.offers, tile) - points, by_the_hand = self.own_best - points
        cdef uint64_t kept = ~bit(tile)
        note(active, &self.laid, tile, self.phase)
        note(active, &self.scored, points, self.phase)
        note(active, &self.passed_up, coarse(by_the_tile, self.grain), coarse(by_the_hand, self.grain))
        self.describe_place(move, points, active)
        if kept & self.offers.tiles:
            kept &= offered_beside(self.game.table, self.offered_at, move)
            note(
                active, &self.disturbs, coarse(self.their_best, self.grain),
                (kept & ~self.holders.mine != 0) + 2 * (kept & self.best_tiles[1] != 0),
                (kept & self.holders.mine != 0) + 2 * (kept & self.best_tiles[0] != 0),
            )

    cdef void examine_move(self, Move move, Active* active) noexcept nogil:
        """Makes the move, to see what it leaves to each seat."""
        if kind_of(move) != PLACE:
            return
        cdef Offers after = self.offers
        cdef uint64_t replies[RANKS]
        cdef uint64_t own[RANKS]
        cdef uint64_t laid = bit(self.game.tile_of_face[face_of(move)]), with_pips
        cdef uint64_t mine = self.holders.mine & ~laid
        cdef uint64_t others = (self.holders.theirs | self.holders.yard) & ~laid
        cdef uint64_t disturbed = offered_beside(self.game.table, self.offered_at, move)
        cdef int rank, half, pips, fine = (self.grain + 1) // 2
        cdef int seat = self.game.core.mover, score = self.game.core.scores[seat]
        while disturbed:
            after.best[lowest(disturbed)] = 0
            disturbed &= disturbed - 1
        self.game.enact(move)
        self.find_offers_round(move, self.game.core.scores[seat] - score, mine | others, &after)
        self.describe_sequel(move, active)
        self.game.restore(&self.surveyed)
        rank_offers(&after, others, replies)
        rank_offers(&after, mine, own)
        for rank in range(RANKS if self.phase == HANDS_HIDDEN else 2):
            note(active, &self.reply, rank, (replies[rank] >> 32) // fine, self.phase)
        for rank in range(2):
            note(active, &self.follow_up, rank, (own[rank] >> 32) // fine, clash(own[rank], replies[0]))
        note(active, &self.answer, coarse(self.their_best, self.grain), coarse(replies[0] >> 32, self.grain))
        for half in range(2):
            pips = self.game.faces.second[face_of(move)] if half else self.game.faces.first[face_of(move)]
            with_pips = self.game.with_pips[pips]
            note(
                active, &self.kept_pips, pips, count(with_pips & mine),
                count(with_pips & self.holders.theirs), count(with_pips & others & self.holders.yard),
            )


cdef inline void clear(Hextiles game, Offers* offers) noexcept nogil:
    offers.tiles = 0
    memset(offers.best, 0, game.tile_count * sizeof(uint64_t))


cdef inline void rank_offers(const Offers* offers, uint64_t tiles, uint64_t* best) noexcept nogil:
    """The RANKS best offers to some tiles, with 0 for none."""
    cdef uint64_t offer
    cdef int rank
    for rank in range(RANKS):
        best[rank] = 0
    tiles &= offers.tiles
    while tiles:
        offer = offers.best[lowest(tiles)]
        tiles &= tiles - 1
        for rank in range(RANKS):
            best[rank], offer = max(best[rank], offer), min(best[rank], offer)


cdef inline int best_offer(const Offers* offers, uint64_t tiles, uint64_t* best_tiles) noexcept nogil:
    """The most points that any of some tiles is offered, and the tiles that are."""
    cdef int points, best = 0
    best_tiles[0] = 0
    tiles &= offers.tiles
    while tiles:
        points = points_of(offers, lowest(tiles))
        if points > best:
            best, best_tiles[0] = points, 0
        best_tiles[0] |= tiles & -tiles if points == best else 0
        tiles &= tiles - 1
    return best


cdef inline bint clash(uint64_t offer, uint64_t other) noexcept nogil:
    """Whether the places of two offers overlap or touch, so that taking one may spoil the other."""
    cdef int i, gap
    cdef bint found = False
    for i in range(4):
        gap = <int>(offer >> 16 * (i & 1) & 0xFFFF) - <int>(other >> 16 * (i >> 1) & 0xFFFF)
        gap = max(gap, -gap)
        found |= (gap <= 1) | (<unsigned int>(gap - WIDTH + 1) <= 1)
    return found & (offer != 0) & (other != 0)


cdef inline bint is_on_rim(Table* table, int cell) noexcept nogil:
    cdef int index = table.cells[cell].index
    return (index < table.rim.size) & (table.rim.cells[index] == cell)


cdef inline uint64_t offered_beside(Table* table, const uint64_t* offered_at, Move move) noexcept nogil:
    """The tiles whose best place has a cell under a move or round it."""
    cdef int i, cell = cell_of(move), direction = direction_of(move)
    cdef uint64_t tiles = offered_on(table, offered_at, cell)
    for i in range(8):
        tiles |= offered_on(table, offered_at, cell + table.rings[direction].offsets[i])
    return tiles | offered_on(table, offered_at, cell + table.steps[direction])


cdef inline uint64_t offered_on(Table* table, const uint64_t* offered_at, int cell) noexcept nogil:
    return offered_at[table.cells[cell].index] & -<uint64_t>is_on_rim(table, cell)
