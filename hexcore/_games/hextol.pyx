"""Hextol: touching hexagons are equal, and closing an area scores the pips round it."""

from libc.stdint cimport int16_t, uint64_t

from hexcore._games.hextiles cimport FaceWord, Hextiles
from hexcore._native.bits cimport Wide, count, lowest, nth, random_word, take_below, wide_bit, wide_lowest
from hexcore._native.game cimport (
    FEATURES, PLACE, Game, Move, cell_key, cell_of, direction_of, face_of, kind_of, make_move
)
from hexcore._native.table cimport ALL_PIPS, CELLS, MAX_RIM, TOUCHED, Cell, Table, cover_pair, edit, laid_ring

from hexcore._errors import PositionError
from hexcore._geometry import neighbours, top_view
from hexcore._notation import cell_text

cdef enum:
    ENCLOSED = 1        # the note of a rim cell inside an area
    FIRST_SPOT = 126    # stand-in numbers for the halves of a tile that is only being tried
    SECOND_SPOT = 127
    BETWEEN_HALVES = 1 | 1 << 4  # cells of a ring

cdef enum Walk:
    UNFINISHED, AREA, OUTSIDE


cdef struct Closure:    # what a tile would score on two cells
    int pips            # of the hexagons already laid
    int firsts          # the areas that its first half borders
    int seconds


cdef class Hextol(Hextiles):
    title = "Hextol"

    cdef int held[2 * TOUCHED]  # by what a rim cell refuses: the mover's tiles that have its value

    def __cinit__(self, rules):
        self.trials = 48

    def audit(self, layout, holdings):
        shown = top_view(layout.board)
        for cell, top in shown.items():
            for other in neighbours(cell):
                if other in shown and shown[other].tile != top.tile and shown[other].value != top.value:
                    raise PositionError(
                        f"board: the {top.value} on {cell_text(cell)} touches the {shown[other].value} on "
                        f"{cell_text(other)}, but touching hexagons are equal in Hextol; check those tiles"
                    )

    def load(self, layout):
        cdef int i, top = CELLS
        Game.load(self, layout)
        for placement in layout.board:  # listed in any order, so areas are found afterwards
            place(self, self.move_for(placement), False)
            self.core.laid += 1
        for i in range(self.table.rim.size):
            self.table.cells[self.table.rim.cells[i]].note = ENCLOSED
            top = min(top, self.table.rim.cells[i])
        mark(self.table, top, lowest(self.table.cells[top].around), 0)

    def explain_pips(self, action, touching):
        for value, cell, near in zip(action.values, action.cells, touching):
            for other, pips in near.items():
                if pips != value:
                    return (
                        f"each new hexagon must equal all its neighbours, but the {value} on "
                        f"{cell_text(cell)} touches the {pips} on {cell_text(other)}"
                    )

    cdef int lay(self, Move move) noexcept nogil:
        cdef int points = score(self, move, True)
        place(self, move, True)
        return points

    cdef Move random_move(self, uint64_t* rng) noexcept nogil:
        """A rim cell takes one value at most. Tries a cell with a tile that has it, in any direction."""
        cdef int16_t before[MAX_RIM + 16]  # how many such pairs the earlier cells have
        cdef uint64_t word, state = rng[0], tiles, hand = self.core.hands[self.core.mover]
        cdef Table* table = self.table
        cdef Cell* other
        cdef Py_ssize_t i, block, cell, direction, pips, second, size = table.rim.size
        cdef int faults, total = 0
        cdef int16_t rank, place
        for pips in range(10):
            self.held[TOUCHED | ALL_PIPS ^ 1 << pips] = count(hand & self.with_pips[pips])
        for block in range(0, size + 1, 8):  # in whole blocks; what lies past the rim is overwritten
            for i in range(8):
                before[block + i] = total
                total += self.held[table.cells[table.rim.cells[block + i]].refused]
        total = before[size]
        for i in range(16):
            before[size + i] = total
        for _ in range(self.trials if total else 0):
            word = random_word(&state)
            rank, direction, place = take_below(&word, total), take_below(&word, 5), -1
            for i in range(size + 15 & ~15):  # in whole vectors
                place += before[i] <= rank
            cell = table.rim.cells[place]
            direction += direction >= lowest(table.cells[cell].around)  # one of the six is sure to be laid
            other = &table.cells[cell + table.steps[direction]]
            pips = value_taken(&table.cells[cell])
            tiles = hand & self.with_pips[pips]
            second = self.tile_sums[nth(tiles, rank - before[place])] - pips
            faults = other.refused >> second | (other.around != 0) & (direction >= 3)
            if not faults & 1:
                rng[0] = state
                return make_move(PLACE, self.faces.showing[pips + 1][second + 1], direction, cell)
        rng[0] = state
        return self.random_of_all(rng)

    cdef int points(self, Move move) noexcept nogil:
        return score(self, move, False) if kind_of(move) == PLACE else 0

    cdef void move_features(self, Move move, float* features) noexcept nogil:
        if kind_of(move) != PLACE:
            return
        cdef int cell = cell_of(move), direction = direction_of(move), face = face_of(move), i, pips, around
        cdef int first = self.faces.first[face], second = self.faces.second[face]
        cdef int spoiled = 0, touched = 0, bridges = 0
        cdef Cell* near
        for i in range(8):
            near = &self.table.cells[cell + self.table.rings[direction].offsets[i]]
            pips = first if i < 4 else second
            around = near.around | self.table.rings[direction].around[i]
            touched += (near.shown == 0) & (near.around != 0)
            spoiled += (near.shown == 0) & near.refused >> pips & (near.refused != TOUCHED | ALL_PIPS)
            bridges += (near.shown == 0) & (count(around & ~(around << 1 | around >> 5)) > 1)
        features[0] = score(self, move, False) * 0.1
        features[1] = features[0] > 0
        features[2] = self.table.cells[cell].note
        features[3] = first == second
        features[4] = (first + second) * 0.1
        features[5] = count(laid_ring(self.table, cell, direction))
        features[6], features[7], features[8] = touched, spoiled, bridges
        features[9] = second * 0.1

    cdef void seat_features(self, float* features) noexcept nogil:
        cdef int best[2][2]
        cdef int seat, mover = self.core.mover
        cdef float* own
        self.hand_features(features)
        best_closures(self, best)
        for seat in range(2):
            own = &features[seat * FEATURES]
            own[4 + (seat != mover)] = best[seat][0]
            own[6 + (seat != mover)] = best[seat][1]
        features[mover * FEATURES + 8] = min(best[0][0], best[1][0])


