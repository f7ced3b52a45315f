"""Compact action numbers. docs/models.md lists them.

The table has no edge, but every placement touches a tile. So it is numbered by its *anchor*, the first row of
those that it touches, and by its *site*: where it lies, as seen from that tile.
"""

cimport cython

from hexcore.encoding.scene cimport Row, spell
from hexcore.native.game cimport DRAW, PASS, PAWN, PLACE, STEP, SWAP, TAKE, face_of

from hexcore.model import DIRECTIONS, neighbours

cdef enum:
    SITES = 30

cdef int[6] STEPS_Q = [step[0] for step in DIRECTIONS]
cdef int[6] STEPS_R = [step[1] for step in DIRECTIONS]
cdef int[9] DIRECTION_OF = [dict(zip(DIRECTIONS, range(6))).get((i // 3 - 1, i % 3 - 1), 0) for i in range(9)]
cdef int[6] SHARED_CORNERS = [1, 0, 0, 2, 2, 1]  # of a one-cell tile, with the neighbour in each direction


def sites():
    """The pairs of cells that touch a tile on 0,0 and 1,0."""
    own = {(0, 0), (1, 0)}
    ring = {near for cell in own for near in neighbours(cell)} - own
    return sorted({tuple(sorted((cell, near))) for cell in ring for near in set(neighbours(cell)) - own})


@cython.final
cdef class Numbering:
    def __cinit__(self, rules):
        self.row_count, self.has_board = len(rules.tiles) * rules.set_count, bool(rules.fixed_board)
        self.has_two_cells = bool(rules.links)
        self.lowest_value, self.value_count = rules.values[0], len(rules.values)
        halves, faces = 2 * self.row_count, self.value_count * self.value_count
        if self.has_board:
            self.count = number_pairs(self, rules)
        elif self.has_two_cells:
            prepare_sites(self)
            self.stacks_start = self.row_count * SITES * faces
            self.count = self.stacks_start + 6 * halves
        else:
            self.count = self.row_count * 6 * faces
        sizes = {PAWN: halves, STEP: halves * halves, TAKE: self.row_count} if rules.pawns_a_seat else {}
        for kind, size in (sizes | {DRAW: 1, PASS: 1, SWAP: len(rules.tiles) * rules.has_swaps}).items():
            self.starts[kind] = self.count
            self.count += size

    cdef int number(self, const Scene* scene, Game game, int size, int* numbers, long wanted) noexcept nogil:
        """For the legal moves in the scratch of a game, which is in the scene's position.

        It stops at a move whose number is `wanted`, and returns its place, or else -1.
        """
        cdef Spelling move
        cdef int i, detail, found = -1, first_row = (game.core.mover & game.own_sets) * game.tile_count
        self.mark(scene, first_row, False)
        for i in range(size):
            spell(game, game.scratch[i], &move)
            detail = 0
            if move.kind == PLACE:
                detail = self.placement(scene, first_row, &move)
            elif move.kind == SWAP:
                detail = game.tile_of_face[face_of(game.scratch[i])]
            elif move.cell_count:
                detail = self.tops[place_of(move.cells[0])] - 1
            if move.kind == STEP:
                detail = 2 * self.row_count * detail + self.tops[place_of(move.cells[1])] - 1
            numbers[i] = self.starts[move.kind] + (detail >> (move.kind == TAKE))
            if numbers[i] == wanted:
                found = i
                break
        self.mark(scene, first_row, True)
        return found

    cdef void mark(self, const Scene* scene, int first_row, bint clearing) noexcept nogil:
        """Notes each cell's top half, and the first row beside it. Rows are counted on from `first_row`."""
        cdef const Row* row
        cdef int number, half, i, place, top
        for number in reversed(range(0 if self.has_board else self.row_count)):
            row = row_at(scene, first_row + number)
            for half in range(1 + self.has_two_cells if row.height else 0):
                place = place_of(row.cells[half])
                top = self.tops[place]
                if clearing or not top or row.height > row_at(scene, first_row + (top - 1) // 2).height:
                    self.tops[place] = 0 if clearing else 2 * number + half + 1
                for i in range(6):
                    place = wrapped(row.cells[half][0] + STEPS_Q[i], row.cells[half][1] + STEPS_R[i])
                    self.anchors[place] = 0 if clearing else number + 1

    cdef int placement(self, const Scene* scene, int first_row, const Spelling* move) noexcept nogil:
        cdef const int* cell = move.cells[0]
        cdef const int* other = move.cells[<int>self.has_two_cells]
        if self.has_board:
            return self.pairs[min(place_of(cell), place_of(other))][cell[0] == other[0]]
        if self.tops[place_of(cell)]:  # the cells below say which tile it is
            return self.stacks_start + 6 * (self.tops[place_of(cell)] - 1) + direction(cell, other)
        cdef uint8_t anchor = self.anchors[place_of(cell)] - 1  # 255 if it touches none
        anchor = min(anchor, <uint8_t>(self.anchors[place_of(other)] - 1))
        cdef const Row* row = row_at(scene, first_row + anchor)
        cdef int site, turn, first, second, q = cell[0] - row.cells[0][0], r = cell[1] - row.cells[0][1]
        if self.has_two_cells:
            turn = direction(row.cells[0], row.cells[1])
            site = self.sites[turn][q + REACH][r + REACH][direction(cell, other)]
            site, first, second = SITES * anchor + site // 2, site & 1, ~site & 1
        else:  # the anchor says what is at the corner that they share
            turn = direction(cell, row.cells[0])
            first, second = (SHARED_CORNERS[turn] + 1) % 3, (SHARED_CORNERS[turn] + 2) % 3
            site = 6 * anchor + turn
        site = site * self.value_count + move.values[first] - self.lowest_value
        return site * self.value_count + move.values[second] - self.lowest_value


cdef inline const Row* row_at(const Scene* scene, int number) noexcept nogil:
    return &scene.rows[number - scene.row_count if number >= scene.row_count else number]


cdef inline int wrapped(int q, int r) noexcept nogil:
    return (r & SIDE - 1) * SIDE + (q & SIDE - 1)


cdef inline int place_of(const int* cell) noexcept nogil:
    return wrapped(cell[0], cell[1])


cdef inline int direction(const int* cell, const int* neighbour) noexcept nogil:
    return DIRECTION_OF[3 * (neighbour[0] - cell[0]) + neighbour[1] - cell[1] + 4]


cdef int number_pairs(Numbering numbering, rules) except -1:
    """In reading order. Returns how many there are."""
    cdef int found = 0
    for row, column in sorted([square[::-1] for square in rules.squares]):
        for link, (across, down) in enumerate(rules.links):
            if (column + across, row + down) in rules.squares:
                numbering.pairs[wrapped(column, row)][link] = found
                found += 1
    return found


cdef int prepare_sites(Numbering numbering) except -1:
    """The sites turn with the anchor, so that a number means the same however that lies."""
    for site, cells in enumerate(sites()):
        for turn in range(6):
            for way, ((q, r), (other_q, other_r)) in enumerate([cells, cells[::-1]]):
                towards = DIRECTIONS.index((other_q - q, other_r - r))
                numbering.sites[turn][q + REACH][r + REACH][towards] = 2 * site + way
            cells = [(q + r, -q) for q, r in cells]
    return 0
