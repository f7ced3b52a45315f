"""The numbers that the linear evaluator weighs in Hextend and HextVI."""

from libc.stdint cimport uint64_t

from hexcore.games.hextiles.measures cimport HAND_MEASURES, measure_hands
from hexcore.games.hextiles.rules cimport Hextiles
from hexcore.native.bits cimport count
from hexcore.native.measures cimport MAX_MEASURES, Measures
from hexcore.native.game cimport PLACE, Move, cell_of, direction_of, face_of, kind_of
from hexcore.native.table cimport laid_ring

from hexcore.games.hextiles.measures import HAND_NAMES

cdef enum:  # of a move
    PIPS, DOUBLE, LAID_NEIGHBOURS, OUTWARDS, OWN_SHARING, THEIR_SHARING

cdef enum:  # of a seat
    STUCK_PIPS = HAND_MEASURES, STUCK_PIPS_A_PLY, PIPS_A_PLY, STUCK_TILES


cdef class HextendMeasures(Measures):
    move_measures = ("pips", "double", "laid_neighbours", "outwards", "own_sharing", "their_sharing")
    seat_measures = (*HAND_NAMES, "stuck_pips", "stuck_pips_a_ply", "pips_a_ply", "stuck_tiles")

    cdef Hextiles game

    def __cinit__(self, Hextiles game):
        self.game = game

    cdef void measure_move(self, Move move, float* measures) noexcept nogil:
        if kind_of(move) != PLACE:
            return
        cdef int first = self.game.faces.first[face_of(move)], second = self.game.faces.second[face_of(move)]
        cdef int cell = cell_of(move), direction = direction_of(move)
        cdef uint64_t sharing = self.game.with_pips[first] | self.game.with_pips[second]
        measures[PIPS] = (first + second) * 0.1
        measures[DOUBLE] = first == second
        measures[LAID_NEIGHBOURS] = count(laid_ring(self.game.table, cell, direction))
        measures[OUTWARDS] = self.game.table.cells[cell + self.game.table.steps[direction]].around == 0
        measures[OWN_SHARING] = count(sharing & self.game.core.hands[self.game.core.mover])
        measures[THEIR_SHARING] = count(sharing & self.game.core.hands[self.game.core.mover ^ 1])

    cdef void measure_seats(self, float* measures) noexcept nogil:
        cdef uint64_t stuck = ~self.game.placeable(self.game.core.hands[0] | self.game.core.hands[1])
        cdef int seat, left = self.game.plies_left()
        cdef float* own
        measure_hands(self.game, measures)
        for seat in range(2):
            own = &measures[seat * MAX_MEASURES]
            own[STUCK_PIPS] = self.game.pips_in(self.game.core.hands[seat] & stuck)
            own[STUCK_PIPS_A_PLY] = own[STUCK_PIPS] / left
            own[PIPS_A_PLY] = <float>self.game.pips_in(self.game.core.hands[seat]) / left
            own[STUCK_TILES] = count(self.game.core.hands[seat] & stuck)
