"""The numbers that the linear evaluator weighs in Hextup."""

from hexcore.games.hextup.prospects cimport Prospects, progress_after, survey_groups, survey_runs
from hexcore.games.hextup.rules cimport Hextup
from hexcore.native.bits cimport count, lowest, wide_count
from hexcore.native.measures cimport MAX_MEASURES, Measures
from hexcore.native.game cimport PLACE, Move, cell_of, direction_of, face_of, kind_of
from hexcore.native.table cimport Cell

cdef enum:  # of a move
    WINS, REACHED, GAIN, STACKS, DOUBLE, COVERS_THEIRS, CUTS_THEIR_BEST, CROWDS_THEIR_BEST, TOUCHES_OWN_BEST

cdef enum:  # of a seat
    TO_MOVE, PROGRESS, GAIN_NOW, GAIN_NEXT, WINS_NOW, WINS_NEXT, ONE_SHORT_NOW, ONE_SHORT_NEXT, BEST_SIZE
    OWNED_SIZE, TILES_HELD


cdef class HextupMeasures(Measures):
    move_measures = (
        "wins", "reached", "gain", "stacks", "double", "covers_theirs", "cuts_their_best",
        "crowds_their_best", "touches_own_best",
    )
    seat_measures = (
        "to_move", "progress", "gain_now", "gain_next", "wins_now", "wins_next", "one_short_now",
        "one_short_next", "best_size", "owned_size", "tiles_held",
    )

    cdef Hextup game
    cdef Prospects prospects[2]         # as surveyed

    def __cinit__(self, Hextup game):
        self.game = game

    cdef void survey(self) noexcept nogil:
        cdef int seat
        for seat in range(2):
            if self.game.sequential:
                survey_runs(self.game, self.game.owned[seat], &self.prospects[seat])
            else:
                survey_groups(self.game, self.game.owned[seat], &self.prospects[seat])

    cdef void measure_move(self, Move move, float* measures) noexcept nogil:
        if kind_of(move) != PLACE:
            return
        cdef int seat = self.game.core.mover, cell = cell_of(move), around
        cdef int reached = progress_after(self.game, &self.prospects[seat], move)
        cdef Prospects* rival = &self.prospects[seat ^ 1]
        cdef float danger = <float>rival.progress / self.game.goal
        cdef Cell* under
        measures[WINS] = reached == self.game.goal
        measures[REACHED] = reached
        measures[GAIN] = max(0, reached - self.prospects[seat].progress)
        measures[STACKS] = self.game.table.cells[cell].shown != 0
        measures[DOUBLE] = self.game.faces.first[face_of(move)] == self.game.faces.second[face_of(move)]
        for _ in range(2):
            under = &self.game.table.cells[cell]
            if under.shown:
                measures[COVERS_THEIRS] += <int>(self.game.owned[seat ^ 1] >> under.index) & 1
                measures[CUTS_THEIR_BEST] += (<int>(rival.best >> under.index) & 1) * danger * danger
            around = 0 if under.shown else under.around
            while around:
                under = &self.game.table.cells[cell + self.game.table.steps[lowest(around)]]
                around &= around - 1
                measures[CROWDS_THEIR_BEST] += (<int>(rival.best >> under.index) & 1) * danger * danger
                measures[TOUCHES_OWN_BEST] += <int>(self.prospects[seat].best >> under.index) & 1
            cell += self.game.table.steps[direction_of(move)]

    cdef void measure_seats(self, float* measures) noexcept nogil:
        cdef int seat, i, waiting, reach, now
        cdef float* own
        self.survey()
        for seat in range(2):
            own, waiting = &measures[seat * MAX_MEASURES], seat != self.game.core.mover
            reach = now = self.prospects[seat].progress
            for i in range(self.game.list_placements(self.game.core.hands[seat], self.game.scratch)):
                reach = max(reach, progress_after(self.game, &self.prospects[seat], self.game.scratch[i]))
            own[TO_MOVE] = not waiting
            own[PROGRESS] = now
            own[GAIN_NOW + waiting] = reach - now
            own[WINS_NOW + waiting] = reach == self.game.goal
            own[ONE_SHORT_NOW + waiting] = reach == self.game.goal - 1
            own[BEST_SIZE] = wide_count(self.prospects[seat].best) * 0.1
            own[OWNED_SIZE] = wide_count(self.game.owned[seat]) * 0.1
            own[TILES_HELD] = count(self.game.core.hands[seat]) * 0.1
