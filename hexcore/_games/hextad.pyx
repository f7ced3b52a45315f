"""Hextad: where three hexagons meet, two must add up to the third, which scores."""

from libc.stdint cimport uint8_t, uint16_t, uint64_t
from libc.string cimport memset

from hexcore._games.hextiles cimport MAX_FACES, FaceWord, Hextiles, along_rim, word_of
from hexcore._native.bits cimport Wide, bit, lowest
from hexcore._native.game cimport (
    FEATURES, MAX_TILES, PLACE, Chances, Move, cell_key, cell_of, chances_of, direction_of, face_of, kind_of
)
from hexcore._native.table cimport MAX_RIM, Cell, Table, cover_pair, step

from hexcore._errors import PositionError
from hexcore._geometry import neighbours, top_view
from hexcore._notation import cell_text


cdef union Gains:       # the points for each value on one cell; small enough to add ten at a time
    Wide all
    uint8_t of[16]


cdef class Hextad(Hextiles):
    title = "Hextad"
    option_defaults = {**Hextiles.option_defaults, "strict": True}

    cdef Gains corners[11][16]          # by what two neighbouring cells show; rows of 16 index by a shift
    cdef uint16_t refusals[11][11]      # likewise: the values that would make an invalid corner
    cdef uint8_t across[11][MAX_FACES]  # the corner of a shown value with both halves of a face
    cdef Gains gains[MAX_RIM + 1]       # by place on the rim, as surveyed

    def __cinit__(self, rules):
        cdef int first, second, third, face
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

    @property
    def profile(self):
        return "hextad" if self.checks_corners else "hextad-lenient"

    def audit(self, layout, holdings):
        shown = {cell: top.value for cell, top in top_view(layout.board).items()}
        fault = invalid_corner(shown, shown) if self.checks_corners else None
        if fault:
            raise PositionError(f"board: {fault}; check those tiles, or set the option strict to false")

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
        cover_pair(table, cell, direction, first, second, refused, 0)
        self.core.layout_key ^= cell_key(self, cell, first)
        self.core.layout_key ^= cell_key(self, cell + table.steps[direction], second)
        return points

    cdef int points(self, Move move) noexcept nogil:
        cdef size_t shown[8]
        return read_ring(self, move, shown) if kind_of(move) == PLACE else 0

    cdef void move_features(self, Move move, float* features) noexcept nogil:
        if kind_of(move) != PLACE:
            return
        cdef size_t shown[8]
        cdef int first = self.faces.first[face_of(move)], second = self.faces.second[face_of(move)]
        cdef int i, half, notches = 0, bait = 0, opens
        features[0] = read_ring(self, move, shown) * 0.1
        for i in range(8):  # each notch that the tile makes with a laid hexagon is a corner for the next move
            half = first if i < 4 else second
            opens = (shown[i] == 0) != (shown[(i + 1) & 7] == 0)
            notches += opens
            bait += max(half, <int>(shown[i] | shown[(i + 1) & 7]) - 1) * opens
        features[1] = max(first, second) * 0.1
        features[2] = min(first, second) * 0.1
        features[3] = first == second
        features[4] = first == 0 or second == 0
        features[5] = notches
        features[6] = bait * 0.1
        features[7] = ((shown[0] == 0) + (shown[4] == 0)) * max(first, second) * 0.1
        features[8] = features[0] > 0

    cdef void seat_features(self, float* features) noexcept nogil:
        cdef uint8_t best[MAX_TILES]
        cdef int[2] tops
        cdef int seat, waiting
        cdef uint64_t tiles
        cdef Chances chances
        cdef float* own
        self.hand_features(features)
        best_by_tile(self, best)
        for seat in range(2):
            own, waiting, tiles = &features[seat * FEATURES], seat != self.core.mover, self.core.hands[seat]
            chances = chances_of(tiles, best)
            own[4 + waiting], own[6 + waiting], own[8] = chances.top, chances.runner_up, chances.total
            tops[seat] = chances.top
            while tiles:
                own[9] += self.faces.second[self.faces.ways[lowest(tiles)][0]]
                tiles &= tiles - 1
        features[self.core.mover * FEATURES + 10] = min(tops[0], tops[1])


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


cdef inline int read_ring(Hextad game, Move move, size_t* shown) noexcept nogil:
    """Fills in what the eight cells round a move show, and returns its points."""
    cdef int i, face = face_of(move), points = 0, half
    cdef Cell* centre = &game.table.cells[cell_of(move)]
    for i in range(8):
        shown[i] = centre[game.table.rings[direction_of(move)].offsets[i]].shown
    for i in range(8):
        half = game.faces.first[face] if i < 4 else game.faces.second[face]
        points += game.corners[shown[i]][shown[(i + 1) & 7]].of[half]
    return points + game.across[shown[0]][face] + game.across[shown[4]][face]


cdef void survey_gains(Hextad game, uint8_t* alone) noexcept nogil:
    """Fills in `gains`, and the most that each value could score with its other half touching nothing."""
    cdef Table* table = game.table
    cdef int shown[7]
    cdef int i, cell, direction, value, outwards, refused
    cdef Gains gains
    for i in range(table.rim.size):
        cell, gains.all, outwards = table.rim.cells[i], 0, 0
        for direction in range(7):
            shown[direction] = table.cells[cell + step(direction)].shown
        for direction in range(6):
            gains.all += game.corners[shown[direction]][shown[direction + 1]].all
            outwards |= table.cells[cell + step(direction)].around == 0
        game.gains[i] = gains
        if gains.all and outwards:
            refused = table.cells[cell].refused
            for value in range(10):
                alone[value] = max(alone[value], 0 if refused >> value & 1 else gains.of[value])


cdef void best_along_rim(Hextad game, int word, uint64_t held, uint8_t* by_face) noexcept nogil:
    cdef Table* table = game.table
    cdef const FaceWord* faces = &game.faces.words[word]
    cdef uint64_t starts, fits
    cdef int i, cell, other, direction, face, points
    for i in range(table.rim.size):
        cell = table.rim.cells[i]
        starts = held & faces.firsts[table.cells[cell].refused]
        for direction in range(3):
            other = table.cells[cell + step(direction)].index
            fits = starts & along_rim(&table.cells[cell], faces, direction, True)
            while fits:
                face = 64 * word + lowest(fits)
                fits &= fits - 1
                points = game.across[table.cells[cell + table.steps[direction + 1]].shown][face]
                points += game.across[table.cells[cell + table.steps[direction + 5]].shown][face]
                points += game.gains[i].of[game.faces.first[face]]
                points += game.gains[other].of[game.faces.second[face]]
                by_face[face] = max(by_face[face], points)


cdef void best_by_tile(Hextad game, uint8_t* best) noexcept nogil:
    """The most that each tile in a hand could score now."""
    cdef Wide held = game.faces_of(game.core.hands[0] | game.core.hands[1])
    cdef uint8_t by_face[MAX_FACES]
    cdef uint8_t by_value[10]
    cdef int word, tile, face
    memset(by_face, 0, sizeof(by_face))
    memset(by_value, 0, sizeof(by_value))
    survey_gains(game, by_value)
    for word in range(game.faces.word_count):
        best_along_rim(game, word, word_of(held, word), by_face)
    for tile in range(game.tile_count):
        face = game.faces.ways[tile][0]
        best[tile] = max(
            by_face[face], by_face[game.faces.ways[tile][1]],
            by_value[game.faces.first[face]], by_value[game.faces.second[face]],
        )
