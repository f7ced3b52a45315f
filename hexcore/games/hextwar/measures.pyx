"""The numbers that the linear evaluator weighs in Hextwar."""

from hexcore.games.hextwar.battle cimport Battle, Terrain, reach, takeable
from hexcore.games.hextwar.rules cimport LAYING, POSTING, TAKING, Hextwar1, all_pawns
from hexcore.native.bits cimport Wide, count, wide_count, wide_lowest
from hexcore.native.measures cimport MAX_MEASURES, Measures
from hexcore.native.game cimport PAWN, STEP, TAKE, Move, cell_of, face_of, kind_of

cdef enum:  # of a move
    PAWN_ROOM, PAWN_REACH, CAPTURES, END_ROOM, START_ROOM, END_ENEMIES, SAME_TILE, TAKE_BY_OWN
    TAKE_BY_THEIRS, TAKE_BY_FREE

cdef enum:  # of a seat
    POSTED_REACH, TO_POST, PAWNS, MOBILE, REACH, CAPTURES_NEXT, CAPTURES_NOW, MOBILE_A_TAKE, STEPS_NEXT
    PARITY, TO_MOVE, POSTED_MOBILE


cdef class HextwarMeasures(Measures):
    move_measures = (
        "pawn_room", "pawn_reach", "captures", "end_room", "start_room", "end_enemies", "same_tile",
        "take_by_own", "take_by_theirs", "take_by_free",
    )
    seat_measures = (
        "posted_reach", "to_post", "pawns", "mobile", "reach", "captures_next", "captures_now",
        "mobile_a_take", "steps_next", "parity", "to_move", "posted_mobile",
    )

    cdef Hextwar1 game

    def __cinit__(self, Hextwar1 game):
        self.game = game

    cdef void measure_move(self, Move move, float* measures) noexcept nogil:
        cdef const Terrain* terrain = &self.game.terrain
        cdef const Battle* battle = &self.game.battle
        cdef int kind = kind_of(move), seat = self.game.core.mover, spot
        cdef Wide free = battle.higher[0] & ~all_pawns(self.game), spots, near
        if kind == PAWN:
            measures[PAWN_ROOM] = wide_count(terrain.adjacent[cell_of(move)] & free)
            measures[PAWN_REACH] = wide_count(reach(terrain, battle, seat, cell_of(move)))
        elif kind == STEP:
            spot = face_of(move)
            measures[CAPTURES] = <int>(battle.pawns[seat ^ 1] >> spot) & 1
            measures[END_ROOM] = wide_count(terrain.adjacent[spot] & free)
            measures[START_ROOM] = wide_count(terrain.adjacent[cell_of(move)] & free)
            measures[END_ENEMIES] = wide_count(terrain.adjacent[spot] & battle.pawns[seat ^ 1])
            measures[SAME_TILE] = (terrain.column[spot] & terrain.column[cell_of(move)]) != 0
        elif kind == TAKE:
            spots = terrain.footprint[cell_of(move)]
            near = terrain.adjacent[wide_lowest(spots)]
            near |= terrain.adjacent[wide_lowest(spots & spots - 1)]
            measures[TAKE_BY_OWN] = wide_count(near & battle.pawns[seat])
            measures[TAKE_BY_THEIRS] = wide_count(near & battle.pawns[seat ^ 1])
            measures[TAKE_BY_FREE] = wide_count(near & free)

    cdef void measure_seats(self, float* measures) noexcept nogil:
        cdef const Terrain* terrain = &self.game.terrain
        cdef const Battle* battle = &self.game.battle
        cdef Wide pawns, ends, all_ends
        cdef int seat, spot, mobile, next_to_step = self.game.core.mover ^ (battle.phase == TAKING)
        cdef float* own
        if battle.phase == LAYING:
            return
        cdef int spare = count(takeable(terrain, battle, all_pawns(self.game)))
        spare -= battle.phase == TAKING
        for seat in range(2):
            own, pawns, all_ends, mobile = &measures[seat * MAX_MEASURES], battle.pawns[seat], 0, 0
            while pawns:
                spot = wide_lowest(pawns)
                pawns &= pawns - 1
                ends = reach(terrain, battle, seat, spot)
                all_ends |= ends
                mobile += ends != 0
            if battle.phase == POSTING:
                own[POSTED_REACH] = wide_count(all_ends) * 0.1
                own[TO_POST] = seat == self.game.core.mover
                own[POSTED_MOBILE] = mobile
                continue
            own[PAWNS] = wide_count(battle.pawns[seat])
            own[MOBILE] = mobile
            own[REACH] = wide_count(all_ends) * 0.1
            own[CAPTURES_NEXT + (seat == next_to_step)] = (all_ends & battle.pawns[seat ^ 1]) != 0
            own[MOBILE_A_TAKE] = <float>mobile / (2 + spare)
            if seat == next_to_step:
                own[STEPS_NEXT] = 1
                own[PARITY] = <float>(1 if spare & 1 else -1) / (2 + spare)
            own[TO_MOVE] = seat == self.game.core.mover
