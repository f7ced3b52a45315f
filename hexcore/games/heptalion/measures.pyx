"""The numbers that the linear evaluator weighs in Heptalion."""

from libc.stdint cimport uint64_t

from hexcore.games.heptalion.rules cimport Heptalion
from hexcore.native.bits cimport Wide, lowest, wide_count, wide_lowest
from hexcore.native.measures cimport MAX_MEASURES, Measures
from hexcore.native.game cimport PLACE, Move, cell_of, face_of, kind_of

cdef enum:  # of a move
    OWN_LOST, THEIR_LOST, PLACES, OWN_KILLED, THEIR_KILLED, OWN_LEFT_ONE, THEIR_LEFT_ONE, OWN_LEFT_TWO
    THEIR_LEFT_TWO

cdef enum:  # of a seat
    WAITS, ONE_PLACE, TWO_PLACES, THREE_PLACES, SAFE


cdef class HeptalionMeasures(Measures):
    move_measures = (
        "own_lost", "their_lost", "places", "own_killed", "their_killed", "own_left_one", "their_left_one",
        "own_left_two", "their_left_two",
    )
    seat_measures = ("waits", "one_place", "two_places", "three_places", "safe")

    cdef Heptalion game

    def __cinit__(self, Heptalion game):
        self.game = game

    cdef void measure_move(self, Move move, float* measures) noexcept nogil:
        if kind_of(move) != PLACE:
            return
        cdef Wide mine = self.game.open.free & self.game.open.held[self.game.core.mover]
        cdef Wide theirs = self.game.open.free & ~mine
        cdef Wide lost = self.game.open.free & self.game.excludes[cell_of(move)]
        cdef Wide own_tile = self.game.of_tile[face_of(move)]
        cdef Wide rest = lost & ~own_tile, places
        measures[OWN_LOST] = wide_count(rest & mine)
        measures[THEIR_LOST] = wide_count(rest & theirs)
        measures[PLACES] = wide_count(lost & own_tile)
        while rest:  # the tiles that lose a place, by how many they keep
            places = self.game.open.free & self.game.of_tile[face_of(self.game.moves[wide_lowest(rest)])]
            rest &= ~places
            measures[OWN_KILLED + 2 * min(wide_count(places & ~lost), 2) + (places & mine == 0)] += 1

    cdef void measure_seats(self, float* measures) noexcept nogil:
        cdef Wide places, rivals, threatened
        cdef uint64_t tiles
        cdef int seat, other, waits
        cdef float* own
        for seat in range(self.game.seats):
            own, tiles, rivals, threatened = &measures[seat * MAX_MEASURES], self.game.core.hands[seat], 0, 0
            for other in range(self.game.seats):
                if other != seat:
                    rivals |= self.game.open.held[other] & self.game.open.free
            while rivals:
                threatened |= self.game.excludes[wide_lowest(rivals)]
                rivals &= rivals - 1
            waits = (seat - self.game.core.mover + self.game.seats) % self.game.seats
            own[WAITS] = <float>waits / self.game.seats
            while tiles:
                places = self.game.open.free & self.game.of_tile[lowest(tiles)]
                tiles &= tiles - 1
                if places:
                    own[ONE_PLACE + min(wide_count(places), 3) - 1] += 1
                    own[SAFE] += places & ~threatened != 0
