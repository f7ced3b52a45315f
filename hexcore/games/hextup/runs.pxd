# The runs of sequential Hextup, and how each could grow.
#
# A run that ends in k grows by its *link*, the tile with k and k + 1, laid with its k in a *corner*: an empty
# cell beside both the run's k - 1 and some k. Or any k + 1 goes in a *gap*: an empty cell beside the run's k
# and some k + 1. Downwards it is the same.

from libc.stdint cimport uint64_t

from hexcore.games.hextiles.fitting cimport outward_directions
from hexcore.games.hextup.prospects cimport Prospects
from hexcore.games.hextup.rules cimport Hextup
from hexcore.native.bits cimport Wide, count, lowest, wide_bit, wide_lowest
from hexcore.native.table cimport Cell

cdef enum:
    MOST_RUNS = 21      # of two values or more, among seven
    MOST_OPENINGS = 8
    ANY_PIPS = 15       # which no cell refuses

cdef enum:
    HELD, TO_DRAW, SPENT, NOT_NEEDED, LINK_STATES


cdef struct End:
    int link            # its state
    int held            # how many links in a row are in hand, from this one on
    int unspent         # and how many are in hand or still to draw
    int wanted          # the next value
    int corner_count, gap_count, room_count
    int corners[MOST_OPENINGS]
    int gaps[MOST_OPENINGS]
    int rooms[MOST_OPENINGS]    # the empty cells beside it, which may become gaps


cdef struct Run:        # all those of one seat that have the same values
    int values
    Wide spots
    End ends[2]         # downwards and upwards


cdef struct Runs:
    int count
    Run each[MOST_RUNS]


cdef inline uint64_t link_from(Hextup game, int pips) noexcept nogil:
    """To the value above."""
    return game.with_pips[pips] & game.with_pips[pips + 1]


cdef inline int state_of(uint64_t link, uint64_t hand, uint64_t yard) noexcept nogil:
    return HELD if link & hand else TO_DRAW if link & yard else SPENT


cdef inline void find_runs(
    Hextup game, const Prospects* prospects, Wide owned, uint64_t hand, uint64_t yard, Runs* runs
) noexcept nogil:
    cdef int i, spot, values
    runs.count = 0
    while owned:
        spot = wide_lowest(owned)
        owned &= owned - 1
        values = prospects.values[spot]
        if count(values) < 2:
            continue
        i = 0
        while i < runs.count and runs.each[i].values != values:
            i += 1
        if i == runs.count:
            runs.each[i].values, runs.each[i].spots = values, 0
            runs.count += 1
        runs.each[i].spots |= wide_bit(spot)
    for i in range(2 * runs.count):
        survey_end(game, &runs.each[i >> 1], i & 1, hand, yard)


cdef inline void survey_end(Hextup game, Run* run, bint upwards, uint64_t hand, uint64_t yard) noexcept nogil:
    cdef End* end = &run.ends[upwards]
    cdef int step = 1 if upwards else -1, last = lowest(run.values) + upwards * (count(run.values) - 1)
    cdef int i, state, needed = game.max_pips - last if upwards else last - game.min_pips
    cdef Wide lasts = run.spots & game.spots.showing[last]
    end.link, end.wanted = NOT_NEEDED, last + step
    end.held = end.unspent = end.corner_count = end.gap_count = end.room_count = 0
    for i in range(needed):
        state = state_of(link_from(game, last + i if upwards else last - i - 1), hand, yard)
        end.link = end.link if i else state
        end.held += state == HELD and end.held == i
        end.unspent += state != SPENT and end.unspent == i
    if needed:
        end.corner_count = openings(game, run.spots & game.spots.showing[last - step], last, end.corners)
        end.gap_count = openings(game, lasts, end.wanted, end.gaps)
        end.room_count = openings(game, lasts, ANY_PIPS, end.rooms)


cdef inline int openings(Hextup game, Wide spots, int pips, int* cells) noexcept nogil:
    """Lists the empty cells beside some spots that would take a value, and leave room for the other half."""
    cdef int cell, direction, found = 0
    while spots:
        for direction in range(6):
            cell = game.spots.cells[wide_lowest(spots)] + game.table.steps[direction]
            if takes(&game.table.cells[cell], pips) and found < MOST_OPENINGS:
                cells[found] = cell
                found += outward_directions(game.table, cell) != 0 and not is_among(cell, cells, found)
        spots &= spots - 1
    return found


cdef inline bint takes(const Cell* cell, int pips) noexcept nogil:
    return not cell.shown and not cell.refused >> pips & 1


cdef inline bint is_among(int cell, const int* cells, int size) noexcept nogil:
    cdef int i
    for i in range(size):
        if cells[i] == cell:
            return True
    return False


cdef inline bint opens_gap(Hextup game, const End* end, int cell, int other) noexcept nogil:
    """Whether the wanted value on a cell, with the tile's other half on another, would do so."""
    cdef int direction, near
    for direction in range(6):
        near = cell + game.table.steps[direction]
        if near != other and is_among(near, end.rooms, end.room_count):
            return True
    return False


cdef inline int links_outside(Hextup game, int values, uint64_t tiles) noexcept nogil:
    """How many of some tiles are links that a run still needs."""
    cdef int pips, found = 0
    for pips in range(game.min_pips, game.max_pips):
        found += values >> pips & 3 != 3 and link_from(game, pips) & tiles != 0
    return found


cdef inline int taken_from(const int* cells, int size, int cell, int other) noexcept nogil:
    """Of some openings, a tile takes none (0), some (1) or all (2)."""
    cdef int taken = is_among(cell, cells, size) + is_among(other, cells, size)
    return (taken > 0) + (0 < taken == size)


cdef inline float promise_of(Hextup game, const Runs* runs, uint64_t hand, uint64_t yard) noexcept nogil:
    """Of a seat's best run, or of one that it has yet to begin."""
    cdef const Run* run
    cdef float best = promise_with(game, 0, hand, yard)
    cdef int i
    for i in range(runs.count):
        run = &runs.each[i]
        best = max(
            best, promise_with(game, run.values, hand, yard) - setback(&run.ends[0]) - setback(&run.ends[1])
        )
    return best


cdef inline float promise_with(Hextup game, int values, uint64_t hand, uint64_t yard) noexcept nogil:
    """A run that waits gets blocked, so a link is worth more kept than laid, until none is left to draw."""
    cdef float value_worth = 0.5 if links_outside(game, values, yard) else 1.5
    return value_worth * max(count(values), 1) + links_outside(game, values, hand | yard)


cdef inline float setback(const End* end) noexcept nogil:
    if end.link == NOT_NEEDED or (end.link != SPENT and end.corner_count):
        return 0
    return 0.15 if end.gap_count else 0.4 if end.room_count else 100