cdef inline unsigned int value_taken(const Cell* cell) noexcept nogil:
    """The one value that a rim cell does not refuse, given that it has one."""
    return lowest(<uint64_t>cell.refused + 1)


cdef inline void place(Hextol game, Move move, bint legal) noexcept nogil:
    """In legal play nothing can touch two values, so the rim is spared the cells between unequal halves."""
    cdef Table* table = game.table
    cdef int cell = cell_of(move), direction = direction_of(move), i
    cdef int first = game.faces.first[face_of(move)], second = game.faces.second[face_of(move)]
    cdef int refused[8]
    for i in range(8):
        refused[i] = ALL_PIPS ^ 1 << first if i <= 4 else 0
        refused[i] |= ALL_PIPS ^ 1 << second if i >= 4 or i == 0 else 0
    cover_pair(table, cell, direction, first, second, refused, BETWEEN_HALVES * (legal & (first != second)))
    game.core.layout_key ^= cell_key(game, cell, first)
    game.core.layout_key ^= cell_key(game, cell + table.steps[direction], second)


cdef inline int score(Hextol game, Move move, bint marking) noexcept nogil:
    cdef int gaps = scoring_gaps(game.table, cell_of(move), direction_of(move))
    if not gaps:
        return 0
    cdef Closure closure = close(game.table, cell_of(move), direction_of(move), gaps, marking)
    return points_for(game, &closure, face_of(move))


cdef inline int points_for(Hextol game, Closure* closure, int face) noexcept nogil:
    return closure.pips + closure.firsts * game.faces.first[face] + closure.seconds * game.faces.second[face]


cdef inline int scoring_gaps(Table* table, int cell, int direction) noexcept nogil:
    """Where each run of empty cells round a tile starts, or 0 if the tile would border no area.

    The layout is connected, so each run lies in a separate region, of which at most one is the open table.
    """
    cdef int laid = laid_ring(table, cell, direction)
    cdef int gaps = ~laid & (laid << 1 | laid >> 7) & 255
    return gaps if gaps & (gaps - 1) | table.cells[cell].note else 0


