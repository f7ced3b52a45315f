from libc.stdint cimport uint32_t, uint64_t

from hexcore.native.bits cimport atomic_store
from hexcore.native.game cimport MAX_MOVES, MAX_TILES, Game, Move, Snapshot
from search.alphabeta.transpositions cimport busy_slot, is_busy
from search.evaluation.evaluator cimport Evaluator
from search.runtime.budget cimport Budget
from search.runtime.memory cimport Memory

cdef enum:
    POINT = 16
    WIN = 20000
    LOGIT = 256             # a guess in a game without points: odds of e to 1
    MAX_PLY = 400
    STACK = (MAX_TILES + 16) * MAX_MOVES  # for every placement of a game, and the moves put off near the root
    SHARED_PLIES = 12       # near the root, threads keep off each other's positions
    SORTED = 12             # moves; after so many have failed, order hardly matters
    MOST_PUT_OFF = 16
    HISTORY_BITS = 12


cdef class Minimax:
    cdef Game game
    cdef Evaluator evaluator
    cdef Memory transpositions
    cdef Budget budget
    cdef Snapshot* snapshots        # by ply
    cdef Move* moves                # a stack, with `merits` beside it
    cdef float* merits
    cdef Move killers[MAX_PLY + 1]
    cdef uint64_t visited, guesses  # a value is proven if no guess was made while it was sought
    cdef int seat, credit
    cdef bint leader, aborted
    cdef public bint shared         # other threads search the same position
    cdef public int width           # if not 0, only so many moves of a position are tried
    cdef public int chance_value    # to the end: the value of a position that a shuffle decides

    cdef list by_merit(self, moves)
    cdef Move play_in_line(self, Move move) noexcept nogil
    cdef Move stored_move(self, int found) noexcept nogil
    cdef Move move_keeping(self, int value) noexcept
    cdef uint64_t key(self) noexcept nogil
    cdef bint is_decisive(self, int value, int alpha, int beta) noexcept nogil
    cdef int final_value(self) noexcept nogil
    cdef int guess(self) noexcept nogil
    cdef int value(self, int ply, int top, int depth, int alpha, int beta) noexcept nogil
    cdef int recall_or_expand(self, int ply, int top, int depth, int alpha, int beta) noexcept nogil
    cdef int best_child(
        self, int ply, int top, int depth, int alpha, int beta, uint32_t* best_move
    ) noexcept nogil
    cdef void rate(self, Move* moves, float* merits, int found, uint32_t hint, Move killer) noexcept nogil


cdef inline void bring_best_forward(Move* moves, float* merits, int found) noexcept nogil:
    cdef int i, best = 0
    for i in range(1, found):
        best = i if merits[i] > merits[best] else best
    moves[0], moves[best] = moves[best], moves[0]
    merits[0], merits[best] = merits[best], merits[0]


cdef inline int history_slot(Move move) noexcept nogil:
    return move * <uint32_t>0x9E3779B1U >> 32 - HISTORY_BITS


cdef inline uint64_t* announce(Minimax kernel, int ply) noexcept nogil:
    """Tells other threads that this one searches the position after a move at `ply`, until it withdraws."""
    if not kernel.shared or ply >= SHARED_PLIES:
        return NULL
    cdef uint64_t key = kernel.game.key()
    cdef uint64_t* slot = busy_slot(kernel.transpositions, key)
    atomic_store(slot, key)
    return slot


cdef inline void withdraw(uint64_t* slot) noexcept nogil:
    if slot:
        atomic_store(slot, 0)


cdef inline bint is_being_searched(Minimax kernel, int ply, Move move) noexcept nogil:
    """By another thread. Such a move is put off, since its answer may soon be stored."""
    if not kernel.shared or ply >= SHARED_PLIES:
        return False
    kernel.game.play(move)
    cdef bint busy = is_busy(kernel.transpositions, kernel.game.key())
    kernel.game.restore(&kernel.snapshots[ply])
    return busy
