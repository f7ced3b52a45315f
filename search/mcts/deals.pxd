# All the deals of a position that has few, to be taken in turn rather than sampled.

from libc.stdint cimport uint64_t

from hexcore.native.game cimport Core, Game

cdef enum:
    MOST_DEALS = 256


cdef struct Deals:
    int count
    Core cores[MOST_DEALS]
    uint64_t ends[MOST_DEALS]   # the running sum of their chances, as a fraction of 2 ** 32


cdef inline void add_deal(Deals* deals, Game game, double chance) noexcept nogil:
    """The game's, as it stands."""
    cdef uint64_t start = deals.ends[deals.count - 1] if deals.count else 0
    deals.cores[deals.count], deals.ends[deals.count] = game.core, start + <uint64_t>(chance * 4294967296.0)
    deals.count += 1


cdef inline void take_deal(const Deals* deals, uint64_t turn, Game game) noexcept nogil:
    """Turns go by steps of the golden ratio, so any run of them meets each deal in its share."""
    cdef uint64_t point = (turn + 1) * 0x9E3779B97F4A7C15ULL >> 32
    cdef int i = 0
    while i + 1 < deals.count and point >= deals.ends[i]:
        i += 1
    game.core = deals.cores[i]
    game.hands_changed()
