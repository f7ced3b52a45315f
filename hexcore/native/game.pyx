"""The base of every game: hands, boneyards, snapshots and final results."""

from libc.stdlib cimport calloc, free, malloc
from libc.string cimport memcpy, memset

from hexcore.native.bits cimport bit, count, fold, lowest, mix, random_below
from hexcore.native.table cimport CENTRE, WIDTH, prepare_table, rewind

from hexcore.model import check_table


cdef class Dealer:
    cdef void deal(self, Game game, uint64_t* rng) noexcept nogil:
        """Sets each hand that is only a count."""


cdef class Game:
    """One mutable, fully dealt position. It trusts its input: `hexcore.State` does the checking."""

    most_tiles = MAX_TILES
    prizes_room = True  # whether a seat is better off for having places for its tiles
    stages = ("opening", "middle", "endgame")  # the phases by which a player's games are summed up

    def __cinit__(self, rules):
        self.scratch = <Move*>malloc(MAX_MOVES * sizeof(Move))
        if not self.scratch:
            raise MemoryError
        self.rules = rules
        self.seats = rules.seats
        self.has_points = rules.has_points
        self.open_hands = rules.options["open_hands"]
        self.salt = rules.digest
        self.own_sets = rules.set_count - 1
        self.tile_count = len(rules.tiles)
        for tile, values in enumerate(rules.tiles):
            self.tile_sums[tile] = sum(values)

    def __dealloc__(self):
        free(self.scratch)
        free(self.table)

    # What Python asks of a game's rules

    def check_board(self, layout):
        """Raises PositionError unless the board is safe to load."""
        check_table(layout.board, stacks=False)

    def audit(self, layout, holdings):
        """Raises PositionError if play cannot reach the position, which is loaded."""

    def load(self, layout):
        """Sets up a checked layout. A game adds its tiles."""
        self.clear()
        if layout.board:
            self.origin[0], self.origin[1] = layout.board[0].cells[0]
        self.core.mover = layout.to_move
        for seat, score in enumerate(layout.scores):
            self.core.scores[seat] = score
        for seat in layout.out:
            self.core.out |= 1 << seat

    def extras(self):
        """The fields of the layout that only this game has, as they now stand."""
        return {}

    def explain(self, action, layout):
        """The rule that an illegal move breaks."""
        raise NotImplementedError

    def stage_of(self, layout, to_draw):
        """Which of `stages` a layout is in, when the mover's boneyard has so many tiles."""
        quarters = 4 * len(layout.board) // self.tile_count
        return "endgame" if quarters >= 2 and not to_draw else "middle" if quarters else "opening"

    def tallies(self, mover, hands, are_seen):
        """What only this game counts, after a move by `mover`. `hands` is what each seat may hold."""
        return []

    @property
    def profile(self):
        """The name under which the weights for these rules are kept."""
        return self.rules.game

    # The rules

    cdef int list_placements(self, uint64_t tiles, Move* moves) noexcept nogil:
        """The mover's moves if it held `tiles`, but for those of a blocked seat."""
        return 0

    cdef uint64_t placeable(self, uint64_t tiles) noexcept nogil:
        """Those of `tiles` that fit somewhere."""
        return 0

    cdef void enact(self, Move move) noexcept nogil:
        """Changes the layout, the scores and the turn, but no hand."""

    cdef bint is_over(self) noexcept nogil:
        return True

    cdef Move open_game(self, uint64_t* rng) noexcept nogil:
        """Deals a cleared game, and returns the opening move if it made one."""
        return NO_MOVE

    cdef void spell(self, Move move, Spelling* spelling) noexcept nogil:
        """Fills in the values and cells of a spelling that has only its kind."""

    cdef int list_blocked(self, Move* moves) noexcept nogil:
        """The moves of a seat that cannot place, in a game that is not over."""
        cdef bint can_draw = self.core.yard_sizes[self.core.mover & self.own_sets]
        moves[0] = make_move(DRAW if can_draw else PASS, 0, 0, 0)
        return 1

    cdef int list_moves(self, Move* moves) noexcept nogil:
        """All legal moves: none exactly when the game is over."""
        if self.core.decided:
            return 0
        cdef int found = self.list_placements(self.core.hands[self.core.mover], moves)
        if found or self.is_over():
            return found
        return self.list_blocked(moves)

    cdef Move random_move(self, uint64_t* rng) noexcept nogil:
        """Uniform over the legal moves, or NO_MOVE."""
        cdef int found = self.list_moves(self.scratch)
        return self.scratch[random_below(rng, found)] if found else <Move>NO_MOVE

    cdef int points(self, Move move) noexcept nogil:
        return 0

    cdef void settle(self) noexcept nogil:
        """Runs the events that follow a move by themselves."""

    cdef void hands_changed(self) noexcept nogil:
        """Called when tiles have changed hands other than by play."""

    cdef int final_score(self, int seat) noexcept nogil:
        return self.core.scores[seat]

    cdef int winners(self) noexcept nogil:
        """The seats that share first place in a finished game, as bits."""
        cdef int seat, score, best = -(1 << 30), seats = 0
        if self.core.decided:
            return self.core.decided
        for seat in range(self.seats):
            score = self.final_score(seat)
            if score > best:
                best, seats = score, 0
            seats |= (score == best) << seat
        return seats

    cdef uint32_t move_key(self, Move move) noexcept nogil:
        """Names a move however the position was loaded, which its code does not."""
        if kind_of(move) != PLACE or not self.table:
            return move
        return move ^ cell_of(move) ^ cell_of(cell_of(move) + self.origin[0] + self.origin[1] * WIDTH)

    cdef void annotate(self, Inventory* inventory) noexcept nogil:
        """Given every tile that was laid: sets the game's own marks, and clears any tile that has left."""

    # What a search may know without searching

    cdef int plies_left(self) noexcept nogil:
        """Roughly how many moves the game may still last."""
        cdef int seat, tiles = self.core.yard_sizes[0] + self.core.yard_sizes[1]
        for seat in range(self.seats):
            tiles += count(self.core.hands[seat])
        return tiles

    cdef void margin_bounds(self, int seat, int* low, int* high) noexcept nogil:
        """Narrows the range of `final_margin(seat)`, where that is certain without a search."""

    cdef void settle_margin(self, int seat, int target, int* low, int* high) noexcept nogil:
        """Works harder than `margin_bounds` to put the whole range below `target`, or at it and above."""

    cdef bint is_plainly_legal(self, Move move) noexcept nogil:
        """Of a move from another position of this search. It may miss some, to be quicker than a list."""
        return False

    cdef int list_hopeful(self, int target, Move* moves, int* others) noexcept nogil:
        """The legal moves, less some that are no better than one listed or that fall short of `target`.

        If it leaves any out for falling short, it raises `others` to the most margin that they could get.
        """
        return self.list_moves(moves)

    cdef int drop_refuted(self, Move reply, int target, Move* moves, int size, int* others) noexcept nogil:
        """Likewise leaves out those of several legal moves that a reply is sure to hold short of `target`.

        The reply is from another position of this search, so it may not be legal at all.
        """
        return size

    cdef void rate_for_proof(self, const Move* moves, int size, float* merits) noexcept nogil:
        """A cheap order for the solver: higher for a move that is likely to do, and soon. As a prior is."""
        cdef int i
        for i in range(size):
            merits[i] = <float>0.35 * self.points(moves[i])

    cdef uint64_t winning_tiles(self, int seat, uint64_t tiles) noexcept nogil:
        """Those of `tiles` with which a seat, were it to move, would win at once, whatever others hold."""
        return 0

    cdef bint as_duel(self, Duel* duel) noexcept nogil:
        """Describes the rest of the game as a duel, if it is one."""
        return False

    # Further state, and the table

    cdef int keep_own(self, void* own, int size) except -1:
        cdef Snapshot snapshot
        if size > <int>sizeof(snapshot.own):
            raise OverflowError(f"a snapshot has no room for {size} bytes; enlarge Snapshot.own")
        self.own, self.own_size = own, size
        return 0

    cdef int lay_table(self) except -1:
        self.table = <Table*>calloc(1, sizeof(Table))
        if not self.table:
            raise MemoryError
        prepare_table(self.table)
        return 0

    cdef int cell_at(self, object coordinates) except -1:
        cdef int q = coordinates[0] - self.origin[0], r = coordinates[1] - self.origin[1]
        if max(q, -q, r, -r) > 2 * MAX_TILES:
            raise ValueError("a cell lies further off than the tiles can reach")
        return CENTRE + q + r * WIDTH

    cdef void locate(self, int cell, int* coordinates) noexcept nogil:
        coordinates[0] = cell % WIDTH - WIDTH // 2 + self.origin[0]
        coordinates[1] = cell // WIDTH - WIDTH // 2 + self.origin[1]

    # Tiles and turns

    cdef void clear(self) noexcept nogil:
        memset(&self.core, 0, sizeof(Core))
        if self.own_size:
            memset(self.own, 0, self.own_size)
        if self.table:
            rewind(self.table, 0)
            self.table.rim.size = self.table.rim.spots = 0
        self.origin[0] = self.origin[1] = 0

    cdef void fill_yard(self, int yard, uint64_t tiles, uint64_t* rng) noexcept nogil:
        """Makes a boneyard of `tiles`, shuffled."""
        cdef int place, size = 0
        while tiles:
            place = random_below(rng, size + 1)
            self.core.yards[yard][size] = self.core.yards[yard][place]
            self.core.yards[yard][place] = lowest(tiles)
            tiles &= tiles - 1
            size += 1
        self.core.yard_sizes[yard] = size

    cdef void draw(self, int seat) noexcept nogil:
        cdef int yard = seat & self.own_sets
        if self.core.yard_sizes[yard]:
            self.core.yard_sizes[yard] -= 1
            self.core.hands[seat] |= bit(self.core.yards[yard][self.core.yard_sizes[yard]])

    cdef uint64_t yard_tiles(self, int yard) noexcept nogil:
        cdef uint64_t tiles = 0
        cdef int i
        for i in range(self.core.yard_sizes[yard]):
            tiles |= bit(self.core.yards[yard][i])
        return tiles

    cdef int pips_in(self, uint64_t tiles) noexcept nogil:
        cdef int pips = 0
        while tiles:
            pips += self.tile_sums[lowest(tiles)]
            tiles &= tiles - 1
        return pips

    cdef void play(self, Move move) noexcept nogil:
        cdef int seat = self.core.mover, kind = kind_of(move)
        cdef uint64_t tile = bit(self.tile_of_face[face_of(move)]), rng
        self.enact(move)
        if kind == PLACE or kind == SWAP:
            self.core.hands[seat] &= ~tile
        if kind == PLACE or kind == SWAP or kind == DRAW:
            Game.draw(self, seat)
        if kind == SWAP:
            rng = self.key()
            self.fill_yard(0, self.yard_tiles(0) | tile, &rng)
            self.core.shuffled |= self.core.yard_sizes[0] > 1
        self.settle()

    cdef void save(self, Snapshot* snapshot) noexcept nogil:
        snapshot.core = self.core
        if self.own_size:
            memcpy(snapshot.own, self.own, self.own_size)
        if self.table:
            copy_rim(&snapshot.rim, &self.table.rim)

    cdef void restore(self, const Snapshot* snapshot) noexcept nogil:
        """Goes back to a position on the way to this one."""
        self.core = snapshot.core
        if self.own_size:
            memcpy(self.own, snapshot.own, self.own_size)
        if self.table:
            rewind(self.table, snapshot.rim.changes)
            copy_rim(&self.table.rim, &snapshot.rim)

    cdef uint64_t key(self) noexcept nogil:
        """A hash of all that the rest of the game depends on."""
        cdef uint64_t key = self.core.layout_key ^ self.salt ^ (self.core.mover | self.core.out << 2)
        cdef int seat, yard, i
        for seat in range(self.seats):
            key = fold(key, 0x9E3779B97F4A7C15ULL) ^ self.core.hands[seat]
            key = fold(key, 0xD6E8FEB86659FD93ULL) + self.core.scores[seat]
        for yard in range(2):
            for i in range(self.core.yard_sizes[yard]):
                key = key * 0xC2B2AE3D27D4EB4FULL + self.core.yards[yard][i] + 1
        return mix(key)

    cdef Hidden view_as(self, int seat) noexcept nogil:
        """What a seat can neither see nor work out. Once that is `hidden`, `redeal` deals it afresh."""
        cdef Hidden view
        cdef int other, yard
        memset(&view, 0, sizeof(Hidden))
        for yard in range(self.own_sets + 1):
            view.unseen[yard], view.in_yard[yard] = self.yard_tiles(yard), True
        for other in range(0 if self.open_hands else self.seats):
            if other != seat:
                view.unseen[other & self.own_sets] |= self.core.hands[other]
                view.counts[other] = count(self.core.hands[other])
        for other in range(self.seats):
            if view.unseen[other & self.own_sets] == self.core.hands[other]:  # they can be nowhere else
                view.unseen[other & self.own_sets] = view.counts[other] = 0
        return view

    cdef void redeal(self, uint64_t* rng) noexcept nogil:
        """Deals the unseen tiles afresh: by the dealer, or uniformly over the deals that fit what is seen."""
        cdef uint64_t[2] pools = [self.hidden.unseen[0], self.hidden.unseen[1]]
        cdef int seat, yard
        if not pools[0] | pools[1]:
            return
        if self.dealer is None:
            deal_uniformly(self, rng)
        else:
            self.dealer.deal(self, rng)
        for seat in range(self.seats):
            pools[seat & self.own_sets] &= ~self.core.hands[seat]
        for yard in range(2):
            if self.hidden.in_yard[yard]:
                self.fill_yard(yard, pools[yard], rng)
        self.hands_changed()

    # Results

    cdef void final_value(self, Value* value) noexcept nogil:
        cdef int seat, winners = self.winners()
        for seat in range(self.seats):
            value.share[seat] = <float>(winners >> seat & 1) / count(winners)
            value.tie[seat] = 0 < value.share[seat] < 1
            value.score[seat] = self.final_score(seat)

    cdef int final_margin(self, int seat) noexcept nogil:
        """A seat's final score less the best other. Without points: 1 for a win, 0 a tie, -1 a loss."""
        cdef int other, winners, best = -(1 << 30)
        if not self.has_points:
            winners = self.winners()
            return winners == 1 << seat if winners >> seat & 1 else -1
        for other in range(self.seats):
            if other != seat:
                best = max(best, self.final_score(other))
        return self.final_score(seat) - best


