# A position as the compact encoding sees it: a row for each tile, and a few numbers.

from libc.stdint cimport int8_t, uint8_t, uint64_t

from hexcore.native.game cimport MAX_SEATS, MAX_TILES, Game, Move, Spelling, kind_of


cdef struct Row:
    int cells[2][2]
    uint8_t values[3]       # as it lies, in the order of the cells or of the corners
    uint8_t height          # 1 on the table itself, and 0 if it is not laid
    int8_t pawns[2]         # on each half: a seat + 1, or 0


cdef struct Scene:
    Row rows[MAX_TILES]     # by set, and then by tile
    int row_count
    uint64_t hands[MAX_SEATS]   # 0 where hidden
    uint64_t unseen[2]
    int counts[MAX_SEATS]
    int yard_sizes[2]
    int scores[MAX_SEATS]
    int mover
    int out
    int due                 # the kind of move that the phase asks for


cdef int load_scene(Scene* scene, object position) except -1
cdef void follow(Scene* scene, Game game, Move move, int seat) noexcept nogil
cdef void look(Scene* scene, Game game) noexcept nogil


cdef inline void spell(Game game, Move move, Spelling* spelling) noexcept nogil:
    spelling.kind, spelling.value_count, spelling.cell_count = kind_of(move), 0, 0
    game.spell(move, spelling)
