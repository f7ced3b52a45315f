# Puts moves in order of prior.

from hexcore.native.game cimport Move


cdef struct Ranked:
    float prior
    Move move


cdef inline float cutoff_for(const float* priors, int found, int kept) noexcept nogil:
    """A prior that at least `kept` moves reach, and not many more."""
    cdef float low = priors[0], high = priors[0], middle
    cdef int i, above
    for i in range(found):
        low, high = min(low, priors[i]), max(high, priors[i])
    for _ in range(8):
        middle, above = (low + high) / 2, 0
        for i in range(found):
            above += priors[i] >= middle
        if above >= kept:
            low = middle
        else:
            high = middle
    return low


cdef inline void sort(Ranked* ranked, int size) noexcept nogil:
    """Shell sort, highest prior first. Unlike qsort's, its order of equals is the same everywhere."""
    cdef int i, j, gap = size
    cdef Ranked item
    while gap > 1:
        gap = gap * 5 // 16 | 1
        for i in range(gap, size):
            item, j = ranked[i], i
            while j >= gap and ranked[j - gap].prior < item.prior:
                ranked[j] = ranked[j - gap]
                j -= gap
            ranked[j] = item
