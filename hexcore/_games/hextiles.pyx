"""The rules that the Hextiles games share: the deal, placing, stacking and the end."""

from itertools import combinations_with_replacement

from hexcore._native.bits cimport (
    bit, count, lowest, random_below, random_word, take_below, wide_bit, wide_lowest
)
from hexcore._native.game cimport (
    DRAW, FACE_SHIFT, FEATURES, NO_MOVE, PLACE, Spelling, cell_of, direction_of, face_of, kind_of, make_move
)
from hexcore._native.table cimport CENTRE, Cell, Table, cover_pair, edit

from hexcore._geometry import DIRECTIONS, check_table, neighbours, stack_fault, top_view
from hexcore._notation import cell_text

cdef enum:
    TRIALS = 256  # of a random placement, before listing them all is the quicker way


cdef class Hextiles(Game):
    option_defaults = {"open_hands": False, "pool_size": 7, "min_pips": 0, "max_pips": 6}
    counts_hands = True
    set_count = 1

    def __cinit__(self, rules):
        self.lay_table()
        self.has_points = self.counts_hands
        self.min_pips, self.max_pips = rules.options["min_pips"], rules.options["max_pips"]
        self.pool_size = rules.options["pool_size"]
        prepare_faces(self)

    @staticmethod
    def tile_set(options):
        return tuple(combinations_with_replacement(range(options["min_pips"], options["max_pips"] + 1), 2))

    @classmethod
    def check_options(cls, options):
        if not 0 <= options["min_pips"] < options["max_pips"] <= 9:
            raise ValueError("min_pips must be below max_pips, and both from 0 to 9")
        tiles = len(cls.tile_set(options))
        if tiles * cls.set_count > MAX_TILES:
            raise ValueError(f"two sets of {tiles} are over {MAX_TILES} tiles: narrow min_pips or max_pips")
        largest = (tiles - 1) * cls.set_count // 2
        if not 1 <= options["pool_size"] <= largest:
            raise ValueError(f"pool_size must be from 1 to {largest} with a set of {tiles} tiles")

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
                return f"{cell_text(cell)} is taken, and tiles do not stack in {self.title}"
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
        cdef int seat, opener = random_below(rng, 2)
        cdef uint64_t whole_set = bit(self.tile_count) - 1
        cdef Move opening = make_move(PLACE, face, 0, CENTRE)
        self.fill_yard(opener & self.own_sets, whole_set ^ bit(self.tile_of_face[face]), rng)
        if self.own_sets:
            self.fill_yard(opener ^ 1, whole_set, rng)
        for seat in range(2 * self.pool_size):
            self.draw(seat & 1)
        self.core.mover = opener
        self.enact(opening)
        return opening

    cdef void enact(self, Move move) noexcept nogil:
        if kind_of(move) == PLACE:
            self.core.scores[self.core.mover] += self.lay(move)
            self.core.laid += 1
        self.core.mover ^= kind_of(move) != DRAW

    cdef int lay(self, Move move) noexcept nogil:
        """Lays a tile, narrows what the cells round it accept, and returns its points."""
        self.lay_matching(move)
        return 0

    cdef void lay_matching(self, Move move) noexcept nogil:
        """Lays a tile where a hexagon needs a match with any one of its neighbours."""
        cdef int cell = cell_of(move), direction = direction_of(move), i, once, first, second
        cdef int first_pips = self.faces.first[face_of(move)], second_pips = self.faces.second[face_of(move)]
        cdef Cell* near
        cover_pair(self.table, cell, direction, first_pips, second_pips)
        for i in range(8):
            near = &self.table.cells[cell + self.table.rings[direction].offsets[i]]
            once = ~near.refused & -(near.around != self.table.rings[direction].around[i])
            first = self.matches[first_pips] if i <= 4 else 0
            second = self.matches[second_pips] if i >= 4 or i == 0 else 0
            if self.needs_two_matches:
                near.note |= once & (first | second) | first & second
            near.refused = ALL_PIPS & ~(once | first | second)
        self.core.layout_key ^= self.cell_key(cell, first_pips)
        self.core.layout_key ^= self.cell_key(cell + self.table.steps[direction], second_pips)

    cdef void lay_numbered(self, Move move) noexcept nogil:
        """Lays or stacks a matching tile, and keeps `spots` and each cell's top tile and height."""
        cdef int cell = cell_of(move), other = cell + self.table.steps[direction_of(move)]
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
        return self.cell_key(min(cell, cell + step), (self.laid_levels[number] + 1) << 12 | max(step, -step))

    cdef Wide faces_of(self, uint64_t tiles) noexcept nogil:
        cdef Wide faces = 0
        while tiles:
            faces |= self.faces.of_tile[lowest(tiles)]
            tiles &= tiles - 1
        return faces

    cdef int list_placements(self, uint64_t tiles, Move* moves) noexcept nogil:
        cdef Wide hand = Hextiles.faces_of(self, tiles), fits
        cdef Table* table = self.table
        cdef Move* end = moves
        cdef int i, cell, direction
        if not tiles:
            return 0
        for i in range(table.rim.size):
            cell = table.rim.cells[i]
            fits = hand & self.faces.firsts[table.cells[cell].refused]
            if not fits:
                continue
            for direction in range(3):  # two rim cells are paired once, from the one that these lead from
                end = emit(end, fits & along_rim(self, cell, direction), make_move(PLACE, 0, direction, cell))
            end = emit_outwards(end, fits & alone(self, cell), table, cell)
        if self.stacks:
            for i in range(table.rim.spots):
                cell = self.spots.cells[i]
                for direction in range(3):
                    end = emit(end, hand & on_top(self, cell, direction), make_move(PLACE, 0, direction, cell))
        return end - moves

    cdef Wide fitting(self, Wide faces, bint any_will_do) noexcept nogil:
        """Those of `faces` that some move would lay."""
        cdef Wide found = 0, fits
        cdef int i, cell, direction
        for i in range(self.table.rim.size - 1, -1, -1):  # the newest cells are the most open
            cell = self.table.rim.cells[i]
            fits = 0
            for direction in range(3):
                fits |= along_rim(self, cell, direction)
            if outward_directions(self.table, cell):
                fits |= alone(self, cell)
            found |= fits & faces & self.faces.firsts[self.table.cells[cell].refused]
            if any_will_do and found:
                return found
        if self.stacks:
            for i in range(self.table.rim.spots):
                for direction in range(3):
                    found |= faces & on_top(self, self.spots.cells[i], direction)
        return found

    cdef uint64_t placeable(self, uint64_t tiles) noexcept nogil:
        cdef Wide faces = self.fitting(self.faces_of(tiles), False)
        cdef uint64_t found = 0
        while faces:
            found |= bit(self.tile_of_face[wide_lowest(faces)])
            faces &= faces - 1
        return found

    cdef Move random_move(self, uint64_t* rng) noexcept nogil:
        """Tries a random cell, direction and face until they fit. Each move is one such triple."""
        cdef uint8_t hand[2 * MAX_TILES]
        cdef uint64_t word, state = rng[0], tiles = self.core.hands[self.core.mover]
        cdef Table* table = self.table
        cdef int tile, site, cell, direction, face, face_count = 0
        cdef int sites = table.rim.size + (table.rim.spots if self.stacks else 0)
        if self.core.decided:
            return NO_MOVE
        while tiles:
            tile = lowest(tiles)
            tiles &= tiles - 1
            hand[face_count], hand[face_count + 1] = self.faces.ways[tile][0], self.faces.ways[tile][1]
            face_count += 1 + (self.faces.ways[tile][0] != self.faces.ways[tile][1])
        for _ in range(TRIALS if face_count else 0):
            word = random_word(&state)
            site, direction = take_below(&word, sites), take_below(&word, 6)
            face = hand[take_below(&word, face_count)]
            if self.stacks and site >= table.rim.size:
                cell = self.spots.cells[site - table.rim.size]
                if direction >= 3 or not on_top(self, cell, direction) >> face & 1:
                    continue
            else:
                cell = table.rim.cells[site]
                if not fits_on_table(self, cell, direction, face):
                    continue
            rng[0] = state
            return make_move(PLACE, face, direction, cell)
        rng[0] = state
        return Game.random_move(self, rng)

    cdef bint is_over(self) noexcept nogil:
        cdef uint64_t tiles = self.core.hands[0] | self.core.hands[1]
        if self.core.decided:
            return True
        if self.core.yard_sizes[0] or self.core.yard_sizes[1]:
            return False
        return not tiles or not self.fitting(self.faces_of(tiles), True)

    cdef int final_score(self, int seat) noexcept nogil:
        return self.core.scores[seat] + self.pips_in(self.core.hands[seat ^ 1]) if self.has_points else 0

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

    cdef void hand_features(self, float* features) noexcept nogil:
        """The first four features of each seat: the turn, the moves that it has to come, and its hand."""
        cdef int seat, held, yard = self.core.yard_sizes[0]
        cdef float* own
        for seat in range(2):
            own, held = &features[seat * FEATURES], count(self.core.hands[seat])
            own[0] = seat == self.core.mover
            own[1] = held + (yard + (seat == self.core.mover)) // 2
            own[2 + (yard == 0)] = self.pips_in(self.core.hands[seat])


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
            for refused in range(ALL_PIPS + 1):
                faces.firsts[refused] |= <Wide>(~refused >> first & 1) << face
                faces.seconds[refused] |= <Wide>(~refused >> second & 1) << face


