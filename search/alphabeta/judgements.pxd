# What the evaluator has lately said. Each round of a search meets most of the last one's positions again.
#
# Threads share it without locks. A value is one word, and a list of moves is checked once it is copied out.

from libc.stdint cimport uint64_t
from libc.string cimport memcpy

from hexcore.native.bits cimport atomic_add, atomic_load, atomic_store, mix
from hexcore.native.game cimport MAX_MOVES, Move
from search.evaluation.evaluator cimport Evaluator

cdef enum:
    VALUE_SLOTS = 1 << 15
    LIST_SLOTS = 1 << 12
    ROOM = 1 << 17


cdef struct Judgements:
    uint64_t values[VALUE_SLOTS]    # each the top half of a key, and a value
    uint64_t lists[LIST_SLOTS]      # likewise, and where a list starts in the room
    Move moves[ROOM + MAX_MOVES]
    float priors[ROOM + MAX_MOVES]
    uint64_t used                   # of the room, which is filled round and round


cdef inline uint64_t hash_of(const Move* moves, int size) noexcept nogil:
    """In any order."""
    cdef uint64_t total = 0
    cdef int i
    for i in range(size):
        total += mix(moves[i])
    return total


cdef inline void find_priors(
    Judgements* known, Evaluator evaluator, uint64_t key, Move* moves, int size, float* priors
) noexcept nogil:
    """It may reorder the moves."""
    cdef Move copied[MAX_MOVES]
    cdef uint64_t entry = atomic_load(&known.lists[key % LIST_SLOTS]), start = entry % ROOM
    if (entry ^ key) >> 32 == 0:
        memcpy(priors, known.priors + start, size * sizeof(float))
        memcpy(copied, known.moves + start, size * sizeof(Move))
        if hash_of(copied, size) == hash_of(moves, size):
            memcpy(moves, copied, size * sizeof(Move))
            return
    evaluator.priors(moves, size, priors)
    start = (atomic_add(&known.used, size) - size) % ROOM
    memcpy(known.moves + start, moves, size * sizeof(Move))
    memcpy(known.priors + start, priors, size * sizeof(float))
    atomic_store(&known.lists[key % LIST_SLOTS], key >> 32 << 32 | start)
