# The hexagonal table: its cells, the rim of empty cells beside the layout, and a journal to rewind by.
#
# The grid is centred on a laid cell and reaches further than all the tiles in a line, so it has no edge
# that a game could meet.

from libc.stdint cimport uint8_t, uint16_t, uint64_t
from libc.string cimport memcpy


cdef enum:
    WIDTH = 236
    CELLS = WIDTH * WIDTH
    CENTRE = WIDTH // 2 * WIDTH + WIDTH // 2
    MAX_RIM = 464       # eight cells a tile, since a file may list its tiles in any order
    MAX_JOURNAL = 2048
    MAX_SPOTS = 128
    ALL_PIPS = 1023     # bit p stands for p pips
    TOUCHED = 1024      # set beside those in a cell that is laid or on the rim, for games of two-cell tiles


cdef struct Cell:
    uint16_t refused    # the values that may not lie here, as the game encodes them
    uint16_t note       # the game's own
    uint16_t index      # on the rim: its place there. Laid: its spot, counted in order of laying
    uint8_t shown       # pips + 1, or 0 while empty
    uint8_t around      # bit d: the neighbour in direction d is laid


cdef struct Change:
    uint64_t before     # packed
    int cell


cdef struct Rim:
    int size
    int spots           # cells laid
    int changes         # length of the journal
    uint16_t cells[MAX_RIM]


# The eight cells round a two-cell tile that points in direction d, in order:
#
#       1 0 7       The first half, x, touches 0 to 4.
#      2 x y 6      The second, y, touches 4 to 7, and 0.
#       3 4 5
cdef struct Ring:
    int offsets[8]      # from x
    uint8_t around[8]   # the directions in which each of them meets the tile
    uint64_t marks[8]   # those, and TOUCHED, as a packed cell


cdef struct Table:
    Rim rim
    int steps[12]       # the six directions, twice over to save a modulo
    Ring rings[6]
    Change journal[MAX_JOURNAL]
    Cell cells[CELLS]


cdef inline uint64_t packed(Cell cell) noexcept nogil:
    """A cell as one word, in which several fields can be tested or set at once."""
    cdef uint64_t word = 0
    memcpy(&word, &cell, sizeof(Cell))
    return word


cdef inline int step(int direction) noexcept nogil:
    """The same as `steps`, for where the direction is known when compiling."""
    cdef int[6] steps = [1, 1 - WIDTH, -WIDTH, -1, WIDTH - 1, WIDTH]
    return steps[direction % 6]


cdef inline void prepare_table(Table* table) noexcept nogil:
    """Sets up a table whose memory is all zeros."""
    cdef int direction, i
    cdef Ring* ring
    for i in range(12):
        table.steps[i] = step(i)
    for direction in range(6):
        ring = &table.rings[direction]
        for i in range(5):
            ring.offsets[i] = step(direction + 1 + i)
            ring.around[i] |= 1 << (direction + 4 + i) % 6
            ring.offsets[(4 + i) % 8] = step(direction) + step(direction + 4 + i)
            ring.around[(4 + i) % 8] |= 1 << (direction + 1 + i) % 6
        for i in range(8):
            ring.marks[i] = packed(Cell(TOUCHED, 0, 0, 0, ring.around[i]))


cdef inline Cell* edit(Table* table, int cell) noexcept nogil:
    """The cell, ready to be changed: `rewind` will put it back."""
    cdef Change* change = &table.journal[table.rim.changes]
    memcpy(&change.before, &table.cells[cell], sizeof(Cell))
    change.cell = cell
    table.rim.changes += 1
    return &table.cells[cell]


cdef inline void rewind(Table* table, int changes) noexcept nogil:
    cdef int i
    for i in range(table.rim.changes - 1, changes - 1, -1):
        memcpy(&table.cells[table.journal[i].cell], &table.journal[i].before, sizeof(Cell))
    table.rim.changes = changes


cdef inline void cover(Table* table, int cell, int pips, int refused) noexcept nogil:
    """Lays a hexagon. Its neighbours have yet to be told."""
    cdef Cell* covered = edit(table, cell)
    cdef int last
    if covered.around:
        table.rim.size -= 1
        last = table.rim.cells[table.rim.size]
        table.rim.cells[covered.index] = last
        edit(table, last).index = covered.index
    covered.index = table.rim.spots
    covered.shown = pips + 1
    covered.refused = refused
    table.rim.spots += 1


cdef inline void surround(
    Table* table, int cell, int size, const int* offsets, const uint64_t* marks, const int* refused,
    int barred
) noexcept nogil:
    """Tells the cells round a new tile of it, and puts on the rim those that had no neighbour.

    Cell i gains `marks[i]` and `refused[i]`. Bit i of `barred` keeps it off the rim, and promises that
    nothing will be laid there. Until the next move these cells may be changed without `edit`.
    """
    cdef Change* change = &table.journal[table.rim.changes]
    cdef uint64_t near, fresh
    cdef int i, at, rim_size = table.rim.size
    for i in range(size):
        at = cell + offsets[i]
        memcpy(&near, &table.cells[at], sizeof(Cell))
        change[i].before, change[i].cell = near, at
        fresh = -<uint64_t>(near & packed(Cell(0, 0, 0, 255, 255)) | barred & 1 << i == 0)
        near |= marks[i] | refused[i] * packed(Cell(1, 0, 0, 0, 0))
        near |= rim_size * packed(Cell(0, 0, 1, 0, 0)) & fresh
        memcpy(&table.cells[at], &near, sizeof(Cell))
        table.rim.cells[rim_size] = at
        rim_size -= fresh
    table.rim.changes += size
    table.rim.size = rim_size


cdef inline void cover_pair(
    Table* table, int cell, int direction, int first, int second, const int* refused, int barred
) noexcept nogil:
    """Lays a two-cell tile, and adds to what each cell of its ring refuses."""
    cdef int other = cell + table.steps[direction]
    cdef Ring* ring = &table.rings[direction]
    cover(table, cell, first, TOUCHED | ALL_PIPS)
    cover(table, other, second, TOUCHED | ALL_PIPS)
    table.cells[cell].around |= 1 << direction
    table.cells[other].around |= (8 << direction | 8 << direction >> 6) & 63
    surround(table, cell, 8, ring.offsets, ring.marks, refused, barred)


cdef inline int laid_ring(Table* table, int cell, int direction) noexcept nogil:
    """Bit i: cell i of the ring is laid."""
    cdef int first = table.cells[cell].around * 0x1041  # three copies, so that a shift rotates
    cdef int second = table.cells[cell + table.steps[direction]].around * 0x1041
    return (first >> (direction + 1) & 15) | (second >> (direction + 4) & 15) << 4


cdef inline int cells_apart(int cell, int other) noexcept nogil:
    """In steps."""
    cdef int q = cell % WIDTH - other % WIDTH, r = cell // WIDTH - other // WIDTH
    return max(q, -q, r, -r, q + r, -q - r)
