# All that a search knows of a game.

from libc.stdint cimport uint8_t, uint32_t, uint64_t

from hexcore.native.bits cimport Wide, mix
from hexcore.native.table cimport WIDTH, Rim, Table

#  29  27 26      19 18 16 15             0
# | kind |   face   | dir |      cell      |      A face is a tile, turned one way.
ctypedef uint32_t Move

cdef enum:
    PLACE, DRAW, PASS, SWAP, PAWN, STEP, TAKE

cdef enum:
    NO_MOVE = 7 << 27
    FACE_SHIFT = 19
    MAX_SEATS = 4
    MAX_TILES = 56
    MAX_MOVES = 32768   # above the most that any layout allows: see docs/design.md


cdef struct Core:
    uint64_t hands[MAX_SEATS]       # bit t: holds tile t
    uint64_t layout_key             # hash of all that the game itself keeps
    int scores[MAX_SEATS]
    int mover
    int decided                     # the winners as bits, once a move has won outright
    int out                         # bit s: seat s has left the game
    int laid                        # tiles laid so far
    bint shuffled                   # a swap has made the order of the boneyard unknown
    int yard_sizes[2]
    uint8_t yards[2][MAX_TILES]     # drawn from the end. The second is for games with a set a seat


cdef struct Snapshot:
    Core core
    Wide own[24]
    Rim rim


cdef struct Hidden:
    uint64_t unseen[2]              # of each set, the tiles that could be anywhere
    int counts[MAX_SEATS]           # how many of them each seat holds
    bint in_yard[2]                 # whether the rest make up the boneyard


cdef struct Spelling:               # a move as the user writes it
    int kind
    int value_count
    int values[3]
    int cell_count
    int cells[2][2]


cdef struct LaidTile:
    int cells[2][2]
    uint8_t values[3]               # in the order of the cells or of the corners
    uint8_t height                  # 1 on the table itself, and 0 if it is not laid
    uint8_t marks[2]                # for each of the game's own columns about a tile: seats, as bits


cdef struct Inventory:              # a layout as the compact encoding has it. See `Rules.own_columns`
    LaidTile rows[MAX_TILES]        # by set, and then by tile
    uint8_t seat_marks[2]           # for each of those about a seat: seats, as bits
    uint8_t marks                   # a bit for each of those about the position


cdef struct Value:
    float share[MAX_SEATS]          # of first place
    float tie[MAX_SEATS]            # the chance of sharing it
    float score[MAX_SEATS]          # at the end


cdef struct Duel:                   # two seats take placements that exclude others; who cannot, loses
    Wide mine
    Wide theirs
    Wide group_ends                 # placements are numbered by tile; these are the last of each
    bint side                       # tells the two seats apart
    Wide excludes[128]
    Move moves[128]


cdef class Game


cdef class Dealer:                  # knows more of the unseen tiles than how many each seat holds
    cdef void deal(self, Game game, uint64_t* rng) noexcept nogil


