"""Steps many games with one native `Game`.

A game is kept as its seed and its moves, and played again for each step. That takes a few microseconds, which
is less than fetching a table of its own from memory would.
"""

cimport cython
from libc.stdint cimport int64_t, uint8_t, uint64_t
from libc.string cimport memset

from hexcore.encoding.encoder cimport Encoder
from hexcore.encoding.scene cimport Scene, follow
from hexcore.native.bits cimport count, mix
from hexcore.native.game cimport DRAW, NO_MOVE, PLACE, SWAP, Game, Move, kind_of

from hexcore.common import PositionError
from hexcore.native.bridge import text_of

cdef enum:
    MOST_DEALS = 10_000  # in a row that are over at once


@cython.final
cdef class Stepper:
    cdef Game game
    cdef readonly Encoder encoder
    cdef Scene scene

    def __cinit__(self, rules):
        self.game, self.encoder = rules.native(rules), Encoder(rules)

    def advance(self, Move[:, ::1] moves, const int64_t[::1] actions, frame, float[:, ::1] rewards):
        """Plays an action in each game of a new frame, or deals it if its length is below 0.

        Returns the first game whose action is illegal, or -1. No move within a game's length is changed.
        """
        cdef uint64_t[::1] seeds = frame.seeds
        cdef int64_t[::1] lengths = frame.lengths, to_move = frame.to_move
        cdef float[:, :, ::1] observations = frame.observations
        cdef uint8_t[:, ::1] masks = frame.masks.view("u1")
        cdef Py_ssize_t i, illegal = -1
        with nogil:
            for i in range(seeds.shape[0]):
                if lengths[i] >= 0 and not self.play(seeds[i], &moves[i, 0], &lengths[i], actions[i]):
                    illegal = i
                    break
                if lengths[i] < 0 or not self.describe(&observations[i, 0, 0], &masks[i, 0]):
                    if lengths[i] > 0:
                        self.reward(&rewards[i, 0])
                    self.deal_afresh(&seeds[i], &observations[i, 0, 0], &masks[i, 0])
                    lengths[i] = 0
                to_move[i] = self.game.core.mover
        return illegal

    def entries(self, uint64_t seed, const Move[::1] moves):
        """A game's moves as text, each with the tile that it drew or None."""
        cdef Game game = self.game
        cdef int yard, size
        entries = []
        self.deal(seed)
        for move in moves:
            yard = game.core.mover & game.own_sets
            size = game.core.yard_sizes[yard] * (kind_of(move) in (PLACE, DRAW, SWAP))
            entries.append((text_of(game, move), game.core.yards[yard][size - 1] if size else None))
            game.play(move)
        return entries

    cdef void deal(self, uint64_t seed) noexcept nogil:
        """As `new_game` does."""
        cdef uint64_t rng = mix(seed)
        memset(&self.scene, 0, sizeof(Scene))
        self.scene.row_count = self.encoder.tile_count * self.encoder.set_count
        self.game.clear()
        cdef Move opening = self.game.open_game(&rng)
        if opening != NO_MOVE:
            follow(&self.scene, self.game, opening, self.game.core.mover ^ 1)

    cdef int deal_afresh(self, uint64_t* seed, float* observation, uint8_t* mask) except -1 nogil:
        for _ in range(MOST_DEALS):
            seed[0] = mix(seed[0] + 1)
            self.deal(seed[0])
            if self.describe(observation, mask):
                return 0
        with gil:
            raise PositionError("these rules end every game before a move is made")

    cdef inline bint describe(self, float* observation, uint8_t* mask) noexcept nogil:
        return self.encoder.describe(&self.scene, self.game, observation, mask) > 0

    cdef bint play(self, uint64_t seed, Move* moves, int64_t* length, int64_t action) noexcept nogil:
        cdef int64_t i
        self.deal(seed)
        for i in range(length[0]):
            self.make(moves[i])
        cdef int size = self.game.list_moves(self.game.scratch)
        i = self.encoder.numbering.number(&self.scene, self.game, size, self.encoder.numbers, action)
        if i < 0:
            return False
        moves[length[0]] = self.game.scratch[i]
        self.make(moves[length[0]])
        length[0] += 1
        return True

    cdef inline void make(self, Move move) noexcept nogil:
        follow(&self.scene, self.game, move, self.game.core.mover)
        self.game.play(move)

    cdef void reward(self, float* rewards) noexcept nogil:
        cdef int seat, seats = self.game.seats, winners = self.game.winners()
        for seat in range(seats):
            rewards[seat] = (<double>(winners >> seat & 1) * seats / count(winners) - 1) / (seats - 1)
