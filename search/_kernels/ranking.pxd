# Puts moves in order of promise.

from hexcore._native.game cimport Move


cdef struct Ranked:
    float promise
    Move move


cdef inline float cutoff_for(const float* promises, int found, int kept) noexcept nogil:
    """A promise that at least `kept` moves reach, and not many more."""
    cdef float low = promises[0], high = promises[0], middle
    cdef int i, above
    for i in range(found):
        low, high = min(low, promises[i]), max(high, promises[i])
    for _ in range(8):
        middle, above = (low + high) / 2, 0
        for i in range(found):
            above += promises[i] >= middle
        if above >= kept:
            low = middle
        else:
            high = middle
    return low


cdef inline void sort(Ranked* ranked, int size) noexcept nogil:
    """Shell sort, highest promise first. Unlike qsort's, its order of equals is the same everywhere."""
    cdef int i, j, gap = size
    cdef Ranked item
    while gap > 1:
        gap = gap * 5 // 16 | 1
        for i in range(gap, size):
            item, j = ranked[i], i
            while j >= gap and ranked[j - gap].promise < item.promise:
                ranked[j] = ranked[j - gap]
                j -= gap
            ranked[j] = item
