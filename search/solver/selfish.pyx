"""Works a game without points out to its end, with each of three or four seats playing for itself.

A seat picks evenly among the moves that give it its best chance, so one that is lost whatever it does picks
evenly among them all. Only a sure win cuts a search short, since any other move may yet change who else wins.

The layout must tell which tiles are left, as it does when all are dealt at the start.
"""

cimport cython
from libc.stdint cimport uint64_t
from libc.stdlib cimport free, malloc
from libc.string cimport memcpy

from hexcore.native.bits cimport atomic_load, atomic_store, mix
from hexcore.native.game cimport MAX_MOVES, MAX_SEATS, Game, Move, Snapshot, Value
from search.evaluation.evaluator cimport Evaluator
from search.runtime.budget cimport Budget
from search.runtime.memory cimport Memory

cdef enum:
    GRANT = 256
    FEWEST_ORDERED = 4      # moves, for their priors to be worth asking

cdef float EQUAL = 1e-6     # chances that differ by rounding alone


cdef struct Shares:
    float of[MAX_SEATS]


cdef struct Entry:          # two to a line. Threads may tear one, and then its check fails
    uint64_t check
    uint64_t shares[2]
    uint64_t work           # the nodes that it took


@cython.final
cdef class Selfish:
    cdef Game game
    cdef Evaluator evaluator
    cdef Memory transpositions
    cdef Budget budget
    cdef Move* moves        # a stack of the lists of moves
    cdef float* priors
    cdef uint64_t salt
    cdef readonly uint64_t visited
    cdef int credit
    cdef bint leader, aborted

    def __cinit__(self, Evaluator evaluator, Memory transpositions, Budget budget, bint leader):
        self.game, self.evaluator, self.transpositions = evaluator.game, evaluator, transpositions
        self.budget, self.leader, self.salt = budget, leader, evaluator.game.key()
        self.moves = <Move*>malloc(2 * MAX_MOVES * sizeof(Move))
        self.priors = <float*>malloc(MAX_MOVES * sizeof(float))
        if not (self.moves and self.priors):
            raise MemoryError

    def __dealloc__(self):
        free(self.moves)
        free(self.priors)

    def chance_after(self, Move move):
        """The mover's, or None if the budget ran out."""
        cdef Snapshot start
        cdef Shares shares
        with nogil:
            self.game.save(&start)
            self.game.play(move)
            shares = self.shares(self.moves)
            self.game.restore(&start)
        self.budget.refund(self.credit)
        self.credit = 0
        return None if self.aborted else shares.of[start.core.mover]

    cdef Shares shares(self, Move* moves) noexcept nogil:
        cdef Shares shares = Shares([0, 0, 0, 0])
        cdef Value value
        if not self.credit:
            self.credit = self.budget.grant(GRANT, self.leader)
        if not self.credit:
            self.aborted = True
            return shares
        self.credit -= 1
        self.visited += 1
        if self.game.is_over():
            self.game.final_value(&value)
            memcpy(shares.of, value.share, self.game.seats * sizeof(float))
            return shares
        cdef uint64_t work, before = self.visited, turn = self.game.core.mover | self.game.core.out << 2
        cdef uint64_t key = mix(self.game.core.layout_key ^ self.salt ^ turn)
        cdef Entry* pair = <Entry*>(self.transpositions.words + 8 * (key % self.transpositions.lines))
        if recall(&pair[0], key, &shares) or recall(&pair[1], key, &shares):
            return shares
        shares = self.of_the_best(moves, self.game.list_moves(moves))
        if not self.aborted:
            work = self.visited - before
            store(&pair[work < atomic_load(&pair[0].work)], key, &shares, work)
        return shares

    cdef Shares of_the_best(self, Move* moves, int found) noexcept nogil:
        cdef Snapshot start
        cdef Shares after, total = Shares([0, 0, 0, 0])
        cdef float best = -1
        cdef int i, seat, equals = 0, mover = self.game.core.mover
        if found >= FEWEST_ORDERED:
            self.order(moves, found)
        self.game.save(&start)
        for i in range(found):
            self.game.play(moves[i])
            after = self.shares(moves + found)
            self.game.restore(&start)
            if self.aborted or after.of[mover] == 1:
                return after
            if after.of[mover] > best + EQUAL:
                total, best, equals = Shares([0, 0, 0, 0]), after.of[mover], 0
            if after.of[mover] >= best - EQUAL:
                equals += 1
                for seat in range(MAX_SEATS):
                    total.of[seat] += after.of[seat]
        for seat in range(MAX_SEATS):
            total.of[seat] /= equals
        return total

    cdef void order(self, Move* moves, int found) noexcept nogil:
        cdef int i, place
        cdef float* priors = self.priors
        self.evaluator.priors(moves, found, priors)
        for i in range(1, found):
            place = i
            while place and priors[place - 1] < priors[place]:
                priors[place - 1], priors[place] = priors[place], priors[place - 1]
                moves[place - 1], moves[place] = moves[place], moves[place - 1]
                place -= 1


cdef inline bint recall(Entry* entry, uint64_t key, Shares* shares) noexcept nogil:
    cdef uint64_t[2] words = [atomic_load(&entry.shares[0]), atomic_load(&entry.shares[1])]
    if atomic_load(&entry.check) != key ^ mix(words[0]) ^ words[1]:
        return False
    memcpy(shares, words, sizeof(Shares))
    return True


cdef inline void store(Entry* entry, uint64_t key, const Shares* shares, uint64_t work) noexcept nogil:
    cdef uint64_t words[2]
    memcpy(words, shares, sizeof(Shares))
    atomic_store(&entry.check, key ^ mix(words[0]) ^ words[1])
    atomic_store(&entry.shares[0], words[0])
    atomic_store(&entry.shares[1], words[1])
    atomic_store(&entry.work, work)