cdef inline Wide along_rim(Hextiles game, int cell, int direction) noexcept nogil:
    """The faces whose second half may go in this direction, on another cell of the rim."""
    cdef Table* table = game.table
    cdef Cell* other = &table.cells[cell + table.steps[direction]]
    cdef Wide faces = game.faces.seconds[other.refused | ALL_PIPS & -((other.shown != 0) | (other.around == 0))]
    if game.checks_corners:
        faces &= game.faces.beside[table.cells[cell + table.steps[direction + 1]].shown]
        faces &= game.faces.beside[table.cells[cell + table.steps[direction + 5]].shown]
    return faces


cdef inline Wide alone(Hextiles game, int cell) noexcept nogil:
    """The faces that may start here with a second half that touches nothing."""
    return game.faces.firsts[~game.table.cells[cell].note & ALL_PIPS if game.needs_two_matches else 0]


cdef inline Wide on_top(Hextiles game, int cell, int direction) noexcept nogil:
    """The face that may be stacked on a laid cell and its neighbour."""
    cdef Cell* first = &game.table.cells[cell]
    cdef Cell* second = &game.table.cells[cell + game.table.steps[direction]]
    cdef int difference = first.note ^ second.note
    cdef bint level = (difference != 0) & (difference & (1 << HEIGHT_BITS) - 1 == 0)
    return <Wide>level << game.faces.showing[first.shown][second.shown]


