"""The rules that the Hextiles games share: the deal, placing, stacking and the end."""

from libc.string cimport memcpy

from hexcore.games.hextiles.fitting cimport (
    Fit, Fits, emit, emit_outer, emit_outwards, fits_on_table, fits_outwards, gather, on_top,
    outward_directions
)
from hexcore.native.bits cimport (
    bit, count, lowest, nth, random_below, random_word, take_below, wide_bit, wide_lowest
)
from hexcore.native.game cimport (
    DRAW, PLACE, Spelling, cell_key, cell_of, direction_of, end_of, face_of, kind_of, make_move
)
from hexcore.native.table cimport ALL_PIPS, CENTRE, MAX_RIM, TOUCHED, Cell, Ring, Table, cover_pair, edit

from hexcore.model import DIRECTIONS, cell_text, check_table, neighbours, stack_fault, top_view


cdef class Hextiles(Game):
    def __cinit__(self, rules):
        self.lay_table()
        self.min_pips, self.max_pips = rules.options["min_pips"], rules.options["max_pips"]
        self.pool_size = rules.options["pool_size"]
        self.trials = 256
        prepare_faces(self)
        prepare_ways(self)

    def check_board(self, layout):
        check_table(layout.board, stacks=self.stacks)

    def load(self, layout):
        Game.load(self, layout)
        for placement in layout.board:
            self.lay(self.move_for(placement))
            self.core.laid += 1

    cdef Move move_for(self, object placement) except? 0:
        cdef int cell = self.cell_at(placement.cells[0]), other = self.cell_at(placement.cells[1])
        cdef int direction, first = placement.values[0], second = placement.values[1]
        for direction in range(len(DIRECTIONS)):
            if cell + self.table.steps[direction] == other:
                return make_move(PLACE, self.faces.showing[first + 1][second + 1], direction, cell)
        raise ValueError("a tile's cells are not neighbours")

    def explain(self, action, layout):
        shown = top_view(layout.board)
        first, second = action.cells
        if second not in neighbours(first):
            return f"{cell_text(first)} and {cell_text(second)} are not neighbours"
        for cell in action.cells:
            if cell in shown and self.stacks:
                return stack_fault(shown, action)
            if cell in shown:
                return f"{cell_text(cell)} is taken, and tiles do not stack in {self.rules.title}"
        touching = [{at: shown[at].value for at in neighbours(cell) if at in shown} for cell in action.cells]
        if not any(touching):
            return "a tile must touch the layout"
        return self.explain_pips(action, touching)

    def explain_pips(self, action, touching):
        """Why the pips do not fit, given the pips of each half's neighbours by cell."""
        for value, cell, near in zip(action.values, action.cells, touching):
            if near and not any([self.matches[value] >> pips & 1 for pips in near.values()]):
                return f"the {value} on {cell_text(cell)} must {self.match_rule} at least one neighbour"
        return "a move needs two matches in all, and this has one"

    cdef Move open_game(self, uint64_t* rng) noexcept nogil:
        cdef int pips = self.min_pips + random_below(rng, self.max_pips - self.min_pips + 1)
        cdef int face = self.faces.showing[pips + 1][pips + 1]
        cdef int seat, opener = random_below(rng, self.seats)
        cdef uint64_t whole_set = bit(self.tile_count) - 1
        cdef Move opening = make_move(PLACE, face, 0, CENTRE)
        self.fill_yard(opener & self.own_sets, whole_set ^ bit(self.tile_of_face[face]), rng)
        if self.own_sets:
            self.fill_yard(opener ^ 1, whole_set, rng)
        for _ in range(self.pool_size):
            for seat in range(self.seats):
                self.draw(seat)
        self.core.mover = opener
        self.enact(opening)
        return opening

    cdef void enact(self, Move move) noexcept nogil:
        if kind_of(move) == PLACE:
            self.core.scores[self.core.mover] += self.lay(move)
            self.core.laid += 1
        cdef int mover = self.core.mover + (kind_of(move) != DRAW)
        self.core.mover = mover if mover < self.seats else 0

    cdef int lay(self, Move move) noexcept nogil:
        """Lays a tile, narrows what the cells round it accept, and returns its points."""
        self.lay_matching(move)
        return 0

    cdef void lay_matching(self, Move move) noexcept nogil:
        """Lays a tile where a hexagon needs a match with any one of its neighbours."""
        cdef int cell = cell_of(move), direction = direction_of(move), i, once, first, second
        cdef int first_pips = self.faces.first[face_of(move)], second_pips = self.faces.second[face_of(move)]
        cdef Cell* centre = &self.table.cells[cell]
        cdef Cell* near
        cdef const Ring* ring = &self.table.rings[direction]
        cdef int by_first = self.matches[first_pips], by_second = self.matches[second_pips]
        cdef int[8] nothing = [0, 0, 0, 0, 0, 0, 0, 0]
        cover_pair(self.table, cell, direction, first_pips, second_pips, nothing, 0)
        for i in range(8):
            near = centre + ring.offsets[i]
            once = ~near.refused & -(near.around != ring.around[i])
            first = by_first if i <= 4 else 0
            second = by_second if i >= 4 or i == 0 else 0
            if self.needs_two_matches:
                near.note |= once & (first | second) | first & second
            near.refused = TOUCHED | ALL_PIPS & (~(once | first | second) | -(near.shown != 0))
        self.core.layout_key ^= cell_key(self, cell, first_pips)
        self.core.layout_key ^= cell_key(self, cell + self.table.steps[direction], second_pips)

    cdef void lay_numbered(self, Move move) noexcept nogil:
        """Lays or stacks a matching tile, and keeps `spots` and each cell's top tile and height."""
        cdef int cell = cell_of(move), other = end_of(self.table, move)
        cdef int level = self.table.cells[cell].note & (1 << HEIGHT_BITS) - 1
        if not level:
            self.lay_matching(move)
            number_spot(&self.spots, self.table, cell)
            number_spot(&self.spots, self.table, other)
        edit(self.table, cell).note = self.core.laid << HEIGHT_BITS | level + 1
        edit(self.table, other).note = self.core.laid << HEIGHT_BITS | level + 1
        self.laid_moves[self.core.laid], self.laid_levels[self.core.laid] = move, level
        self.core.layout_key ^= self.tile_key(self.core.laid)

    cdef uint64_t tile_key(self, int number) noexcept nogil:
        """Hashes where a tile lies, which matters only where tiles stack or are taken."""
        cdef int cell = cell_of(self.laid_moves[number])
        cdef int step = self.table.steps[direction_of(self.laid_moves[number])]
        return cell_key(self, min(cell, cell + step), (self.laid_levels[number] + 1) << 12 | max(step, -step))

    cdef Wide faces_of(self, uint64_t tiles) noexcept nogil:
        cdef Wide faces = 0
        while tiles:
            faces |= self.faces.of_tile[lowest(tiles)]
            tiles &= tiles - 1
        return faces

    cdef int list_placements(self, uint64_t tiles, Move* moves) noexcept nogil:
        cdef Wide hand = Hextiles.faces_of(self, tiles)
        cdef Move* end = moves
        cdef Fits fits
        cdef int word, i
        for word in range(self.faces.word_count if tiles else 0):
            gather(self, word, word_of(hand, word), &fits)
            for i in range(fits.inner_count):
                end = emit(end, fits.inner[i])
            end = emit_outer(end, &fits, word_of(hand, word), self)
        return end - moves

    cdef uint64_t placeable(self, uint64_t tiles) noexcept nogil:
        cdef Wide hand = Hextiles.faces_of(self, tiles)
        cdef uint64_t faces, found = 0
        cdef Fit fit
        cdef Fits fits
        cdef int word, i
        for word in range(self.faces.word_count if tiles else 0):
            gather(self, word, word_of(hand, word), &fits)
            faces = 0
            for i in range(fits.inner_count):
                faces |= fits.inner[i].faces
            for i in range(fits.outer_count):
                fit = fits.outer[i]
                if fit.faces & ~faces and outward_directions(self.table, cell_of(fit.place)):
                    faces |= fit.faces
            while faces:
                found |= bit(self.tile_of_face[64 * word + lowest(faces)])
                faces &= faces - 1
        return found

    cdef Move random_move(self, uint64_t* rng) noexcept nogil:
        """Tries random placements until one is legal. Each legal move is exactly one of those tried."""
        cdef uint8_t hand[2 * MAX_TILES]
        cdef uint64_t word, state = rng[0], tiles = self.core.hands[self.core.mover]
        cdef Table* table = self.table
        cdef Py_ssize_t tile, cell, direction, face, face_count = 0
        if self.core.decided or not tiles or not self.trials:
            return self.random_of_all(rng)
        while tiles:
            tile = lowest(tiles)
            tiles &= tiles - 1
            memcpy(hand + face_count, self.faces.ways[tile], 2)
            face_count += 2 - (<int>(self.doubles >> tile) & 1)
        cdef int on_table = 6 * table.rim.size * face_count
        for _ in range(self.trials):
            word = random_word(&state)
            if self.stacks and take_below(&word, on_table + 3 * table.rim.spots) >= on_table:
                cell, direction = self.spots.cells[take_below(&word, table.rim.spots)], take_below(&word, 3)
                face = on_top(self, cell, direction)
                if face < 0 or not self.core.hands[self.core.mover] >> self.tile_of_face[face] & 1:
                    continue
            else:
                cell, direction = table.rim.cells[take_below(&word, table.rim.size)], take_below(&word, 6)
                face = hand[take_below(&word, face_count)]
                if not fits_on_table(self, cell, direction, face):
                    continue
            rng[0] = state
            return make_move(PLACE, face, direction, cell)
        rng[0] = state
        return self.random_of_all(rng)

    cdef Move random_of_all(self, uint64_t* rng) noexcept nogil:
        """Counts the moves of each place, and spells out only the one chosen."""
        cdef int totals[4 * MAX_RIM]
        cdef Fits fits
        cdef int i, rank, chosen = 0, total = 0, directions
        if self.core.decided or self.faces.word_count > 1 or not self.core.hands[self.core.mover]:
            return Game.random_move(self, rng)
        gather(self, 0, <uint64_t>Hextiles.faces_of(self, self.core.hands[self.core.mover]), &fits)
        for i in range(fits.inner_count):
            totals[i] = total
            total += count(fits.inner[i].faces)
        for i in range(fits.outer_count):
            totals[fits.inner_count + i] = total
            directions = outward_directions(self.table, cell_of(fits.outer[i].place))
            total += count(fits.outer[i].faces) * count(directions)
        if not total:
            return Game.random_move(self, rng)
        rank = random_below(rng, total)
        for i in range(1, fits.inner_count + fits.outer_count):
            chosen += totals[i] <= rank
        if chosen < fits.inner_count:
            emit(self.scratch, fits.inner[chosen])
        else:
            emit_outwards(self.scratch, fits.outer[chosen - fits.inner_count], self)
        return self.scratch[rank - totals[chosen]]

    cdef bint is_over(self) noexcept nogil:
        cdef uint64_t tiles = all_held(self)
        if self.core.decided:
            return True
        if self.core.yard_sizes[0] or self.core.yard_sizes[1]:
            return False
        return not fits_outwards(self, self.faces_of(tiles)) and not self.placeable(tiles)

    cdef int final_score(self, int seat) noexcept nogil:
        cdef int other, score = self.core.scores[seat]
        if not self.has_points:
            return 0
        for other in range(self.seats):
            score += self.pips_in(self.core.hands[other]) if other != seat else 0
        return score

    cdef void spell(self, Move move, Spelling* spelling) noexcept nogil:
        if kind_of(move) != PLACE:
            return
        cdef int first = self.faces.first[face_of(move)], second = self.faces.second[face_of(move)]
        cdef int direction = direction_of(move)
        cdef int turned = first > second or first == second and 2 <= direction <= 4
        spelling.value_count = spelling.cell_count = 2
        spelling.values[turned], spelling.values[1 - turned] = first, second
        self.locate(cell_of(move), spelling.cells[turned])
        self.locate(cell_of(move) + self.table.steps[direction], spelling.cells[1 - turned])


