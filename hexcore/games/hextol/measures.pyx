"""The numbers that the linear evaluator weighs in Hextol."""

from libc.stdint cimport uint64_t

from hexcore.games.hextiles.measures cimport HAND_MEASURES, measure_hands
from hexcore.games.hextiles.rules cimport FaceWord, Hextiles
from hexcore.games.hextol.areas cimport Closure, close, is_enclosed, points_for, score, scoring_gaps
from hexcore.native.bits cimport Wide, count, lowest, wide_lowest
from hexcore.native.measures cimport MAX_MEASURES, Measures
from hexcore.native.game cimport PLACE, Move, cell_of, direction_of, face_of, kind_of
from hexcore.native.table cimport ALL_PIPS, TOUCHED, Cell, Table, laid_ring

from hexcore.games.hextiles.measures import HAND_NAMES

cdef enum:  # of a move
    POINTS, SCORES, ENCLOSED, DOUBLE, PIPS, LAID_NEIGHBOURS, RIM_TOUCHED, RIM_SPOILED, BRIDGES, SECOND_PIPS

cdef enum:  # of a seat
    BEST_NOW = HAND_MEASURES, BEST_NEXT, SECOND_NOW, SECOND_NEXT, CONTESTED


cdef class HextolMeasures(Measures):
    move_measures = (
        "points", "scores", "enclosed", "double", "pips", "laid_neighbours", "rim_touched", "rim_spoiled",
        "bridges", "second_pips",
    )
    seat_measures = (*HAND_NAMES, "best_now", "best_next", "second_now", "second_next", "contested")

    cdef Hextiles game

    def __cinit__(self, Hextiles game):
        self.game = game

    cdef void measure_move(self, Move move, float* measures) noexcept nogil:
        if kind_of(move) != PLACE:
            return
        cdef int cell = cell_of(move), direction = direction_of(move), face = face_of(move), i, pips, around
        cdef int first = self.game.faces.first[face], second = self.game.faces.second[face]
        cdef int spoiled = 0, touched = 0, bridges = 0
        cdef Cell* near
        for i in range(8):
            near = &self.game.table.cells[cell + self.game.table.rings[direction].offsets[i]]
            pips = first if i < 4 else second
            around = near.around | self.game.table.rings[direction].around[i]
            touched += (near.shown == 0) & (near.around != 0)
            spoiled += (near.shown == 0) & near.refused >> pips & (near.refused != TOUCHED | ALL_PIPS)
            bridges += (near.shown == 0) & (count(around & ~(around << 1 | around >> 5)) > 1)
        measures[POINTS] = score(self.game, move, False) * 0.1
        measures[SCORES] = measures[POINTS] > 0
        measures[ENCLOSED] = is_enclosed(&self.game.table.cells[cell])
        measures[DOUBLE] = first == second
        measures[PIPS] = (first + second) * 0.1
        measures[LAID_NEIGHBOURS] = count(laid_ring(self.game.table, cell, direction))
        measures[RIM_TOUCHED], measures[RIM_SPOILED], measures[BRIDGES] = touched, spoiled, bridges
        measures[SECOND_PIPS] = second * 0.1

    cdef void measure_seats(self, float* measures) noexcept nogil:
        cdef int best[2][2]
        cdef int seat, mover = self.game.core.mover
        cdef float* own
        measure_hands(self.game, measures)
        best_closures(self.game, best)
        for seat in range(2):
            own = &measures[seat * MAX_MEASURES]
            own[BEST_NOW + (seat != mover)] = best[seat][0]
            own[SECOND_NOW + (seat != mover)] = best[seat][1]
        measures[mover * MAX_MEASURES + CONTESTED] = min(best[0][0], best[1][0])


cdef void best_closures(Hextiles game, int best[2][2]) noexcept nogil:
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