cdef Closure close(Table* table, int cell, int direction, int gaps, bint marking) noexcept nogil:
    """Tries a blank tile on two cells, and walks round each area that it borders."""
    cdef int other = cell + table.steps[direction]
    cdef Cell first = table.cells[cell], second = table.cells[other]
    cdef Closure closure = Closure(0, 0, 0)
    cdef int areas = count(gaps) - 1 + first.note, limit = 16, rest, gap, start, facing
    cdef Walk walked
    table.cells[cell].shown = table.cells[other].shown = 1
    table.cells[cell].index, table.cells[other].index = FIRST_SPOT, SECOND_SPOT
    while areas and gaps:  # short walks first, which mostly spares the long one round the outside
        rest = gaps
        while rest and areas:
            gap = lowest(rest)
            rest &= rest - 1
            start = cell + table.rings[direction].offsets[gap]
            facing = (direction + gap + (4 if gap < 4 else 3)) % 6
            walked = walk(table, start, facing, limit, &closure)
            if walked != UNFINISHED:
                gaps ^= 1 << gap
            if walked == AREA:
                areas -= 1
                if marking:
                    mark(table, start, facing, ENCLOSED)
        limit *= 4
    table.cells[cell], table.cells[other] = first, second
    return closure


cdef inline int follow_wall(Table* table, int* cell, int* facing) noexcept nogil:
    """Moves on by one edge along the wall that an empty cell faces, and returns the turn made."""
    cdef int ahead = cell[0] + table.steps[facing[0] + 1]
    if table.cells[ahead].shown:
        facing[0] = facing[0] + 1 if facing[0] < 5 else 0
        return 1
    cell[0] = ahead
    facing[0] = facing[0] - 1 if facing[0] else 5
    return -1


cdef Walk walk(Table* table, int start, int start_facing, int limit, Closure* closure) noexcept nogil:
    """Follows a wall right round. It turns one way round an area, and the other round the whole layout."""
    cdef int cell = start, facing = start_facing, turns = 0, pips = 0
    cdef Wide seen = 0
    cdef Cell* wall
    for _ in range(limit):
        wall = &table.cells[cell + table.steps[facing]]
        pips += 0 if seen >> wall.index & 1 else wall.shown - 1
        seen |= wide_bit(wall.index)
        turns += follow_wall(table, &cell, &facing)
        if cell == start and facing == start_facing:
            if turns < 0:
                return OUTSIDE
            closure.pips += pips
            closure.firsts += <int>(seen >> FIRST_SPOT) & 1
            closure.seconds += <int>(seen >> SECOND_SPOT)
            return AREA
    return UNFINISHED


cdef void mark(Table* table, int start, int start_facing, int note) noexcept nogil:
    """Sets the note of every empty cell along a wall."""
    cdef int cell = start, facing = start_facing
    while True:
        if table.cells[cell].note != note:
            edit(table, cell).note = note
        follow_wall(table, &cell, &facing)
        if cell == start and facing == start_facing:
            return


cdef void best_closures(Hextol game, int best[2][2]) noexcept nogil:
    """For each seat, the most that its hand could score now, and the most with another tile."""
    cdef Table* table = game.table
    cdef Wide[2] hands = [game.faces_of(game.core.hands[0]), game.faces_of(game.core.hands[1])]
    cdef const FaceWord* words = game.faces.words
    cdef Wide starts, fits
    cdef Cell* other
    cdef Closure closure
    cdef int[2] best_tile = [-1, -1]
    cdef int i, cell, direction, gaps, face, seat, points, tile, refused
    cdef uint64_t open_sides
    best[0][0] = best[0][1] = best[1][0] = best[1][1] = 0
    for i in range(table.rim.size):
        cell = table.rim.cells[i]
        refused = table.cells[cell].refused
        starts = (hands[0] | hands[1]) & (<Wide>words[1].firsts[refused] << 64 | words[0].firsts[refused])
        open_sides = 63 ^ table.cells[cell].around if starts else 0
        while open_sides:
            direction = lowest(open_sides)
            open_sides &= open_sides - 1
            gaps = scoring_gaps(table, cell, direction)
            if not gaps:
                continue
            other = &table.cells[cell + table.steps[direction]]
            refused = TOUCHED | other.refused
            fits = starts & (<Wide>words[1].seconds[refused] << 64 | words[0].seconds[refused])
            if not fits or other.around and direction >= 3:
                continue
            closure = close(table, cell, direction, gaps, False)
            while fits:
                face = wide_lowest(fits)
                fits &= fits - 1
                seat, tile = <int>(hands[1] >> face) & 1, game.tile_of_face[face]
                points = points_for(game, &closure, face)
                if tile != best_tile[seat]:
                    best[seat][1] = max(best[seat][1], min(best[seat][0], points))
                if points > best[seat][0]:
                    best[seat][0], best_tile[seat] = points, tile