cdef class Game:
    cdef Core core
    cdef Hidden hidden
    cdef public Dealer dealer       # if not None, it deals the unseen hands
    cdef Table* table               # NULL in a game with a board of its own
    cdef void* own                  # the game's further state, which snapshots carry
    cdef int own_size
    cdef Move* scratch              # MAX_MOVES, free for any method that calls no other user of it
    cdef int origin[2]              # the user's coordinates of the table's centre
    cdef uint64_t salt              # hash of the rules
    cdef uint8_t tile_of_face[256]
    cdef int tile_sums[MAX_TILES]
    cdef int tile_count
    cdef int own_sets               # 1 where each seat has a set of its own, else 0
    cdef bint open_hands            # as the rules say, unless self-play changes it
    cdef readonly int seats
    cdef readonly bint has_points
    cdef readonly bint ends_suddenly  # `winning_tiles` may find some
    cdef readonly object rules
    cdef public object loaded_layout, loaded_holdings

    # The rules. A game overrides the first six, and the others where it differs.
    cdef int list_placements(self, uint64_t tiles, Move* moves) noexcept nogil
    cdef uint64_t placeable(self, uint64_t tiles) noexcept nogil
    cdef void enact(self, Move move) noexcept nogil
    cdef bint is_over(self) noexcept nogil
    cdef Move open_game(self, uint64_t* rng) noexcept nogil
    cdef void spell(self, Move move, Spelling* spelling) noexcept nogil
    cdef int list_blocked(self, Move* moves) noexcept nogil
    cdef int list_moves(self, Move* moves) noexcept nogil
    cdef Move random_move(self, uint64_t* rng) noexcept nogil
    cdef int points(self, Move move) noexcept nogil
    cdef void settle(self) noexcept nogil
    cdef void hands_changed(self) noexcept nogil
    cdef int final_score(self, int seat) noexcept nogil
    cdef int winners(self) noexcept nogil
    cdef uint32_t move_key(self, Move move) noexcept nogil
    cdef void annotate(self, Inventory* inventory) noexcept nogil

    # What a search may know without searching, all optional.
    cdef int plies_left(self) noexcept nogil
    cdef void margin_bounds(self, int seat, int* low, int* high) noexcept nogil
    cdef void settle_margin(self, int seat, int target, int* low, int* high) noexcept nogil
    cdef bint is_plainly_legal(self, Move move) noexcept nogil
    cdef int list_hopeful(self, int target, Move* moves, int* others) noexcept nogil
    cdef int drop_refuted(self, Move reply, int target, Move* moves, int size, int* others) noexcept nogil
    cdef void rate_for_proof(self, const Move* moves, int size, float* merits) noexcept nogil
    cdef uint64_t winning_tiles(self, int seat, uint64_t tiles) noexcept nogil
    cdef bint as_duel(self, Duel* duel) noexcept nogil

    # The same for every game.
    cdef int keep_own(self, void* own, int size) except -1
    cdef int lay_table(self) except -1
    cdef int cell_at(self, object coordinates) except -1
    cdef void locate(self, int cell, int* coordinates) noexcept nogil
    cdef void clear(self) noexcept nogil
    cdef void fill_yard(self, int yard, uint64_t tiles, uint64_t* rng) noexcept nogil
    cdef void draw(self, int seat) noexcept nogil
    cdef uint64_t yard_tiles(self, int yard) noexcept nogil
    cdef int pips_in(self, uint64_t tiles) noexcept nogil
    cdef void play(self, Move move) noexcept nogil
    cdef void save(self, Snapshot* snapshot) noexcept nogil
    cdef void restore(self, const Snapshot* snapshot) noexcept nogil
    cdef uint64_t key(self) noexcept nogil
    cdef Hidden view_as(self, int seat) noexcept nogil
    cdef void redeal(self, uint64_t* rng) noexcept nogil
    cdef void final_value(self, Value* value) noexcept nogil
    cdef int final_margin(self, int seat) noexcept nogil


cdef inline Move make_move(int kind, int face, int direction, int cell) noexcept nogil:
    return kind << 27 | face << FACE_SHIFT | direction << 16 | cell


cdef inline int kind_of(Move move) noexcept nogil:
    return move >> 27


cdef inline int face_of(Move move) noexcept nogil:
    return move >> FACE_SHIFT & 255


cdef inline int direction_of(Move move) noexcept nogil:
    return move >> 16 & 7


cdef inline int end_of(const Table* table, Move move) noexcept nogil:
    """The cell of a placement's second half."""
    return cell_of(move) + table.steps[direction_of(move)]


cdef inline int cell_of(Move move) noexcept nogil:
    return move & 0xFFFF


cdef inline float lead_of(const float* scores, int seats, int seat) noexcept nogil:
    """A seat's score less the best other."""
    cdef float best = -1e30
    cdef int other
    for other in range(seats):
        if other != seat and scores[other] > best:
            best = scores[other]
    return scores[seat] - best


cdef inline uint64_t cell_key(Game game, int cell, int content) noexcept nogil:
    """The same wherever the table is centred, so that transpositions outlive a reload."""
    return mix(<uint64_t>(cell + game.origin[0] + game.origin[1] * WIDTH) << 20 | content)
