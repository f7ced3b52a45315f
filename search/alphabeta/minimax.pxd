from libc.stdint cimport uint32_t, uint64_t

from hexcore.native.game cimport MAX_MOVES, MAX_TILES, Game, Move, Snapshot
from search.alphabeta.teamwork cimport Question
from search.alphabeta.transpositions cimport INFINITE, Entry
from search.evaluation.evaluator cimport Evaluator
from search.runtime.budget cimport Budget
from search.runtime.memory cimport Memory

cdef enum:
    POINT = 16
    WIN = 20000
    LOGIT = 256             # a guess in a game without points: odds of e to 1
    MAX_PLY = 400
    STACK = (MAX_TILES + 16) * MAX_MOVES  # for every placement of a game
    PUT_OFF = INFINITE + 1  # not a value: another thread is searching the position
    SORTED = 12             # moves; after so many have failed, order hardly matters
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
    cdef Question announced[MAX_PLY + 1]    # by ply. The key is 0 for a position that is not
    cdef float sizes[256]           # by depth, or plies left: the nodes that a position has lately taken
    cdef int overtaken              # if not 0, the search is climbing out to this ply, which is answered
    cdef Entry answer               # by this
    cdef bint may_put_off           # the position that is entered next
    cdef readonly uint64_t visited
    cdef uint64_t guesses           # a value is proven if no guess was made while it was sought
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
    cdef bint is_overtaken(self, int ply) noexcept nogil
    cdef int agreed_first(self, int ply, const Move* moves, int found, int own) noexcept nogil
    cdef int place_of(self, uint32_t key, const Move* moves, int found) noexcept nogil
    cdef int best_child(
        self, int ply, int top, int depth, int alpha, int beta, uint32_t* best_move
    ) noexcept nogil
    cdef void rate(self, Move* moves, float* merits, int found, uint32_t hint, Move killer) noexcept nogil


cdef inline void bring_forward(Move* moves, float* merits, int place) noexcept nogil:
    moves[0], moves[place] = moves[place], moves[0]
    merits[0], merits[place] = merits[place], merits[0]


cdef inline void bring_best_forward(Move* moves, float* merits, int found) noexcept nogil:
    cdef int i, best = 0
    for i in range(1, found):
        best = i if merits[i] > merits[best] else best
    bring_forward(moves, merits, best)


cdef inline int history_slot(Move move) noexcept nogil:
    return move * <uint32_t>0x9E3779B1U >> 32 - HISTORY_BITS