cdef void prepare_faces(Hextiles game):
    cdef Faces* faces = &game.faces
    cdef int low, high, face, refused, tile, way, values = game.max_pips - game.min_pips + 1
    cdef int first, second
    for tile, (low, high) in enumerate(game.rules.tiles):
        for way in range(2):
            first, second = (high, low) if way else (low, high)
            face = (first - game.min_pips) * values + second - game.min_pips
            game.tile_of_face[face] = tile
            faces.ways[tile][way] = faces.showing[first + 1][second + 1] = face
            faces.first[face], faces.second[face] = first, second
            faces.of_tile[tile] |= wide_bit(face)
            for refused in range(TOUCHED, 2 * TOUCHED):
                faces.words[face >> 6].firsts[refused] |= <uint64_t>(~refused >> first & 1) << (face & 63)
                faces.words[face >> 6].seconds[refused] |= <uint64_t>(~refused >> second & 1) << (face & 63)
        game.doubles |= <uint64_t>(low == high) << tile
        game.with_pips[low] |= bit(tile)
        game.with_pips[high] |= bit(tile)
    faces.word_count = 1 + (values * values > 64)


cdef void prepare_ways(Hextiles game):
    cdef int directions, i
    for directions in range(64):
        game.ways[directions].count = count(directions)
        for i in range(min(count(directions), 4)):
            game.ways[directions].places[i] = make_move(PLACE, 0, nth(directions, i), 0)


cdef void number_spot(Spots* spots, Table* table, int cell) noexcept nogil:
    """Links a newly laid cell to the earlier ones, in place of whichever cell last had its number."""
    cdef int other, spot = table.cells[cell].index, around = table.cells[cell].around
    cdef Wide stale = spots.adjacent[spot] & wide_bit(spot) - 1
    while stale:
        spots.adjacent[wide_lowest(stale)] &= ~wide_bit(spot)
        stale &= stale - 1
    spots.showing[spots.pips[spot]] &= ~wide_bit(spot)
    spots.adjacent[spot], spots.cells[spot], spots.pips[spot] = 0, cell, table.cells[cell].shown - 1
    spots.showing[spots.pips[spot]] |= wide_bit(spot)
    while around:
        other = table.cells[cell + table.steps[lowest(around)]].index
        around &= around - 1
        if other < spot:
            spots.adjacent[spot] |= wide_bit(other)
            spots.adjacent[other] |= wide_bit(spot)
