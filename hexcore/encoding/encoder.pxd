from libc.stdint cimport uint8_t, uint64_t

from hexcore.native.game cimport MAX_MOVES, MAX_SEATS, MAX_TILES, Game, Inventory, Move, Spelling


cdef struct Sight:                      # what a seat sees besides the layout
    uint64_t hands[MAX_SEATS]           # 0 where hidden
    uint64_t unseen[2]
    int counts[MAX_SEATS]
    int yard_sizes[2]
    int scores[MAX_SEATS]
    int mover


cdef enum:
    SIDE = 128      # of a grid that wraps round, and is wider than any layout with its moves


cdef class Numbering:
    cdef readonly int count
    cdef int starts[7]                  # by kind of move
    cdef int stacks_start, row_count, lowest_value, value_count
    cdef int cell_count, site_count
    cdef bint are_listed                # the placements, by the rules
    cdef uint8_t pairs[SIDE * SIDE][2]  # of those: by a pair's lesser square, across and then down
    cdef uint8_t anchors[SIDE * SIDE]   # these two hold 1 more than a row or a half, and are 0 between calls
    cdef uint8_t tops[SIDE * SIDE]

    cdef int number(self, const Inventory* laid, Game game, int size, int* found, long wanted) noexcept nogil
    cdef void mark(self, const Inventory* laid, int first_row, bint clearing) noexcept nogil
    cdef int placement(self, const Inventory* laid, int first_row, const Spelling* move) noexcept nogil


cdef class Encoder:
    cdef readonly tuple columns, shape
    cdef readonly Numbering numbering
    cdef int numbers[MAX_MOVES]         # of the moves that were last listed
    cdef uint8_t values[MAX_TILES][3]
    cdef int seats, set_count, tile_count, value_count, cell_count
    cdef int tile_marks, seat_marks, marks  # how many the game has

    cdef int take_stock(self, Inventory* laid, object position) except -1
    cdef void note(self, Inventory* laid, Game game, Move move, int seat) noexcept nogil
    cdef void lay(self, Inventory* laid, int number, const Spelling* spelling) noexcept nogil
    cdef void write(self, const Inventory* laid, const Sight* sight, int seat, float* at) noexcept nogil
    cdef int list_actions(self, Inventory* laid, Game game) noexcept nogil
    cdef Move find(self, Inventory* laid, Game game, long action) noexcept nogil
    cdef int describe(self, Inventory* laid, Game game, float* observation, uint8_t* mask) noexcept nogil
