"""Hexomino: one-cell tiles with a value at three corners, which must agree where they meet."""

from hexcore.native.bits cimport bit, count, lowest
from hexcore.native.game cimport (
    PASS, PLACE, SWAP, Move, Spelling, cell_key, cell_of, face_of, kind_of, make_move
)
from hexcore.native.table cimport CENTRE, Cell, cover, packed, surround

from hexcore.common import PositionError
from hexcore.games.hexomino._tiles import opening_rank, points_of
from hexcore.model import cell_text, neighbours

CORNER_NAMES = ("top", "lower right", "lower left")

# The key seeds the bag's shuffle. If a free swap left it alone, a run of swaps could go round for ever.
cdef uint64_t FREE_SWAP_KEY = 0x2545F4914F6CDD1DULL


cdef class Hexomino(Game):
    def __cinit__(self, rules):
        self.lay_table()
        self.numbers = rules.options["side"] == "numbers"
        self.hand_size, self.blocked_cost = rules.options["hand_size"], rules.options["blocked_cost"]
        for tile, values in enumerate(rules.tiles):
            triple = values[0] == values[2]
            self.triples |= triple << tile
            self.opening_ranks[tile] = opening_rank(values)
            for sides in range(7):
                self.scores[tile][sides] = points_of(values, sides, rules.options["side"])
            for rotation in range(1 if triple else 3):
                prepare_face(self, tile, rotation, values[rotation:] + values[:rotation])

    @property
    def profile(self):
        return "hexomino" if self.numbers else "hexomino-colours"

    def check_board(self, layout):
        Game.check_board(self, layout)
        for number, placement in enumerate(layout.board):
            fault = mirror_fault(placement) or corner_fault(placement, layout.board[:number])
            if fault:
                raise PositionError.at(("board", number), fault, "check that tile")

    def audit(self, layout, holdings):
        if holdings.yard_sizes[0] and 0 in holdings.counts:
            raise PositionError.at(
                "hands", "one is empty, but a hand is refilled while the bag has tiles", "fill it"
            )

    def load(self, layout):
        Game.load(self, layout)
        for placement in layout.board:
            face = 3 * self.rules.tile_number(placement.values)
            while tuple(self.values[face][:3]) != placement.values and face % 3 < 2:
                face += 1
            lay(self, self.cell_at(placement.cells[0]), face)

    def explain(self, action, layout):
        cell = action.cells[0]
        laid = {placement.cells[0] for placement in layout.board}
        if cell in laid:
            return f"{cell_text(cell)} is taken"
        sides = len(laid.intersection(neighbours(cell)))
        if sides < sides_needed(self):
            needed = "two sides" if sides_needed(self) == 2 else "one side"
            return f"a tile must touch at least {needed}, and this touches {sides}"
        return mirror_fault(action) or corner_fault(action, layout.board)

    cdef Move open_game(self, uint64_t* rng) noexcept nogil:
        cdef int seat, tile, best = -1
        self.fill_yard(0, bit(self.tile_count) - 1, rng)
        for seat in range(self.seats):
            for _ in range(self.hand_size):
                tile = self.core.yards[0][self.core.yard_sizes[0] - 1]
                self.draw(seat)
                if best < 0 or self.opening_ranks[tile] > self.opening_ranks[best]:
                    best, self.core.mover = tile, seat
        self.play(make_move(PLACE, 3 * best, 0, CENTRE))
        return make_move(PLACE, 3 * best, 0, CENTRE)

    cdef int list_placements(self, uint64_t tiles, Move* moves) noexcept nogil:
        cdef int i, rotation, cell, found = 0
        cdef uint64_t fitting
        for i in range(self.table.rim.size):
            cell = self.table.rim.cells[i]
            if not tiles & fitting_at(self, cell):
                continue
            for rotation in range(3):
                fitting = tiles & self.fits[self.table.cells[cell].refused][rotation]
                while fitting:
                    moves[found] = make_move(PLACE, 3 * lowest(fitting) + rotation, 0, cell)
                    fitting &= fitting - 1
                    found += 1
        return found

    cdef int list_blocked(self, Move* moves) noexcept nogil:
        cdef uint64_t tiles = self.core.hands[self.core.mover]
        cdef int found = 0
        if not self.core.yard_sizes[0]:
            moves[0] = make_move(PASS, 0, 0, 0)
            return 1
        while tiles:
            moves[found] = make_move(SWAP, 3 * lowest(tiles), 0, 0)
            tiles &= tiles - 1
            found += 1
        return found

    cdef uint64_t placeable(self, uint64_t tiles) noexcept nogil:
        cdef uint64_t found = 0
        cdef int i
        for i in range(self.table.rim.size):
            found |= fitting_at(self, self.table.rim.cells[i])
        return found & tiles

    cdef int points(self, Move move) noexcept nogil:
        if kind_of(move) == PLACE:
            return self.scores[face_of(move) // 3][count(self.table.cells[cell_of(move)].around)]
        return -self.blocked_cost if self.core.hands[self.core.mover] else 0

    cdef void enact(self, Move move) noexcept nogil:
        self.core.scores[self.core.mover] += Hexomino.points(self, move)
        if kind_of(move) == PLACE:
            lay(self, cell_of(move), face_of(move))
        elif kind_of(move) == SWAP and not self.blocked_cost:
            self.core.layout_key += FREE_SWAP_KEY
        self.core.mover = self.core.mover + 1 if self.core.mover + 1 < self.seats else 0

    cdef bint is_over(self) noexcept nogil:
        cdef uint64_t fitting = self.placeable(~<uint64_t>0)
        cdef int seat
        for seat in range(self.seats):
            if fitting & self.core.hands[seat]:
                return False
        return not fitting & self.yard_tiles(0)

    cdef int final_score(self, int seat) noexcept nogil:
        return self.core.scores[seat] - (self.pips_in(self.core.hands[seat]) if self.numbers else 0)

    cdef void spell(self, Move move, Spelling* spelling) noexcept nogil:
        cdef int corner
        if kind_of(move) != PASS:
            spelling.value_count = 3
            for corner in range(3):
                spelling.values[corner] = self.values[face_of(move)][corner]
        if kind_of(move) == PLACE:
            spelling.cell_count = 1
            self.locate(cell_of(move), spelling.cells[0])


cdef void prepare_face(Hexomino game, int tile, int rotation, values):
    cdef int face = 3 * tile + rotation, direction, subset, corner, pattern
    cdef int[3] ranks = [value - game.rules.options["min_pips"] + 1 for value in values]
    cdef int[6] own_corners = [1, 0, 0, 2, 2, 1]    # the corner shared with the neighbour in each direction
    cdef int[6] their_corners = [2, 2, 1, 1, 0, 0]
    game.tile_of_face[face] = tile
    game.values[face] = values
    for direction in range(6):
        game.demands[face][direction] = ranks[own_corners[direction]] << 3 * their_corners[direction]
    for subset in range(8):
        pattern = 0
        for corner in range(3):
            pattern |= (subset >> corner & 1) * ranks[corner] << 3 * corner
        game.fits[pattern][rotation] |= bit(tile)
        game.fits[pattern][3] |= bit(tile)


cdef void lay(Hexomino game, int cell, int face) noexcept nogil:
    cdef uint64_t marks[6]
    cdef int direction
    for direction in range(6):
        marks[direction] = packed(Cell(0, 0, 0, 0, 1 << (direction + 3) % 6))
    cover(game.table, cell, 0, 0)
    surround(game.table, cell, 6, game.table.steps, marks, game.demands[face], 0)
    game.core.laid += 1
    game.core.layout_key ^= cell_key(game, cell, face)


def corners_of(placement):
    """Each value by its corner, which is named after the cell that has it at the top."""
    q, r = placement.cells[0]
    return dict(zip([(q, r), (q, r + 1), (q - 1, r + 1)], placement.values))


def mirror_fault(placement):
    low, middle, high = sorted(placement.values)
    if placement.values not in ((low, middle, high), (middle, high, low), (high, low, middle)):
        return (
            f"a tile turns but does not flip, so {low}{middle}{high} lies only as itself, "
            f"{middle}{high}{low} or {high}{low}{middle}"
        )
    return None


def corner_fault(placement, board):
    for other in board:
        theirs = corners_of(other)
        for name, (corner, value) in zip(CORNER_NAMES, corners_of(placement).items()):
            if theirs.get(corner, value) != value:
                return (
                    f"the values at a corner must be equal, but the {value} at its {name} meets a "
                    f"{theirs[corner]} of the tile on {cell_text(other.cells[0])}"
                )
    return None
