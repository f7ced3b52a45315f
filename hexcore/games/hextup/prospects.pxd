# How near each seat is to its goal.

from libc.stdint cimport uint8_t, uint16_t
from libc.string cimport memset

from hexcore.games.hextup.rules cimport Hextup, flood
from hexcore.native.bits cimport Wide, count, lowest, wide_bit, wide_lowest
from hexcore.native.game cimport Move, cell_of, end_of, face_of
from hexcore.native.table cimport MAX_SPOTS, Cell


cdef struct Prospects:                  # how far one seat has come
    uint16_t values[MAX_SPOTS]          # by spot: the values of its group, or of its best runs up and down
    uint8_t progress                    # the most values in one group, or in one run
    Wide best                           # the spots that have them


cdef inline void consider(Prospects* prospects, Wide spots, int values) noexcept nogil:
    if count(values) > prospects.progress:
        prospects.progress, prospects.best = count(values), 0
    if count(values) == prospects.progress:
        prospects.best |= spots


cdef inline void survey_groups(Hextup game, Wide owned, Prospects* prospects) noexcept nogil:
    cdef Wide group
    cdef int values
    forget(game, prospects)
    while owned:
        values = flood(&game.spots, owned & -owned, owned, &group)
        consider(prospects, group, values)
        owned &= ~group
        while group:
            prospects.values[wide_lowest(group)] = values
            group &= group - 1


cdef inline void survey_runs(Hextup game, Wide owned, Prospects* prospects) noexcept nogil:
    cdef Wide members
    cdef int pips, spot
    forget(game, prospects)
    for pips in range(game.min_pips, game.max_pips + 1):  # upwards, gathering the runs from below
        members = owned & game.spots.showing[pips]
        while members:
            spot = wide_lowest(members)
            members &= members - 1
            prospects.values[spot] = runs_through(game, prospects, game.spots.cells[spot], pips)
    for pips in range(game.max_pips, game.min_pips - 1, -1):  # and downwards, those from above
        members = owned & game.spots.showing[pips]
        while members:
            spot = wide_lowest(members)
            members &= members - 1
            prospects.values[spot] = runs_through(game, prospects, game.spots.cells[spot], pips)
            consider(prospects, wide_bit(spot), prospects.values[spot])


cdef inline void forget(Hextup game, Prospects* prospects) noexcept nogil:
    cdef int spot
    prospects.progress, prospects.best = 0, 0
    for spot in range(game.table.rim.spots):
        prospects.values[spot] = 0


cdef inline int runs_through(Hextup game, Prospects* prospects, int cell, int pips) noexcept nogil:
    """The values that a hexagon on this cell would be joined to, its own among them."""
    cdef int values = 1 << pips, around = game.table.cells[cell].around, joined
    cdef Cell* near
    while around:
        near = &game.table.cells[cell + game.table.steps[lowest(around)]]
        around &= around - 1
        joined = prospects.values[near.index]
        if game.sequential:
            joined &= (1 << pips) - 1 if near.shown == pips else -2 << pips if near.shown == pips + 2 else 0
        values |= joined
    return values


cdef inline int progress_after(Hextup game, Prospects* prospects, Move move) noexcept nogil:
    """The values in the group or run that a tile would join. A run that leaves it and returns is missed."""
    cdef int first = game.faces.first[face_of(move)], second = game.faces.second[face_of(move)]
    cdef int cell = cell_of(move), other = end_of(game.table, move)
    cdef int at_first = runs_through(game, prospects, cell, first)
    cdef int at_second = runs_through(game, prospects, other, second)
    return run_after(first, second, at_first, at_second) if game.sequential else count(at_first | at_second)


cdef inline int run_after(int first, int second, int at_first, int at_second) noexcept nogil:
    """The halves' runs count as one if their pips are in sequence. It misses a run that links the halves."""
    if first != second + 1 and second != first + 1:
        return max(count(at_first), count(at_second))
    return count(at_first | at_second)


cdef inline int find_joins(Hextup game, Prospects* prospects, int cell, uint16_t* joined) noexcept nogil:
    """The runs that each value would join on a cell, by pips + 1, with a spare place at either end.

    Returns the values that would join any.
    """
    cdef int joining = 0, around = game.table.cells[cell].around
    cdef Cell* near
    memset(joined, 0, 12 * sizeof(uint16_t))
    while around:
        near = &game.table.cells[cell + game.table.steps[lowest(around)]]
        around &= around - 1
        joined[near.shown + 1] |= prospects.values[near.index] & (1 << near.shown) - 1
        joined[near.shown - 1] |= prospects.values[near.index] & -1 << near.shown - 1
        joining |= 5 * (prospects.values[near.index] != 0) << near.shown >> 2
    return joining
