"""Solves a duel: two seats take placements in turn, each excludes some others, and who cannot take one loses.

A position is two sets: the placements left to the mover and to the other seat. Having more never hurts.
"""

cimport cython
from libc.stdint cimport uint64_t

from hexcore._native.bits cimport (
    Wide, atomic_load, atomic_store, fold, mix, prefetch, wide_bit, wide_count, wide_lowest
)
from hexcore._native.game cimport Duel, Game, Move, Snapshot
from search._kernels.budget cimport Budget
from search._kernels.memory cimport Memory
from search._kernels.table cimport line_for

from hexcore._native.bridge import text_of


def is_duel(Game game):
    cdef Duel duel
    return game.as_duel(&duel)


@cython.final
cdef class Duellist:
    cdef Duel duel
    cdef Game game
    cdef Memory table
    cdef Budget budget
    cdef int credit
    cdef bint leader, aborted
    cdef public bint shared
    cdef public int doubt

    unit = 1

    def start(self, Game game, Memory table, Budget budget, bint leader):
        self.game, self.table, self.budget, self.leader = game, table, budget, leader
        game.as_duel(&self.duel)

    def search(self, Move move, int depth, int alpha, int beta):
        cdef int number = 0
        cdef bint lost
        while self.duel.moves[number] != move:
            number += 1
        with nogil:
            self.aborted, self.credit = False, 0
            lost = self.wins(self.duel.theirs & ~self.duel.excludes[number], self.duel.mine & ~self.duel.excludes[number])
            self.budget.refund(self.credit)
        return None if self.aborted else (-1 if lost else 1, True)

    def line(self, Move move, int longest):
        return [text_of(self.game, move)]

    cdef bint wins(self, Wide mine, Wide theirs) noexcept nogil:
        cdef Wide rest = mine, gone
        if not self.credit:
            self.credit = self.budget.grant(1024, self.leader)
            if not self.credit:
                self.aborted = True
                return False
        self.credit -= 1
        while rest and not self.aborted:
            gone = self.duel.excludes[wide_lowest(rest)]
            rest &= rest - 1
            if not self.wins(theirs & ~gone, mine & ~gone):
                return True
        return False
