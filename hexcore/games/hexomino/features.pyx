"""What a network is told of Hexomino: which tiles fit where, and how many of the bag's do."""

from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memset

from hexcore.games.hexomino.rules cimport Hexomino, fitting_at
from hexcore.native.bits cimport bit, count, lowest
from hexcore.native.features cimport (
    Active, Features, Group, Holders, hands_hidden, holders_as_dealt, holders_as_seen, note, turns_until
)
from hexcore.native.game cimport MAX_TILES, PLACE, SWAP, Move, cell_of, face_of, kind_of
from hexcore.native.measures cimport Chances, chances_of
from hexcore.native.patterns cimport PATTERNS, Patterns, fold_patterns
from hexcore.native.table cimport Cell, Table, step

cdef enum:
    PHASES = 4


cdef struct Places:
    uint8_t points[MAX_TILES]   # the most that each tile could score
    uint64_t once, twice, thrice    # the tiles with at least so many places


cdef class HexominoFeatures(Features):
    cdef Hexomino game
    cdef Group stage, tile, kind, hand, best, place, bag, pattern
    cdef Group laid, scored, opened, taken, left, swapped
    cdef Holders holders    # as surveyed
    cdef Places places
    cdef Patterns patterns

    def __cinit__(self, Hexomino game):
        self.game = game
        seats = game.seats
        add = self.of_positions.add
        self.stage = add("stage", bag=48, hidden=2)
        self.tile = add("tile", waits=seats, points=28, places=4, phase=PHASES)
        self.kind = add("kind", waits=seats, tile=game.tile_count, fits=2)
        self.hand = add("hand", waits=seats, held=6, fitting=6, phase=PHASES)
        self.best = add("best", waits=seats, rank=2, points=56)
        self.place = add("place", sides=5, mine=3, theirs=3, bag=8)
        self.bag = add("bag", fitting=16, phase=PHASES)
        self.pattern = add("pattern", ring=PATTERNS, takers=3)
        fold_patterns(&self.patterns)
        add = self.of_moves.add
        self.laid = add("laid", tile=game.tile_count, places=3, phase=PHASES)
        self.scored = add("scored", points=56)
        self.opened = add("opened", sides=5, mine=3, theirs=3, unknown=10)
        self.taken = add("taken", sides=5, mine=3, theirs=3, unknown=10)
        self.left = add("left", holder=3, fitting=16, phase=PHASES)
        self.swapped = add("swapped", tile=game.tile_count + 1)

    cdef void describe_position(self, Active* active) noexcept nogil:
        cdef Table* table = self.game.table
        cdef Holders holders = holders_as_dealt(self.game)
        cdef uint64_t fitting
        cdef int i, seat, takers
        find_places(self.game, holders.mine | holders.theirs, &self.places)
        note(active, &self.stage, count(holders.yard), hands_hidden(self.game))
        note(active, &self.bag, count(holders.yard & self.places.once), phase_of(self.game))
        for i in range(table.rim.size):
            fitting = fitting_at(self.game, table.rim.cells[i])
            if fitting & (holders.mine | holders.theirs | holders.yard):
                note_cell(
                    active, &self.place, count(table.cells[table.rim.cells[i]].around), fitting, &holders
                )
            if fitting & (holders.mine | holders.theirs):
                takers = (fitting & holders.mine != 0) + 2 * (fitting & holders.theirs != 0)
                note(active, &self.pattern, self.pattern_at(table.rim.cells[i], &holders), takers - 1)
        for seat in range(self.game.seats):
            self.describe_hand(self.game.core.hands[seat], turns_until(self.game, seat), active)

    cdef inline int pattern_at(self, int cell, const Holders* holders) noexcept nogil:
        """A neighbour is laid, or a place for the mover, or for another seat alone, or none of those."""
        cdef uint64_t fitting
        cdef int direction, kind, ring = 0
        for direction in range(6):
            fitting = fitting_at(self.game, cell + step(direction))
            kind = 1 if fitting & holders.mine else 2 * (fitting & holders.theirs != 0)
            ring |= (kind | 3 * (self.game.table.cells[cell + step(direction)].shown != 0)) << 2 * direction
        return self.patterns.of_ring[ring]

    cdef void describe_hand(self, uint64_t tiles, int waits, Active* active) noexcept nogil:
        cdef Chances chances = chances_of(tiles, self.places.points)
        cdef int tile, places, phase = phase_of(self.game)
        note(active, &self.hand, waits, count(tiles), count(tiles & self.places.once), phase)
        note(active, &self.best, waits, 0, chances.top)
        note(active, &self.best, waits, 1, chances.runner_up)
        while tiles:
            tile = lowest(tiles)
            tiles &= tiles - 1
            places = places_of(&self.places, tile)
            note(active, &self.tile, waits, self.places.points[tile] // 2, places, phase)
            note(active, &self.kind, waits, tile, places > 0)

    cdef void survey(self) noexcept nogil:
        self.holders = holders_as_seen(self.game)
        find_places(self.game, 0, &self.places)

    cdef void describe_move(self, Move move, Active* active) noexcept nogil:
        cdef int tile = face_of(move) // 3
        if kind_of(move) != PLACE:
            note(active, &self.swapped, tile if kind_of(move) == SWAP else self.game.tile_count)
            return
        cdef Table* table = self.game.table
        cdef int direction, cell = cell_of(move), phase = phase_of(self.game)
        cdef Holders rest = Holders(
            self.holders.mine & ~bit(tile), self.holders.theirs & ~bit(tile), self.holders.yard & ~bit(tile)
        )
        cdef uint64_t fitting, lost = fitting_at(self.game, cell), lost_twice = 0, gained = 0
        cdef Cell* near
        note(active, &self.laid, tile, places_of(&self.places, tile) - 1, phase)
        note(active, &self.scored, self.game.points(move))
        note_cell(active, &self.taken, count(table.cells[cell].around), lost, &rest)
        for direction in range(6):
            near = &table.cells[cell + table.steps[direction]]
            if near.shown or not near.around and self.game.numbers:
                continue
            fitting = fitting_at(self.game, cell + table.steps[direction]) if near.around else 0
            lost_twice |= lost & fitting
            lost |= fitting
            fitting = self.game.fits[near.refused | self.game.demands[face_of(move)][direction]][3]
            gained |= fitting
            note_cell(active, &self.opened, count(near.around) + 1, fitting, &rest)
        fitting = gained | self.places.once & ~lost | self.places.twice & ~lost_twice | self.places.thrice
        note(active, &self.left, 0, count(fitting & rest.mine), phase)
        note(active, &self.left, 1, count(fitting & rest.theirs), phase)
        note(active, &self.left, 2, 15 * count(fitting & rest.yard) // max(1, count(rest.yard)), phase)


cdef inline void note_cell(
    Active* active, const Group* group, int sides, uint64_t fitting, const Holders* holders
) noexcept nogil:
    cdef int mine = count(fitting & holders.mine), theirs = count(fitting & holders.theirs)
    note(active, group, sides - 1, mine, theirs, count(fitting & holders.yard))


cdef inline int phase_of(Hexomino game) noexcept nogil:
    cdef int bag = game.core.yard_sizes[0]
    return (bag <= 28) + (bag <= 10) + (bag == 0)


cdef inline int places_of(const Places* places, int tile) noexcept nogil:
    return (places.once >> tile & 1) + (places.twice >> tile & 1) + (places.thrice >> tile & 1)


cdef void find_places(Hexomino game, uint64_t scored, Places* places) noexcept nogil:
    """Counts the places of all tiles, and finds the points of those in `scored`."""
    cdef uint64_t fitting
    cdef int i, tile, cell
    memset(places, 0, sizeof(Places))
    for i in range(game.table.rim.size):
        cell = game.table.rim.cells[i]
        fitting = fitting_at(game, cell)
        places.thrice |= places.twice & fitting
        places.twice |= places.once & fitting
        places.once |= fitting
        fitting &= scored
        while fitting:
            tile = lowest(fitting)
            fitting &= fitting - 1
            places.points[tile] = max(
                places.points[tile], game.scores[tile][count(game.table.cells[cell].around)]
            )