cdef inline bint fits_on_table(Hextiles game, int cell, int direction, int face) noexcept nogil:
    """Whether `list_placements` would list this. It has no branch on the data, since most trials fail."""
    cdef Table* table = game.table
    cdef Cell* first = &table.cells[cell]
    cdef Cell* second = &table.cells[cell + table.steps[direction]]
    cdef int on_rim = second.around != 0
    cdef int faults = first.refused >> game.faces.first[face] | second.refused >> game.faces.second[face]
    faults |= (second.shown != 0) | on_rim & (direction >= 3)
    if game.needs_two_matches:
        faults |= ~on_rim & ~first.note >> game.faces.first[face]
    if game.checks_corners:
        faults |= ~<int>((
            game.faces.beside[table.cells[cell + table.steps[direction + 1]].shown]
            & game.faces.beside[table.cells[cell + table.steps[direction + 5]].shown]
        ) >> face)
    return not faults & 1


cdef inline int outward_directions(Table* table, int cell) noexcept nogil:
    """The neighbours of a rim cell that touch nothing, as bits: three at most."""
    cdef int direction, directions = 0
    for direction in range(6):
        directions |= (table.cells[cell + table.steps[direction]].around == 0) << direction
    return directions


cdef inline Move* emit(Move* end, Wide faces, Move place) noexcept nogil:
    while faces:
        end[0] = place | wide_lowest(faces) << FACE_SHIFT
        end += 1
        faces &= faces - 1
    return end


cdef inline Move* emit_outwards(Move* end, Wide faces, Table* table, int cell) noexcept nogil:
    """Lists each face in every outward direction. Always writing three is quicker than a loop."""
    cdef Move places[3]
    cdef int i, directions = outward_directions(table, cell), used = count(directions)
    cdef Move face
    for i in range(3):
        places[i] = make_move(PLACE, 0, lowest(directions | 64), cell)
        directions &= directions - 1
    while faces:
        face = wide_lowest(faces) << FACE_SHIFT
        for i in range(3):
            end[i] = places[i] | face
        end += used
        faces &= faces - 1
    return end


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
