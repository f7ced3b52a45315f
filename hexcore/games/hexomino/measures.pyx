"""The numbers that the linear evaluator weighs in Hexomino."""

from libc.stdint cimport uint8_t, uint64_t

from hexcore.games.hexomino.rules cimport Hexomino, fitting_at
from hexcore.native.bits cimport bit, count, lowest
from hexcore.native.measures cimport MAX_MEASURES, Chances, Measures, chances_of
from hexcore.native.game cimport MAX_TILES, PLACE, SWAP, Move, cell_of, face_of, kind_of
from hexcore.native.table cimport Cell

cdef enum:  # of a move
    SWAPPED_SUM, SWAPPED_TRIPLE, POINTS, TILE_SUM, TRIPLE, OPENS_TWO, OPENS_THREE, OPENS_FOUR, FILLS_TWO
    FILLS_THREE, FILLS_FOUR

cdef enum:  # of a seat
    TO_MOVE, BEST_NOW, BEST_NEXT, SECOND_BEST, PLAYABLE, BLOCKED_NOW, BLOCKED_NEXT, PIPS, TRIPLES
    STUCK_LATE, MOVES_TO_COME, OTHER_TILES_BEST


cdef class HexominoMeasures(Measures):
    move_measures = (
        "swapped_sum", "swapped_triple", "points", "tile_sum", "triple", "opens_two", "opens_three",
        "opens_four", "fills_two", "fills_three", "fills_four",
    )
    seat_measures = (
        "to_move", "best_now", "best_next", "second_best", "playable", "blocked_now", "blocked_next",
        "pips", "triples", "stuck_late", "moves_to_come", "other_tiles_best",
    )

    cdef Hexomino game

    def __cinit__(self, Hexomino game):
        self.game = game

    cdef void measure_move(self, Move move, float* measures) noexcept nogil:
        cdef int tile = face_of(move) // 3, direction, sides, pattern
        cdef uint64_t kept = self.game.core.hands[self.game.core.mover] & ~bit(tile), fitting
        cdef Cell* near
        if kind_of(move) == SWAP:
            measures[SWAPPED_SUM] = self.game.tile_sums[tile] * 0.1
            measures[SWAPPED_TRIPLE] = self.game.triples >> tile & 1
        if kind_of(move) != PLACE:
            return
        measures[POINTS] = self.game.points(move) * 0.1
        measures[TILE_SUM] = self.game.tile_sums[tile] * 0.1
        measures[TRIPLE] = self.game.triples >> tile & 1
        for direction in range(6):  # the cells that it opens, for the next seat or for the mover's own hand
            near = &self.game.table.cells[cell_of(move) + self.game.table.steps[direction]]
            sides = count(near.around) + 1
            pattern = near.refused | self.game.demands[face_of(move)][direction]
            if not near.shown and sides >= 2:
                fitting = self.game.fits[pattern][3]
                measures[OPENS_TWO + min(sides - 2, 2)] += 1
                measures[FILLS_TWO + min(sides - 2, 2)] += (fitting & kept) != 0

    cdef void measure_seats(self, float* measures) noexcept nogil:
        cdef uint8_t best[MAX_TILES]
        cdef uint64_t held = 0, fitting, tiles
        cdef int seat, i, cell, sides, tile, playable, waiting, waits, yard = self.game.core.yard_sizes[0]
        cdef Chances chances
        cdef uint64_t stuck = ~<uint64_t>0
        cdef float* own
        for seat in range(self.game.seats):
            held |= self.game.core.hands[seat]
        for tile in range(MAX_TILES):
            best[tile] = 0
        for i in range(self.game.table.rim.size):
            cell = self.game.table.rim.cells[i]
            sides = count(self.game.table.cells[cell].around)
            fitting = held & fitting_at(self.game, cell)
            stuck &= ~fitting
            while fitting:
                tile = lowest(fitting)
                fitting &= fitting - 1
                best[tile] = max(best[tile], self.game.scores[tile][sides])
        for seat in range(self.game.seats):
            own, tiles = &measures[seat * MAX_MEASURES], self.game.core.hands[seat]
            chances = chances_of(tiles, best)
            playable, waiting = count(tiles & ~stuck), seat != self.game.core.mover
            own[TO_MOVE] = not waiting
            own[BEST_NOW + waiting], own[SECOND_BEST] = chances.top, chances.runner_up
            own[PLAYABLE] = playable
            own[BLOCKED_NOW + waiting] = tiles != 0 and not playable
            own[PIPS] = self.game.pips_in(tiles)
            own[TRIPLES] = count(tiles & self.game.triples)
            own[STUCK_LATE] = count(tiles & stuck) * 4.0 / (4 + yard)
            waits = (seat - self.game.core.mover + self.game.seats) % self.game.seats
            own[MOVES_TO_COME] = count(tiles) + (waits < yard % self.game.seats)
            own[OTHER_TILES_BEST] = chances.total - chances.top - chances.runner_up
