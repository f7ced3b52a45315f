"""Hextad: where three hexagons meet, two must add up to the third, which scores."""

from libc.stdlib cimport calloc, free
from libc.string cimport memset

from hexcore.games.hextiles.fitting cimport Fit, Fits, gather, outward_directions
from hexcore.games.hextiles.rules cimport word_of
from hexcore.games.hextiles.scoring cimport NO_FIT
from hexcore.games.hextiles.zones cimport ZONE_CELLS, Zones, mark_near
from hexcore.native.bits cimport bit, lowest, mix
from hexcore.native.game cimport FACE_SHIFT, PLACE, cell_key, end_of, kind_of, make_move
from hexcore.native.table cimport WIDTH, Table, cover_pair

from hexcore.common import PositionError
from hexcore.model import cell_text, neighbours, top_view


cdef class Hextad(ScoringHextiles):
    def __cinit__(self, rules):
        cdef int first, second, third, face
        self.memo = <Memo*>calloc(1, sizeof(Memo))
        if not self.memo:
            raise MemoryError
        self.checks_corners = rules.options["strict"]
        for first in range(10):
            for second in range(10):
                for third in range(10):
                    if is_sum(first, second, third):
                        self.corners[first + 1][second + 1].of[third] = max(first, second, third)
                    elif self.checks_corners:
                        self.refusals[first + 1][second + 1] |= 1 << third
        for face in range(MAX_FACES):
            first, second = self.faces.first[face], self.faces.second[face]
            for third in range(11):
                self.across[third][face] = self.corners[third][first + 1].of[second]
                if self.refusals[third][first + 1] >> second & 1:
                    self.faces.clashes[face] |= 1 << third
                else:
                    self.faces.words[face >> 6].beside[third] |= bit(face & 63)

    def __dealloc__(self):
        free(self.memo)

    @property
    def profile(self):
        return "hextad" if self.checks_corners else "hextad-lenient"

    def audit(self, layout, holdings):
        shown = {cell: top.value for cell, top in top_view(layout.board).items()}
        fault = invalid_corner(shown, shown) if self.checks_corners else None
        if fault:
            raise PositionError.at("board", fault, "check those tiles, or set the option strict to false")

    def explain_pips(self, action, touching):
        shown = {**touching[0], **touching[1], **dict(zip(action.cells, action.values))}
        return f"every corner must be a sum, but {invalid_corner(shown, action.cells)}"

    cdef int lay(self, Move move) noexcept nogil:
        cdef Table* table = self.table
        cdef int cell = cell_of(move), direction = direction_of(move), face = face_of(move), i
        cdef int first = self.faces.first[face], second = self.faces.second[face]
        cdef size_t shown[8]
        cdef int refused[8]
        cdef int points = read_ring(self, move, shown)
        cdef const uint16_t* by_first = self.refusals[first + 1]
        cdef const uint16_t* by_second = self.refusals[second + 1]
        for i in range(8):
            refused[i] = (by_first if i < 4 else by_second)[shown[(i + 1) & 7]]
            refused[i] |= (by_first if 1 <= i <= 4 else by_second)[shown[(i + 7) & 7]]
        refused[0] |= by_first[second + 1]
        refused[4] |= by_first[second + 1]
        self.laid_moves[self.core.laid] = move
        cover_pair(table, cell, direction, first, second, refused, 0)
        self.core.layout_key ^= cell_key(self, cell, first)
        self.core.layout_key ^= cell_key(self, cell + table.steps[direction], second)
        return points

    cdef int points(self, Move move) noexcept nogil:
        cdef size_t shown[8]
        return read_ring(self, move, shown) if kind_of(move) == PLACE else 0

    cdef int best_place(self, int tile, int enough, Move* best) noexcept nogil:
        cdef Fits fits
        cdef Fit fit
        cdef int word, i, around, directions, most = NO_FIT
        for word in range(self.faces.word_count):
            gather(self, word, word_of(self.faces.of_tile[tile], word), &fits)
            for i in range(fits.inner_count):
                most = best_of_fit(self, fits.inner[i], most, best)
            for i in range(fits.outer_count if most < max(0, enough) else 0):
                fit = fits.outer[i]
                around = self.table.cells[cell_of(fit.place)].around
                if most != NO_FIT and not around & (around << 1 | around >> 5):  # it is in no corner
                    continue
                directions = outward_directions(self.table, cell_of(fit.place))
                if directions:  # each scores the same
                    fit.place |= make_move(PLACE, 0, lowest(directions), 0)
                    most = best_of_fit(self, fit, most, best)
        return most

    cdef void mark_spoilers(self, Move move, Zones* zones, int bits) noexcept nogil:
        """Without `strict`, a tile beside it can only add corners."""
        mark_near(zones, self.table, move, self.checks_corners, bits)

    cdef void note_surroundings(self) noexcept nogil:
        """Hashes the latest tiles into the cells that they could affect, and the others into all."""
        cdef int number, half, cell, q, r
        cdef uint64_t key
        cdef Move move
        self.memo.older = self.core.layout_key ^ cell_key(self, 0, 0) * 3
        memset(self.memo.latest, 0, sizeof(self.memo.latest))
        for number in range(max(0, self.core.laid - LATEST_TILES), self.core.laid):
            move = self.laid_moves[number]
            for half in range(2):
                cell = end_of(self.table, move) if half else cell_of(move)
                key = cell_key(self, cell, self.table.cells[cell].shown - 1)
                self.memo.older ^= key
                for r in range(-3, 4):
                    for q in range(max(-3, -3 - r), min(3, 3 - r) + 1):
                        self.memo.latest[cell + q + r * WIDTH & ZONE_CELLS - 1] += key

    cdef int best_beside(self, Move move, int tile) noexcept nogil:
        """That depends only on the cells within three steps, which most lines of a search have in common."""
        cdef uint64_t key = self.memo.latest[cell_of(move) & ZONE_CELLS - 1] ^ self.memo.older
        key += 3 * self.memo.latest[end_of(self.table, move) & ZONE_CELLS - 1]
        key = mix(key + (<uint64_t>tile << 32 | move))
        cdef uint64_t* known = &self.memo.known[key & MEMO_SLOTS - 1]
        if (known[0] ^ key) >> 8:
            known[0] = key >> 8 << 8 | ScoringHextiles.best_beside(self, move, tile) - NO_FIT
        return <int>(known[0] & 255) + NO_FIT


cdef inline int best_of_fit(Hextad game, Fit fit, int most, Move* best) noexcept nogil:
    """Raises `most`, and with it sets `best`."""
    cdef size_t shown[8]
    cdef Move move
    cdef int points
    while fit.faces:
        move = fit.place | lowest(fit.faces) << FACE_SHIFT
        fit.faces &= fit.faces - 1
        points = read_ring(game, move, shown)
        if points > most:
            most, best[0] = points, move
    return most


cdef inline bint is_sum(int first, int second, int third) noexcept nogil:
    return first + second + third == 2 * max(first, second, third)


def invalid_corner(shown, cells):
    """Describes an invalid corner at one of `cells`, if there is one."""
    for cell in cells:
        ring = neighbours(cell)
        for corner in zip([cell] * 6, ring, ring[1:] + ring[:1]):
            if all([at in shown for at in corner]):
                low, middle, high = sorted([shown[at] for at in corner])
                if low + middle != high:
                    places = ", ".join([cell_text(at) for at in corner[:2]]) + f" and {cell_text(corner[2])}"
                    return f"at the corner of {places}, {low} + {middle} is not {high}"
    return None
