"""Hextad: where three hexagons meet, two must add up to the third, which scores."""

from libc.stdlib cimport calloc, free
from libc.string cimport memset

from hexcore.games.hextad.corners cimport prepare_corners, read_ring, refuse_round
from hexcore.games.hextiles.fitting cimport Fit, Fits, gather, outward_directions
from hexcore.games.hextiles.rules cimport word_of
from hexcore.games.hextiles.scoring cimport NO_FIT
from hexcore.games.hextiles.zones cimport ZONE_CELLS, Zones, mark_near
from hexcore.native.bits cimport lowest, mix
from hexcore.native.game cimport (
    FACE_SHIFT, PLACE, Move, cell_key, cell_of, direction_of, end_of, face_of, kind_of, make_move
)
from hexcore.native.table cimport WIDTH, Table, cover_pair

from hexcore.games.hextad.sums import audit_corners, corner_fault


cdef class Hextad(ScoringHextiles):
    def __cinit__(self, rules):
        self.memo = <Memo*>calloc(1, sizeof(Memo))
        if not self.memo:
            raise MemoryError
        self.checks_corners = rules.options["strict"]
        prepare_corners(self, &self.corners, True)

    def __dealloc__(self):
        free(self.memo)

    @property
    def profile(self):
        return "hextad" if self.checks_corners else "hextad-lenient"

    def audit(self, layout, holdings):
        if self.checks_corners:
            audit_corners(layout, "set the option strict to false")

    def explain_pips(self, action, touching):
        return corner_fault(action, touching)

    cdef int lay(self, Move move) noexcept nogil:
        cdef Table* table = self.table
        cdef int cell = cell_of(move), direction = direction_of(move), face = face_of(move)
        cdef int first = self.faces.first[face], second = self.faces.second[face]
        cdef size_t shown[8]
        cdef int refused[8]
        cdef int points = read_ring(self, &self.corners, move, shown)
        refuse_round(&self.corners, first, second, shown, refused)
        self.laid_moves[self.core.laid] = move
        cover_pair(table, cell, direction, first, second, refused, 0)
        self.core.layout_key ^= cell_key(self, cell, first)
        self.core.layout_key ^= cell_key(self, cell + table.steps[direction], second)
        return points

    cdef int points(self, Move move) noexcept nogil:
        cdef size_t shown[8]
        return read_ring(self, &self.corners, move, shown) if kind_of(move) == PLACE else 0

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
        points = read_ring(game, &game.corners, move, shown)
        if points > most:
            most, best[0] = points, move
    return most
