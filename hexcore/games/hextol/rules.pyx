"""Hextol: touching hexagons are equal, and closing an area scores the pips round it."""

from libc.stdint cimport uint16_t, uint64_t

from hexcore.games.hextiles.scoring cimport ANY_POINTS, NO_FIT, ScoringHextiles
from hexcore.games.hextiles.zones cimport Zones
from hexcore.games.hextol.areas cimport find_enclosed, mark_areas, score, scoring_gaps
from hexcore.games.hextol.one_value cimport TRIALS_BY_VALUE, Takers, random_by_value, value_taken
from hexcore.native.bits cimport lowest
from hexcore.native.game cimport (
    PLACE, Game, Move, Snapshot, cell_key, cell_of, direction_of, face_of, kind_of, make_move
)
from hexcore.native.table cimport ALL_PIPS, MAX_RIM, Table, cover_pair, step

from hexcore.common import PositionError
from hexcore.model import cell_text, neighbours, top_view

cdef enum:
    BETWEEN_HALVES = 1 | 1 << 4  # cells of a ring


cdef class Hextol(ScoringHextiles):
    cdef Takers takers

    def __cinit__(self, rules):
        self.trials = TRIALS_BY_VALUE

    def audit(self, layout, holdings):
        shown = top_view(layout.board)
        for cell, top in shown.items():
            for other in neighbours(cell):
                if other in shown and shown[other].tile != top.tile and shown[other].value != top.value:
                    raise PositionError.at(
                        "board",
                        f"the {top.value} on {cell_text(cell)} touches the {shown[other].value} on "
                        f"{cell_text(other)}, but touching hexagons are equal in Hextol",
                        "check those tiles",
                    )

    def load(self, layout):
        Game.load(self, layout)
        for placement in layout.board:  # listed in any order, so areas are found afterwards
            place(self, self.move_for(placement), False)
            self.core.laid += 1
        find_enclosed(self.table)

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
        return random_by_value(self, &self.takers, rng)

    cdef int points(self, Move move) noexcept nogil:
        return score(self, move, False) if kind_of(move) == PLACE else 0

    cdef int best_place(self, int tile, int enough, Move* best) noexcept nogil:
        return best_among(self, tile, self.table.rim.cells, self.table.rim.size, enough, best)

    cdef void mark_spoilers(self, Move move, Zones* zones, int bits) noexcept nogil:
        """A tile that lies neither by this one nor in an area of it leaves those areas as they are."""
        ScoringHextiles.mark_spoilers(self, move, zones, bits)
        mark_areas(self.table, cell_of(move), direction_of(move), zones, bits)

    cdef bint is_quiet(self, Move move) noexcept nogil:
        """A tile that borders no area splits none. So it is in one new wall at most, and may hide others."""
        return not scoring_gaps(self.table, cell_of(move), direction_of(move))

    cdef int best_beside(self, Move move, int tile) noexcept nogil:
        cdef int face = face_of(move)
        if not (self.with_pips[self.faces.first[face]] | self.with_pips[self.faces.second[face]]) >> tile & 1:
            return NO_FIT
        cdef uint16_t ring[8]
        cdef Snapshot before
        cdef Move best
        cdef int i
        for i in range(8):
            ring[i] = cell_of(move) + self.table.rings[direction_of(move)].offsets[i]
        self.save(&before)
        self.lay(move)
        cdef int most = best_among(self, tile, ring, 8, ANY_POINTS, &best)
        self.restore(&before)
        return most


cdef inline int best_among(
    Hextol game, int tile, const uint16_t* cells, int size, int enough, Move* best
) noexcept nogil:
    """The same as `best_place`, with a half on one of some cells. It looks only at those that take it."""
    cdef Table* table = game.table
    cdef uint16_t starts[MAX_RIM]
    cdef int face = game.faces.ways[tile][0], i, found = 0, most = NO_FIT
    cdef int values = 1 << game.faces.first[face] | 1 << game.faces.second[face]
    cdef int cell, pips, direction, directions, fits, points
    cdef Move move
    for i in range(size):
        starts[found] = cells[i]
        found += ~table.cells[cells[i]].refused & values != 0
    for i in range(found):
        cell, directions = starts[i], 0
        pips = value_taken(&table.cells[cell])
        face = game.faces.showing[pips + 1][game.tile_sums[tile] - pips + 1]
        for direction in range(6):
            fits = ~table.cells[cell + step(direction)].refused >> game.faces.second[face] & 1
            if most != NO_FIT:
                fits &= scoring_gaps(table, cell, direction) != 0
            directions |= fits << direction
        while directions:
            move = make_move(PLACE, face, lowest(directions), cell)
            directions &= directions - 1
            points = score(game, move, False)
            if points > most:
                most, best[0] = points, move
        if most >= max(0, enough):
            break
    return most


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