cdef inline void copy_rim(Rim* target, const Rim* source) noexcept nogil:
    memcpy(target, source, <const char*>&source.cells[source.size] - <const char*>source)


cdef void deal_uniformly(Game game, uint64_t* rng) noexcept nogil:
    cdef uint64_t[2] pools = [game.hidden.unseen[0], game.hidden.unseen[1]]
    cdef int seat
    for seat in range(game.seats):  # first the seats that are out, which hold nothing that fits
        if game.hidden.counts[seat] and game.core.out >> seat & 1:
            game.core.hands[seat] = pick(pools[0] & ~game.placeable(pools[0]), game.hidden.counts[seat], rng)
            pools[0] &= ~game.core.hands[seat]
    for seat in range(game.seats):
        if game.hidden.counts[seat] and not game.core.out >> seat & 1:
            game.core.hands[seat] = pick(pools[seat & game.own_sets], game.hidden.counts[seat], rng)
            pools[seat & game.own_sets] &= ~game.core.hands[seat]


cdef uint64_t pick(uint64_t tiles, int wanted, uint64_t* rng) noexcept nogil:
    """A uniformly random subset."""
    cdef uint8_t members[64]
    cdef uint64_t picked = 0
    cdef int place, size = 0
    while tiles:
        members[size] = lowest(tiles)
        tiles &= tiles - 1
        size += 1
    for _ in range(min(wanted, size)):
        place = random_below(rng, size)
        picked |= bit(members[place])
        size -= 1
        members[place] = members[size]
    return picked
