"""Native games that are seen in the compact encoding as they are played: one for a search, or a batch."""

cimport cython
from libc.stdint cimport int64_t, uint8_t, uint64_t
from libc.string cimport memset

from hexcore.encoding.encoder cimport Encoder
from hexcore.native.bits cimport count, mix
from hexcore.native.game cimport NO_MOVE, Game, Inventory, Move, Snapshot, Value

from hexcore.common import PositionError
from hexcore.native.bridge import play_for_record

cdef enum:
    MOST_DEALS = 10_000  # in a row that are over at once


cdef class EncodedGame:
    cdef Game game
    cdef readonly Encoder encoder
    cdef Inventory laid

    @cython.final
    cdef void make(self, Move move) noexcept nogil:
        self.encoder.note(&self.laid, self.game, move, self.game.core.mover)
        self.game.play(move)


@cython.final
cdef class Walker(EncodedGame):
    """Lets a search in Python walk down from a position."""

    cdef Inventory laid_at_start
    cdef Snapshot start

    def __cinit__(self, Game game, position):
        """The game is in that position."""
        self.game, self.encoder = game, Encoder(game.rules)
        self.encoder.take_stock(&self.laid_at_start, position)
        game.save(&self.start)
        self.restart()

    @property
    def mover(self):
        return self.game.core.mover

    def restart(self):
        self.game.restore(&self.start)
        self.laid = self.laid_at_start

    def play(self, Move move):
        self.make(move)

    def describe(self, float[:, ::1] observation, mask):
        """Fills in the mover's arrays, and returns the legal moves' codes and their actions."""
        cdef uint8_t[::1] flags = mask.view("u1")
        cdef int found = self.encoder.describe(&self.laid, self.game, &observation[0, 0], &flags[0])
        return [self.game.scratch[i] for i in range(found)], [self.encoder.numbers[i] for i in range(found)]

    def final_shares(self):
        cdef Value value
        self.game.final_value(&value)
        return [value.share[seat] for seat in range(self.game.seats)]


@cython.final
cdef class Stepper(EncodedGame):
    """Steps many games with one native `Game`.

    A game is kept as its seed and its moves, and played again for each step. That takes a few microseconds,
    which is less than fetching a table of its own from memory would.
    """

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
        """A game's moves as a record has them."""
        self.deal(seed)
        return [play_for_record(self.game, move) for move in moves]

    def actions(self, uint64_t seed, const Move[::1] moves):
        """A game's moves as actions, which unlike their codes mean the same in every release."""
        cdef int i, found
        actions = []
        self.deal(seed)
        for move in moves:
            self.game.annotate(&self.laid)
            found = self.encoder.list_actions(&self.laid, self.game)
            actions += [self.encoder.numbers[i] for i in range(found) if self.game.scratch[i] == move]
            self.make(move)
        return actions

    def resume(self, Move[:, ::1] moves, games, frame):
        """Fills a frame whose lengths are 0, from each game's actions. Returns whether all are legal."""
        cdef uint64_t[::1] seeds = frame.seeds
        cdef int64_t[::1] lengths = frame.lengths, to_move = frame.to_move
        cdef float[:, :, ::1] observations = frame.observations
        cdef uint8_t[:, ::1] masks = frame.masks.view("u1")
        cdef Py_ssize_t i
        for i in range(seeds.shape[0]):
            self.deal(seeds[i])
            for action in games[i]:
                if not self.extend(&moves[i, 0], &lengths[i], action):
                    return False
            if not self.describe(&observations[i, 0, 0], &masks[i, 0]):
                return False
            to_move[i] = self.game.core.mover
        return True

    cdef void deal(self, uint64_t seed) noexcept nogil:
        """As `new_game` does."""
        cdef uint64_t rng = mix(seed)
        memset(&self.laid, 0, sizeof(Inventory))
        self.game.clear()
        cdef Move opening = self.game.open_game(&rng)
        if opening != NO_MOVE:
            self.encoder.note(&self.laid, self.game, opening, self.game.core.mover ^ 1)

    cdef int deal_afresh(self, uint64_t* seed, float* observation, uint8_t* mask) except -1 nogil:
        for _ in range(MOST_DEALS):
            seed[0] = mix(seed[0] + 1)
            self.deal(seed[0])
            if self.describe(observation, mask):
                return 0
        with gil:
            raise PositionError("these rules end every game before a move is made")

    cdef inline bint describe(self, float* observation, uint8_t* mask) noexcept nogil:
        return self.encoder.describe(&self.laid, self.game, observation, mask) > 0

    cdef bint play(self, uint64_t seed, Move* moves, int64_t* length, int64_t action) noexcept nogil:
        cdef int64_t i
        self.deal(seed)
        for i in range(length[0]):
            self.make(moves[i])
        return self.extend(moves, length, action)

    cdef inline bint extend(self, Move* moves, int64_t* length, int64_t action) noexcept nogil:
        self.game.annotate(&self.laid)
        moves[length[0]] = self.encoder.find(&self.laid, self.game, action)
        if moves[length[0]] == NO_MOVE:
            return False
        self.make(moves[length[0]])
        length[0] += 1
        return True

    cdef void reward(self, float* rewards) noexcept nogil:
        cdef int seat, seats = self.game.seats, winners = self.game.winners()
        for seat in range(seats):
            rewards[seat] = (<double>(winners >> seat & 1) * seats / count(winners) - 1) / (seats - 1)
