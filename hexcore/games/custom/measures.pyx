"""The numbers that the linear evaluator weighs under any Hextiles rules."""

from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memset

from hexcore.games.custom.prospects cimport Room, room_of, survey_rim
from hexcore.games.custom.rules cimport Custom
from hexcore.games.hextiles.measures cimport HAND_MEASURES, measure_hands
from hexcore.games.hextiles.offers cimport Offers, points_of
from hexcore.games.hextiles.rules cimport all_held
from hexcore.native.bits cimport count, lowest
from hexcore.native.game cimport MAX_TILES, PLACE, Move, cell_of, direction_of, face_of, kind_of
from hexcore.native.measures cimport MAX_MEASURES, Chances, Measures, chances_of
from hexcore.native.table cimport laid_ring

from hexcore.games.hextiles.measures import HAND_NAMES

cdef enum:  # of a move
    POINTS, SCORES, PASSED_UP, PIPS, DOUBLE, LAID_NEIGHBOURS, ROOM

cdef enum:  # of a seat
    BEST_NOW = HAND_MEASURES, BEST_NEXT, SECOND_NOW, SECOND_NEXT, ALL_TILES_BEST, STUCK_PIPS_A_PLY


cdef class CustomMeasures(Measures):
    move_measures = ("points", "scores", "passed_up", "pips", "double", "laid_neighbours", "room")
    seat_measures = (
        *HAND_NAMES, "best_now", "best_next", "second_now", "second_next", "all_tiles_best",
        "stuck_pips_a_ply",
    )

    cdef Custom game
    cdef Offers offers          # these as surveyed
    cdef Room room

    def __cinit__(self, Custom game):
        self.game = game

    cdef void survey(self) noexcept nogil:
        find_prospects(self.game, self.game.core.hands[self.game.core.mover], &self.offers, &self.room)

    cdef void measure_move(self, Move move, float* measures) noexcept nogil:
        if kind_of(move) != PLACE:
            return
        cdef int tile = self.game.tile_of_face[face_of(move)], points = self.game.points(move)
        measures[POINTS], measures[SCORES] = points * 0.1, points > 0
        measures[PASSED_UP] = max(0, points_of(&self.offers, tile) - points) * 0.1
        measures[PIPS], measures[DOUBLE] = self.game.tile_sums[tile] * 0.1, self.game.doubles >> tile & 1
        measures[LAID_NEIGHBOURS] = count(laid_ring(self.game.table, cell_of(move), direction_of(move)))
        measures[ROOM] = room_of(self.game, &self.room, tile)

    cdef void measure_seats(self, float* measures) noexcept nogil:
        cdef uint8_t best[MAX_TILES]
        cdef int seat, tile, waiting, left = max(1, self.game.plies_left())
        cdef uint64_t tiles = all_held(self.game), stuck = 0
        cdef Offers offers
        cdef Room room
        cdef Chances chances
        cdef float* own
        measure_hands(self.game, measures)
        find_prospects(self.game, tiles, &offers, &room)
        while tiles:
            tile = lowest(tiles)
            tiles &= tiles - 1
            best[tile] = min(points_of(&offers, tile), 255)
            stuck |= <uint64_t>(room_of(self.game, &room, tile) == 0) << tile
        for seat in range(self.game.seats):
            own, tiles = &measures[seat * MAX_MEASURES], self.game.core.hands[seat]
            waiting, chances = seat != self.game.core.mover, chances_of(tiles, best)
            own[BEST_NOW + waiting], own[SECOND_NOW + waiting] = chances.top, chances.runner_up
            own[ALL_TILES_BEST] = chances.total
            own[STUCK_PIPS_A_PLY] = <float>self.game.pips_in(tiles & stuck) / left


cdef inline void find_prospects(Custom game, uint64_t tiles, Offers* offers, Room* room) noexcept nogil:
    memset(offers, 0, sizeof(Offers))
    survey_rim(game, tiles, offers, room)
