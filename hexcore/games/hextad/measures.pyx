"""The numbers that the linear evaluator weighs in Hextad."""

from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memset

from hexcore.games.hextad.corners cimport Gains, read_ring
from hexcore.games.hextad.rules cimport Hextad
from hexcore.games.hextiles.measures cimport HAND_MEASURES, measure_hands
from hexcore.games.hextiles.rules cimport MAX_FACES, FaceWord, along_rim, word_of
from hexcore.native.bits cimport Wide, lowest
from hexcore.native.measures cimport MAX_MEASURES, Chances, Measures, chances_of
from hexcore.native.game cimport MAX_TILES, PLACE, Move, face_of, kind_of
from hexcore.native.table cimport MAX_RIM, Table, step

from hexcore.games.hextiles.measures import HAND_NAMES

cdef enum:  # of a move
    POINTS, HIGH_PIPS, LOW_PIPS, DOUBLE, BLANK, NOTCHES, BAIT, OPEN_SIDES, SCORES

cdef enum:  # of a seat
    BEST_NOW = HAND_MEASURES, BEST_NEXT, SECOND_NOW, SECOND_NEXT, ALL_TILES_BEST, HIGH_PIPS_HELD, CONTESTED


cdef class HextadMeasures(Measures):
    move_measures = (
        "points", "high_pips", "low_pips", "double", "blank", "notches", "bait", "open_sides", "scores",
    )
    seat_measures = (
        *HAND_NAMES, "best_now", "best_next", "second_now", "second_next", "all_tiles_best", "high_pips_held",
        "contested",
    )

    cdef Hextad game
    cdef Gains gains[MAX_RIM + 1]       # by place on the rim, as surveyed

    def __cinit__(self, Hextad game):
        self.game = game

    cdef void measure_move(self, Move move, float* measures) noexcept nogil:
        if kind_of(move) != PLACE:
            return
        cdef size_t shown[8]
        cdef int first = self.game.faces.first[face_of(move)], second = self.game.faces.second[face_of(move)]
        cdef int i, half, notches = 0, bait = 0, opens
        measures[POINTS] = read_ring(self.game, &self.game.corners, move, shown) * 0.1
        for i in range(8):  # each notch that the tile makes with a laid hexagon is a corner for the next move
            half = first if i < 4 else second
            opens = (shown[i] == 0) != (shown[(i + 1) & 7] == 0)
            notches += opens
            bait += max(half, <int>(shown[i] | shown[(i + 1) & 7]) - 1) * opens
        measures[HIGH_PIPS] = max(first, second) * 0.1
        measures[LOW_PIPS] = min(first, second) * 0.1
        measures[DOUBLE] = first == second
        measures[BLANK] = first == 0 or second == 0
        measures[NOTCHES] = notches
        measures[BAIT] = bait * 0.1
        measures[OPEN_SIDES] = ((shown[0] == 0) + (shown[4] == 0)) * max(first, second) * 0.1
        measures[SCORES] = measures[POINTS] > 0

    cdef void measure_seats(self, float* measures) noexcept nogil:
        cdef uint8_t best[MAX_TILES]
        cdef int[2] tops
        cdef int seat, waiting
        cdef uint64_t tiles
        cdef Chances chances
        cdef float* own
        measure_hands(self.game, measures)
        best_by_tile(self.game, self.gains, best)
        for seat in range(2):
            own, tiles = &measures[seat * MAX_MEASURES], self.game.core.hands[seat]
            waiting = seat != self.game.core.mover
            chances = chances_of(tiles, best)
            own[BEST_NOW + waiting], own[SECOND_NOW + waiting] = chances.top, chances.runner_up
            own[ALL_TILES_BEST], tops[seat] = chances.total, chances.top
            while tiles:
                own[HIGH_PIPS_HELD] += self.game.faces.second[self.game.faces.ways[lowest(tiles)][0]]
                tiles &= tiles - 1
        measures[self.game.core.mover * MAX_MEASURES + CONTESTED] = min(tops[0], tops[1])


cdef void survey_gains(Hextad game, Gains* by_place, uint8_t* alone) noexcept nogil:
    """Fills in `by_place`, and the most that each value could score with its other half touching nothing."""
    cdef Table* table = game.table
    cdef int shown[7]
    cdef int i, cell, direction, value, outwards, refused
    cdef Gains gains
    for i in range(table.rim.size):
        cell, gains.all, outwards = table.rim.cells[i], 0, 0
        for direction in range(7):
            shown[direction] = table.cells[cell + step(direction)].shown
        for direction in range(6):
            gains.all += game.corners.gains[shown[direction]][shown[direction + 1]].all
            outwards |= table.cells[cell + step(direction)].around == 0
        by_place[i] = gains
        if gains.all and outwards:
            refused = table.cells[cell].refused
            for value in range(10):
                alone[value] = max(alone[value], 0 if refused >> value & 1 else gains.of[value])


cdef void best_along_rim(
    Hextad game, const Gains* by_place, int word, uint64_t held, uint8_t* by_face
) noexcept nogil:
    cdef Table* table = game.table
    cdef const FaceWord* faces = &game.faces.words[word]
    cdef uint64_t starts, fits
    cdef int i, cell, other, direction, face, points
    for i in range(table.rim.size):
        cell = table.rim.cells[i]
        starts = held & faces.firsts[table.cells[cell].refused]
        for direction in range(3):
            other = table.cells[cell + step(direction)].index
            fits = starts & along_rim(&table.cells[cell], faces, direction, True)
            while fits:
                face = 64 * word + lowest(fits)
                fits &= fits - 1
                points = game.corners.across[table.cells[cell + table.steps[direction + 1]].shown][face]
                points += game.corners.across[table.cells[cell + table.steps[direction + 5]].shown][face]
                points += by_place[i].of[game.faces.first[face]]
                points += by_place[other].of[game.faces.second[face]]
                by_face[face] = max(by_face[face], points)


cdef void best_by_tile(Hextad game, Gains* by_place, uint8_t* best) noexcept nogil:
    """The most that each tile in a hand could score now."""
    cdef Wide held = game.faces_of(game.core.hands[0] | game.core.hands[1])
    cdef uint8_t by_face[MAX_FACES]
    cdef uint8_t by_value[10]
    cdef int word, tile, face
    memset(by_face, 0, sizeof(by_face))
    memset(by_value, 0, sizeof(by_value))
    survey_gains(game, by_place, by_value)
    for word in range(game.faces.word_count):
        best_along_rim(game, by_place, word, word_of(held, word), by_face)
    for tile in range(game.tile_count):
        face = game.faces.ways[tile][0]
        best[tile] = max(
            by_face[face], by_face[game.faces.ways[tile][1]],
            by_value[game.faces.first[face]], by_value[game.faces.second[face]],
        )
