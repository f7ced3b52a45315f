"""The compact encoding: observations with a row for each tile, and action numbers. See docs/models.md."""

cimport cython
from libc.string cimport memcpy, memset

from hexcore.native.bits cimport count
from hexcore.native.game cimport NO_MOVE, PLACE, STEP, SWAP, TAKE, Hidden, LaidTile, face_of, kind_of

from collections import Counter
from itertools import zip_longest

from hexcore.model import DIRECTIONS, KINDS, mask_of, neighbours
from hexcore.native import game_at
from hexcore.native.bridge import text_of

cdef enum:
    MOST_CONSTANTS = 6 * MAX_SEATS + 2 + 8  # of the seats, of the boneyards, and the position's marks
    REACH = 3  # the furthest that a placement's cell lies from its anchor's first

cdef int[6] STEPS_Q = [step[0] for step in DIRECTIONS]
cdef int[6] STEPS_R = [step[1] for step in DIRECTIONS]
cdef int[9] DIRECTION_OF = [dict(zip(DIRECTIONS, range(6))).get((i // 3 - 1, i % 3 - 1), 0) for i in range(9)]
cdef uint8_t SITE_AT[6][2 * REACH + 1][2 * REACH + 1][6]  # twice the site, and 1 more if reversed
cdef int[6] SHARED_CORNERS = [1, 0, 0, 2, 2, 1]  # of a one-cell tile, with the neighbour in each direction


def columns_for(rules):
    """In the order in which `write` fills them."""
    def each_seat(*names):
        return [f"{name}_{seat}" for name in names for seat in range(rules.seats)]

    own = rules.own_columns
    columns = [*each_seat("held"), "unseen", "height"]
    columns += [f"value_{i}" for i in range(len(rules.tiles[0]))]
    columns += [f"{axis}_{i}" for i in range(rules.cells_a_tile) for axis in "qr"]
    columns += each_seat(*own.of_tile, "is_seat", "to_move", "score", "count", *own.of_seat)
    return (*columns, *[f"boneyard_{i}" for i in range(rules.set_count)], *own.of_position)


@cython.final
cdef class Encoder:
    """It has scratch space, so a thread that lets go of the GIL needs one of its own."""

    def __cinit__(self, rules):
        self.numbering, self.columns = Numbering(rules), columns_for(rules)
        self.seats, self.set_count, self.tile_count = rules.seats, rules.set_count, len(rules.tiles)
        self.value_count, self.cell_count = len(rules.tiles[0]), rules.cells_a_tile
        self.tile_marks, self.seat_marks, self.marks = map(len, rules.own_columns)
        if self.tile_marks > 2 or self.seat_marks > 2 or self.marks > 8:
            raise OverflowError("an Inventory has no room for so many columns; enlarge it")
        self.shape = self.tile_count * self.set_count, len(self.columns)
        for tile, values in enumerate(rules.tiles):
            self.values[tile] = (*values, 0)[:3]

    def observe(self, position, int seat, float[:, ::1] observation):
        """Fills an array of our `shape` with what the seat sees."""
        cdef Inventory laid
        cdef Sight sight
        cdef int i
        self.take_stock(&laid, position)
        if position.rules.fills_own_columns(position.layout):  # loading a game is not free
            (<Game>game_at(position)).annotate(&laid)
        layout, holdings = position.layout, position.seen_by(seat).holdings
        sight.mover = layout.to_move
        for i in range(self.seats):
            sight.hands[i], sight.counts[i] = holdings.hands[i] or 0, holdings.counts[i]
            sight.scores[i] = layout.scores[i]
        for i in range(self.set_count):
            sight.unseen[i] = holdings.unseen[i] | mask_of(holdings.yards[i] or ())
            sight.yard_sizes[i] = holdings.yard_sizes[i]
        self.write(&laid, &sight, seat, &observation[0, 0])

    def codes_by_action(self, position):
        """The legal moves, as `game_at` numbers them."""
        cdef Inventory laid
        cdef Game game = game_at(position)
        self.take_stock(&laid, position)
        cdef int found = self.list_actions(&laid, game)
        numbers = (<char*>self.numbers)[:found * sizeof(int)]  # at once, before another thread can run
        return dict(zip(memoryview(numbers).cast("i"), [game.scratch[i] for i in range(found)]))

    def move_of(self, position, int action):
        """The legal move with that number, as text, or None."""
        cdef Inventory laid
        cdef Game game = game_at(position)
        self.take_stock(&laid, position)
        cdef Move move = self.find(&laid, game, action)
        return None if move == NO_MOVE else text_of(game, move)

    cdef int take_stock(self, Inventory* laid, object position) except -1:
        """The tiles alone. A game adds its own marks."""
        rules, layout = position[:2]
        cdef Spelling spelling
        cdef int i
        memset(laid, 0, sizeof(Inventory))
        spelling.value_count, spelling.cell_count = self.value_count, self.cell_count
        tile_number = rules.tile_number
        for tile, owner in zip_longest(layout.board, layout.owners, fillvalue=0):
            values, cells = tile.values, tile.cells
            for i in range(self.value_count):
                spelling.values[i] = values[i]
            for i in range(self.cell_count):
                spelling.cells[i][0], spelling.cells[i][1] = cells[i]
            self.lay(laid, <int>owner * self.tile_count + <int>tile_number(values), &spelling)
        return 0

    cdef void note(self, Inventory* laid, Game game, Move move, int seat) noexcept nogil:
        """Adds the tile, if any, that a seat's legal move lays."""
        cdef Spelling spelling
        cdef int first_row = (seat & game.own_sets) * self.tile_count
        if kind_of(move) == PLACE:
            spell(game, move, &spelling)
            self.lay(laid, first_row + game.tile_of_face[face_of(move)], &spelling)

    cdef void lay(self, Inventory* laid, int number, const Spelling* spelling) noexcept nogil:
        cdef const int* cell = spelling.cells[0]
        cdef LaidTile* row
        cdef int i, half, below = 0
        for i in range(self.set_count * self.tile_count):
            row = &laid.rows[i]
            for half in range(2):
                if (row.cells[half][0] == cell[0]) & (row.cells[half][1] == cell[1]) & (row.height > below):
                    below = row.height
        row = &laid.rows[number]
        row.height = below + 1
        for i in range(spelling.value_count):
            row.values[i] = spelling.values[i]
        for i in range(2):  # a tile with one cell has it twice
            memcpy(row.cells[i], spelling.cells[i % spelling.cell_count], sizeof(row.cells[i]))

    cdef void write(self, const Inventory* laid, const Sight* sight, int seat, float* at) noexcept nogil:
        """Seats and sets are counted on from the observer's."""
        cdef float constants[MOST_CONSTANTS]
        cdef int seats[MAX_SEATS]
        cdef const LaidTile* row
        cdef int i, half, mark, tile, yard, number, size = (4 + self.seat_marks) * self.seats
        for i in range(self.seats):
            seats[i] = (seat + i) % self.seats
            constants[i], constants[self.seats + i] = i == seat, seats[i] == sight.mover
            constants[2 * self.seats + i] = sight.scores[seats[i]]
            constants[3 * self.seats + i] = sight.counts[seats[i]]
            for mark in range(self.seat_marks):
                constants[(4 + mark) * self.seats + i] = laid.seat_marks[mark] >> seats[i] & 1
        for i in range(self.set_count):
            constants[size + i] = sight.yard_sizes[(seat + i) % self.set_count]
        size += self.set_count
        for mark in range(self.marks):
            constants[size + mark] = laid.marks >> mark & 1
        size += self.marks
        for number in range(self.set_count):
            yard = (seat + number) % self.set_count
            for tile in range(self.tile_count):
                row = &laid.rows[yard * self.tile_count + tile]
                for i in range(self.seats):
                    at[i] = <int>(sight.hands[seats[i]] >> tile) & (seats[i] & self.set_count - 1 == yard)
                at += self.seats
                at[0], at[1] = <int>(sight.unseen[yard] >> tile) & 1, row.height
                at += 2
                for i in range(self.value_count):
                    at[i] = row.values[i] if row.height else self.values[tile][i]
                at += self.value_count
                for half in range(self.cell_count):
                    at[0], at[1] = row.cells[half][0], row.cells[half][1]
                    at += 2
                for mark in range(self.tile_marks):
                    for i in range(self.seats):
                        at[i] = row.marks[mark] >> seats[i] & 1
                    at += self.seats
                memcpy(at, constants, size * sizeof(float))
                at += size

    cdef int list_actions(self, Inventory* laid, Game game) noexcept nogil:
        """Lists the legal moves in the game's scratch, and their actions in `numbers`."""
        cdef int found = game.list_moves(game.scratch)
        self.numbering.number(laid, game, found, self.numbers, -1)
        return found

    cdef Move find(self, Inventory* laid, Game game, long action) noexcept nogil:
        """The legal move with that number, or NO_MOVE. It numbers no move that is listed later."""
        cdef int size = game.list_moves(game.scratch)
        cdef int place = self.numbering.number(laid, game, size, self.numbers, action)
        return game.scratch[place] if place >= 0 else <Move>NO_MOVE

    cdef int describe(self, Inventory* laid, Game game, float* observation, uint8_t* mask) noexcept nogil:
        """Also writes what the mover sees, and sets a mask that is clear; unless the game is over."""
        cdef Sight sight
        game.annotate(laid)
        cdef int i, found = self.list_actions(laid, game)
        if found:
            look(game, &sight)
            self.write(laid, &sight, sight.mover, observation)
        for i in range(found):
            mask[self.numbers[i]] = 1
        return found


cdef void look(Game game, Sight* sight) noexcept nogil:
    cdef Hidden view = game.view_as(game.core.mover)
    cdef int seat, yard
    sight.mover = game.core.mover
    for yard in range(game.own_sets + 1):
        sight.unseen[yard], sight.yard_sizes[yard] = view.unseen[yard], game.core.yard_sizes[yard]
    for seat in range(game.seats):
        sight.hands[seat] = 0 if view.counts[seat] else game.core.hands[seat]
        sight.counts[seat], sight.scores[seat] = count(game.core.hands[seat]), game.core.scores[seat]


cdef inline void spell(Game game, Move move, Spelling* spelling) noexcept nogil:
    spelling.kind, spelling.value_count, spelling.cell_count = kind_of(move), 0, 0
    game.spell(move, spelling)


def sites(size=2):
    """Where a tile of one cell or two can touch another, which lies on 0,0 and then 1,0."""
    own = {(q, 0) for q in range(size)}
    ring = {near for cell in own for near in neighbours(cell)} - own
    pairs = [(cell, near) for cell in ring for near in set(neighbours(cell)) - own]
    return sorted({tuple(sorted(pair[:size])) for pair in pairs})


@cython.final
cdef class Numbering:
    """The table has no edge, but every placement touches a tile. So it is numbered by its *anchor*, the first
    row of those that it touches, and by its *site*: where it lies, as seen from that tile.
    """

    def __cinit__(self, rules):
        listed = rules.listed_placements()
        self.row_count, self.are_listed = len(rules.tiles) * rules.set_count, listed is not None
        self.cell_count, self.site_count = rules.cells_a_tile, len(sites(rules.cells_a_tile))
        self.lowest_value, self.value_count = rules.values[0], len(rules.values)
        if self.are_listed:
            for first, second in listed:
                self.pairs[wrapped(first[0], first[1])][first[0] == second[0]] = self.count
                self.count += 1
        else:  # a tile with a second cell may also lie on a laid half, in any direction
            self.stacks_start = self.row_count * self.site_count * self.value_count * self.value_count
            self.count = self.stacks_start + (self.cell_count - 1) * 12 * self.row_count
        blocked = Counter([move.kind for move in rules.blocked_moves()])
        for kind, size in (rules.own_action_counts() | blocked).items():
            self.starts[KINDS.index(kind)] = self.count
            self.count += size

    cdef int number(self, const Inventory* laid, Game game, int size, int* found, long wanted) noexcept nogil:
        """For the legal moves in the scratch of a game, which is in that layout.

        It stops at a move whose number is `wanted`, and returns its place, or else -1.
        """
        cdef Spelling move
        cdef int i, detail, place = -1, first_row = (game.core.mover & game.own_sets) * game.tile_count
        self.mark(laid, first_row, False)
        for i in range(size):
            spell(game, game.scratch[i], &move)
            detail = 0
            if move.kind == PLACE:
                detail = self.placement(laid, first_row, &move)
            elif move.kind == SWAP:
                detail = game.tile_of_face[face_of(game.scratch[i])]
            elif move.cell_count:
                detail = self.tops[place_of(move.cells[0])] - 1
            if move.kind == STEP:
                detail = 2 * self.row_count * detail + self.tops[place_of(move.cells[1])] - 1
            found[i] = self.starts[move.kind] + (detail >> (move.kind == TAKE))
            if found[i] == wanted:
                place = i
                break
        self.mark(laid, first_row, True)
        return place

    cdef void mark(self, const Inventory* laid, int first_row, bint clearing) noexcept nogil:
        """Notes each cell's top half, and the first row beside it. Rows are counted on from `first_row`."""
        cdef const LaidTile* row
        cdef int number, half, i, place, top
        for number in reversed(range(0 if self.are_listed else self.row_count)):
            row = row_at(self, laid, first_row + number)
            for half in range(self.cell_count if row.height else 0):
                place = place_of(row.cells[half])
                top = self.tops[place]
                if clearing or not top or row.height > row_at(self, laid, first_row + (top - 1) // 2).height:
                    self.tops[place] = 0 if clearing else 2 * number + half + 1
                for i in range(6):
                    place = wrapped(row.cells[half][0] + STEPS_Q[i], row.cells[half][1] + STEPS_R[i])
                    self.anchors[place] = 0 if clearing else number + 1

    cdef int placement(self, const Inventory* laid, int first_row, const Spelling* move) noexcept nogil:
        cdef const int* cell = move.cells[0]
        cdef const int* other = move.cells[move.cell_count - 1]
        if self.are_listed:
            return self.pairs[min(place_of(cell), place_of(other))][cell[0] == other[0]]
        if self.tops[place_of(cell)]:  # the cells below say which tile it is
            return self.stacks_start + 6 * (self.tops[place_of(cell)] - 1) + direction(cell, other)
        cdef uint8_t anchor = self.anchors[place_of(cell)] - 1  # 255 if it touches none
        anchor = min(anchor, <uint8_t>(self.anchors[place_of(other)] - 1))
        cdef const LaidTile* row = row_at(self, laid, first_row + anchor)
        cdef int site, turn, first, second, q = cell[0] - row.cells[0][0], r = cell[1] - row.cells[0][1]
        if move.cell_count == 2:
            turn = direction(row.cells[0], row.cells[1])
            site = SITE_AT[turn][q + REACH][r + REACH][direction(cell, other)]
            site, first, second = self.site_count * anchor + site // 2, site & 1, ~site & 1
        else:  # the anchor says what is at the corner that they share
            turn = direction(cell, row.cells[0])
            first, second = (SHARED_CORNERS[turn] + 1) % 3, (SHARED_CORNERS[turn] + 2) % 3
            site = self.site_count * anchor + turn
        site = site * self.value_count + move.values[first] - self.lowest_value
        return site * self.value_count + move.values[second] - self.lowest_value


cdef inline const LaidTile* row_at(Numbering numbering, const Inventory* laid, int number) noexcept nogil:
    return &laid.rows[number - numbering.row_count if number >= numbering.row_count else number]


cdef inline int wrapped(int q, int r) noexcept nogil:
    return (r & SIDE - 1) * SIDE + (q & SIDE - 1)


cdef inline int place_of(const int* cell) noexcept nogil:
    return wrapped(cell[0], cell[1])


cdef inline int direction(const int* cell, const int* neighbour) noexcept nogil:
    return DIRECTION_OF[3 * (neighbour[0] - cell[0]) + neighbour[1] - cell[1] + 4]


cdef int prepare_sites() except -1:
    """The sites turn with the anchor, so that a number means the same however that lies."""
    for site, cells in enumerate(sites()):
        for turn in range(6):
            for way, ((q, r), (other_q, other_r)) in enumerate([cells, cells[::-1]]):
                towards = DIRECTIONS.index((other_q - q, other_r - r))
                SITE_AT[turn][q + REACH][r + REACH][towards] = 2 * site + way
            cells = [(q + r, -q) for q, r in cells]
    return 0


prepare_sites()
