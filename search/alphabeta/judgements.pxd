# What the evaluator has lately said. Each round of a search meets most of the last one's positions again.

from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memcpy

from hexcore.native.bits cimport mix
from hexcore.native.game cimport MAX_MOVES, Move
from search.evaluation.evaluator cimport Evaluator

cdef enum:
    VALUE_SLOTS = 1 << 14
    PRIOR_SLOTS = 1 << 11
    PRIOR_ROOM = 1 << 16


cdef struct KnownValue:
    uint32_t check
    int value


cdef struct KnownPriors:
    uint64_t key
    uint64_t start          # in the room, counting on past its end


cdef struct Judgements:
    uint64_t salt           # which changes to forget them all
    uint64_t used
    KnownValue values[VALUE_SLOTS]
    KnownPriors lists[PRIOR_SLOTS]
    Move moves[PRIOR_ROOM + MAX_MOVES]
    float priors[PRIOR_ROOM + MAX_MOVES]


cdef inline void find_priors(
    Judgements* known, Evaluator evaluator, uint64_t key, Move* moves, int size, float* priors
) noexcept nogil:
    """It may reorder the moves. They are hashed too, since positions that are alike share a key."""
    cdef int i, start
    for i in range(size):
        key += mix(moves[i])
    key ^= known.salt
    cdef KnownPriors* entry = &known.lists[key % PRIOR_SLOTS]
    if entry.key == key and known.used - entry.start <= PRIOR_ROOM:
        start = entry.start % PRIOR_ROOM
        memcpy(moves, known.moves + start, size * sizeof(Move))
        memcpy(priors, known.priors + start, size * sizeof(float))
        return
    evaluator.priors(moves, size, priors)
    entry[0], start = KnownPriors(key, known.used), known.used % PRIOR_ROOM
    known.used += size
    memcpy(known.moves + start, moves, size * sizeof(Move))
    memcpy(known.priors + start, priors, size * sizeof(float))
