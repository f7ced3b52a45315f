# Hextol's threats in two moves. Both start with a tile laid outwards from an open cell, with its other half
# on a cell that is *clear* of the layout.
#
# A *bridge* is two such tiles, a-x and x-b, whose clear halves touch. A *pinch* is one, a-b, whose clear half
# lies beside another open cell that takes b: any tile with a b then closes an area there.

from libc.stdint cimport uint16_t, uint64_t
from libc.string cimport memset

from hexcore.native.bits cimport bit, lowest
from hexcore.native.table cimport CENTRE, WIDTH, Table, cells_apart, step

cdef enum:
    MOST_STARTS = 64
    LONGEST_WALL = 48   # in steps along it
    TOUCHING = 0x003F   # the two halves of a meeting
    SHARED = 0x3F00


cdef struct Start:      # an open cell that lies by one wall
    int cell, value
    int clear           # the directions of its clear neighbours


cdef struct Starts:     # a set of them is a word
    int count
    Start listed[MOST_STARTS + 1]
    uint64_t of_value[10]
    uint64_t in_line[2][32]     # by q and by r, which wrap round


cdef struct Meetings:
    # By the gaps in r and q from one cell to another, and some directions from the first: those from the
    # second in which a neighbour touches one of the first's, or is the same.
    uint16_t ways[8][8][64]


cdef inline void find_meetings(Meetings* meetings) noexcept nogil:
    cdef int q, r, way, other, apart, ways, met
    memset(meetings, 0, sizeof(Meetings))
    for r in range(-3, 4):
        for q in range(-3, 4):
            for ways in range(1, 64):
                way, met = lowest(ways), meetings.ways[r & 7][q & 7][ways & ways - 1]
                for other in range(6 if ways == 1 << way else 0):
                    apart = cells_apart(CENTRE + step(way), CENTRE + q + r * WIDTH + step(other))
                    met |= ((apart == 1) | (apart == 0) << 8) << other
                meetings.ways[r & 7][q & 7][ways] = met | meetings.ways[r & 7][q & 7][1 << way]


cdef inline int meeting_of(const Meetings* meetings, const Start* one, const Start* other) noexcept nogil:
    cdef int q = other.cell % WIDTH - one.cell % WIDTH, r = other.cell // WIDTH - one.cell // WIDTH
    cdef bint is_near = (<unsigned int>(q + 3) < 7) & (<unsigned int>(r + 3) < 7)
    return meetings.ways[r & 7][q & 7][one.clear] & other.clear * 0x101 & -<int>is_near


cdef inline void index_starts(Starts* starts) noexcept nogil:
    cdef int i
    memset(starts.of_value, 0, sizeof(starts.of_value))
    memset(starts.in_line, 0, sizeof(starts.in_line))
    for i in range(starts.count):
        starts.of_value[starts.listed[i].value] |= bit(i)
        starts.in_line[0][starts.listed[i].cell % WIDTH & 31] |= bit(i)
        starts.in_line[1][starts.listed[i].cell // WIDTH & 31] |= bit(i)


cdef inline uint64_t starts_near(const Starts* starts, int cell) noexcept nogil:
    """At least those within three steps."""
    cdef uint64_t by_q = 0, by_r = 0
    cdef int gap
    for gap in range(-3, 4):
        by_q |= starts.in_line[0][cell % WIDTH + gap & 31]
        by_r |= starts.in_line[1][cell // WIDTH + gap & 31]
    return by_q & by_r


cdef inline int wall_between(Table* table, int start, int end) noexcept nogil:
    """The pips along the wall from one cell to another, by the shorter way round; 0 if that is too long."""
    cdef int around = table.cells[start].around
    cdef int[2] turns = [1, 5]
    cdef int[2] cells = [start, start]
    cdef int[2] walls = [   # the directions of the two ends of the wall beside it
        lowest(around & ~(around >> 1 | around << 5)), lowest(around & ~(around << 1 | around >> 5))
    ]
    cdef int pips[2]
    cdef int way, ahead, shown
    for way in range(2):
        pips[way] = table.cells[start + table.steps[walls[way]]].shown - 1
    for _ in range(LONGEST_WALL):
        for way in range(2):
            ahead = cells[way] + table.steps[walls[way] + turns[way]]
            shown = table.cells[ahead].shown
            pips[way] += shown - (shown != 0)
            cells[way] = cells[way] if shown else ahead
            walls[way] += turns[way] if shown else turns[1 - way]
            walls[way] -= 6 * (walls[way] >= 6)
        if cells[0] == end or cells[1] == end:
            return max(pips[0] * (cells[0] == end), pips[1] * (cells[1] == end))
    return 0
