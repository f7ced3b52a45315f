"""What a network is told of Hextend and HextVI: which tiles are stuck, and how near the layout is to them."""

from libc.stdint cimport uint64_t

from hexcore.games.hextiles.rules cimport Hextiles
from hexcore.native.bits cimport bit, count, lowest
from hexcore.native.features cimport (
    Active, Features, Group, Holders, hands_hidden, holder_of, holders_as_dealt, holders_as_seen, note
)
from hexcore.native.game cimport PLACE, Move, Snapshot, cell_of, direction_of, face_of, kind_of
from hexcore.native.table cimport ALL_PIPS, Cell, Table, laid_ring

cdef enum:
    PHASES = 4


cdef class HextendFeatures(Features):
    cdef Hextiles game
    cdef Group stage, held, tile, stuck, stuck_pips, suit
    cdef Group laid, touching, kept_pips, stuck_after, no_tile
    cdef Holders holders        # as surveyed
    cdef Snapshot surveyed

    def __cinit__(self, Hextiles game):
        self.game, self.examines = game, True
        tiles, values = game.tile_count, game.max_pips + 1
        add = self.of_positions.add
        self.stage = add("stage", yard=16, hidden=2)
        self.held = add("held", mine=12, theirs=12, drawing=2)
        self.tile = add("tile", tile=tiles, holder=3, fits=2, phase=PHASES)
        self.stuck = add("stuck", holder=2, stuck=8, fitting=6, phase=PHASES)
        self.stuck_pips = add("stuck_pips", holder=2, pips=24, phase=PHASES)
        self.suit = add("suit", pips=values, cells=8, matched_twice=3, holders=4)
        add = self.of_moves.add
        self.laid = add("laid", tile=tiles, phase=PHASES)
        self.touching = add("touching", pips=values, laid_neighbours=5, half=2)
        self.kept_pips = add("kept_pips", mine=4, theirs=4, yard=4, phase=PHASES)
        self.stuck_after = add("stuck_after", holder=2, stuck=8, fitting=6, phase=PHASES)
        self.no_tile = add("no_tile", kind=1)

    cdef void describe_position(self, Active* active) noexcept nogil:
        cdef Holders holders = holders_as_dealt(self.game)
        cdef uint64_t tiles = holders.mine | holders.theirs | holders.yard
        cdef uint64_t hand, fitting = self.game.placeable(tiles)
        cdef int tile, holder, phase = phase_of(self.game)
        note(active, &self.stage, count(holders.yard), hands_hidden(self.game))
        note(active, &self.held, count(holders.mine), count(holders.theirs), holders.yard != 0)
        while tiles:
            tile = lowest(tiles)
            tiles &= tiles - 1
            note(active, &self.tile, tile, holder_of(&holders, tile), fitting >> tile & 1, phase)
        for holder in range(2):
            hand = holders.theirs if holder else holders.mine
            note(active, &self.stuck, holder, count(hand & ~fitting), count(hand & fitting), phase)
            note(active, &self.stuck_pips, holder, self.game.pips_in(hand & ~fitting), phase)
        self.describe_suits(&holders, active)

    cdef void describe_suits(self, const Holders* holders, Active* active) noexcept nogil:
        cdef Table* table = self.game.table
        cdef uint64_t tiles
        cdef int i, pips, once, twice, held
        cdef Cell* cell
        for pips in range(self.game.min_pips, self.game.max_pips + 1):
            once = twice = 0
            for i in range(table.rim.size):
                cell = &table.cells[table.rim.cells[i]]
                once += (~cell.refused & ALL_PIPS) >> pips & 1
                twice += cell.note >> pips & 1
            tiles = self.game.with_pips[pips]
            held = (tiles & holders.mine != 0) + 2 * (tiles & holders.theirs != 0)
            note(active, &self.suit, pips, (once + 1) // 2, twice, held)

    cdef void survey(self) noexcept nogil:
        self.holders = holders_as_seen(self.game)
        self.game.save(&self.surveyed)

    cdef void describe_move(self, Move move, Active* active) noexcept nogil:
        if kind_of(move) != PLACE:
            note(active, &self.no_tile, 0)
            return
        cdef int face = face_of(move), tile = self.game.tile_of_face[face], phase = phase_of(self.game)
        cdef int half, pips, laid = laid_ring(self.game.table, cell_of(move), direction_of(move))
        cdef uint64_t helped, mine = self.holders.mine
        note(active, &self.laid, tile, phase)
        for half in range(2):
            pips = self.game.faces.second[face] if half else self.game.faces.first[face]
            helped = self.game.with_pips[lowest(self.game.matches[pips])] & ~bit(tile)
            note(active, &self.touching, pips, count(laid & (0b11110001 if half else 0b00011111)), half)
            note(
                active, &self.kept_pips, count(helped & mine), count(helped & self.holders.theirs),
                count(helped & self.holders.yard), phase,
            )

    cdef void examine_move(self, Move move, Active* active) noexcept nogil:
        if kind_of(move) != PLACE:
            return
        cdef uint64_t kept = ~bit(self.game.tile_of_face[face_of(move)])
        cdef uint64_t mine = self.holders.mine & kept
        cdef uint64_t theirs = (self.holders.theirs or self.holders.yard) & kept
        cdef int phase = phase_of(self.game)
        self.game.enact(move)
        cdef uint64_t fitting = self.game.placeable(mine | theirs)
        self.game.restore(&self.surveyed)
        note(active, &self.stuck_after, 0, count(mine & ~fitting), count(mine & fitting), phase)
        note(active, &self.stuck_after, 1, count(theirs & ~fitting), count(theirs & fitting), phase)


cdef inline int phase_of(Hextiles game) noexcept nogil:
    """0 early and 1 late in the drawing, then 2, and 3 for the last six tiles."""
    if game.core.yard_sizes[0]:
        return game.core.yard_sizes[0] <= 6
    return 2 + (count(game.core.hands[0] | game.core.hands[1]) <= 6)
