# Hextiles move generation: which faces fit where, and the moves that they make.

from libc.stdint cimport uint64_t

from hexcore.games.hextiles.rules cimport HEIGHT_BITS, FaceWord, Hextiles, Ways, along_rim, matched_at
from hexcore.native.bits cimport Wide, bit, count, lowest
from hexcore.native.game cimport FACE_SHIFT, PLACE, Move, cell_of, end_of, make_move
from hexcore.native.table cimport ALL_PIPS, MAX_RIM, TOUCHED, Cell, Table, step


cdef struct Fit:    # the faces that fit one place
    uint64_t faces
    Move place


cdef struct Fits:
    int inner_count, outer_count
    Fit inner[3 * MAX_RIM]  # on two cells of the rim, or on two tiles
    Fit outer[MAX_RIM]      # on a cell of the rim and any that touches nothing


cdef inline uint64_t alone(Cell* cell, const FaceWord* faces, int needed_twice) noexcept nogil:
    """The faces that a rim cell's neighbours would allow with a second half that touches nothing."""
    return faces.firsts[TOUCHED | ~cell.note & needed_twice]


cdef inline uint64_t worth_a_look(
    Hextiles game, const FaceWord* faces, uint64_t hand, int block
) noexcept nogil:
    """Of 64 cells of the rim, those where a face may fit. A branch on each would be unpredictable."""
    cdef int i, direction, size = min(64, game.table.rim.size - block)
    cdef uint64_t ends, marked = 0
    cdef Cell* cell
    if game.checks_corners:  # nearly all are
        return ~<uint64_t>0 >> 64 - size
    if not game.needs_two_matches:  # where a first half fits, the second can mostly point outwards
        for i in range(block + size - 1, block - 1, -1):
            cell = &game.table.cells[game.table.rim.cells[i]]
            marked = 2 * marked + (hand & faces.firsts[cell.refused] != 0)
        return marked
    for i in range(block + size - 1, block - 1, -1):
        cell = &game.table.cells[game.table.rim.cells[i]]
        ends = alone(cell, faces, ALL_PIPS)
        for direction in range(3):
            ends |= along_rim(cell, faces, direction, False)
        marked = 2 * marked + (hand & faces.firsts[cell.refused] & ends != 0)
    return marked


cdef inline void gather(Hextiles game, int word, uint64_t hand, Fits* fits) noexcept nogil:
    """Finds every place that some face fits."""
    cdef Table* table = game.table
    cdef const FaceWord* faces = &game.faces.words[word]
    cdef Fit* inner = fits.inner
    cdef Fit* outer = fits.outer
    cdef Move place, base = make_move(PLACE, 64 * word, 0, 0)
    cdef bint checks_corners = game.checks_corners
    cdef int block, i, face, direction, needed_twice = ALL_PIPS if game.needs_two_matches else 0
    cdef uint64_t found[4]
    cdef uint64_t starts, marked
    cdef Cell* cell
    for block in range(0, table.rim.size, 64):
        marked = worth_a_look(game, faces, hand, block)
        while marked:
            place = table.rim.cells[block + lowest(marked)]
            marked &= marked - 1
            cell = &table.cells[place]
            starts = hand & faces.firsts[cell.refused]
            for direction in range(3):  # two rim cells are paired once, from the one that these lead from
                found[direction] = starts & along_rim(cell, faces, direction, checks_corners)
            found[3] = starts & alone(cell, faces, needed_twice)
            for direction in range(3):
                inner[0] = Fit(found[direction], base | make_move(PLACE, 0, direction, place))
                inner += found[direction] != 0
            outer[0] = Fit(found[3], base | place)
            outer += found[3] != 0
    for i in range(table.rim.spots if game.stacks else 0):
        for direction in range(3):
            face = on_top(game, game.spots.cells[i], direction)
            if hand & <uint64_t>(face >> 6 == word) << (face & 63):
                inner[0] = Fit(bit(face & 63), base | make_move(PLACE, 0, direction, game.spots.cells[i]))
                inner += 1
    fits.inner_count, fits.outer_count = inner - fits.inner, outer - fits.outer
    if game.needs_three_matches:
        keep_three_matches(game, faces, fits)


cdef inline void keep_three_matches(Hextiles game, const FaceWord* faces, Fits* fits) noexcept nogil:
    """On two cells of the rim each half has a match, so one of them needs a second."""
    cdef int i, first, second, kept = 0
    cdef Fit fit
    for i in range(fits.inner_count):
        fit = fits.inner[i]
        first = matched_at(game, &game.table.cells[cell_of(fit.place)]).twice
        second = matched_at(game, &game.table.cells[end_of(game.table, fit.place)]).twice
        fit.faces &= faces.firsts[TOUCHED | ALL_PIPS ^ first] | faces.seconds[TOUCHED | ALL_PIPS ^ second]
        fits.inner[kept] = fit
        kept += fit.faces != 0
    fits.inner_count = kept


cdef inline bint fits_outwards(Hextiles game, Wide hand) noexcept nogil:
    """A quick way to see that play goes on, though it may go on without this."""
    cdef int i, cell, refused
    if game.needs_two_matches or not hand:
        return False
    for i in range(game.table.rim.size - 1, -1, -1):
        cell = game.table.rim.cells[i]
        refused = game.table.cells[cell].refused
        if <uint64_t>hand & game.faces.words[0].firsts[refused] and outward_directions(game.table, cell):
            return True
    return False


cdef inline int on_top(Hextiles game, int cell, int direction) noexcept nogil:
    """The face that may be stacked on a laid cell and its neighbour, or -1."""
    cdef Cell* first = &game.table.cells[cell]
    cdef Cell* second = &game.table.cells[cell + game.table.steps[direction]]
    cdef int difference = first.note ^ second.note
    cdef int level = (difference != 0) & (difference & (1 << HEIGHT_BITS) - 1 == 0)
    return game.faces.showing[first.shown][second.shown] | level - 1


cdef inline bint fits_on_table(Hextiles game, size_t cell, size_t direction, size_t face) noexcept nogil:
    """Whether `gather` would find this, in a game that needs one match."""
    cdef const int* steps = game.table.steps + direction
    cdef Cell* first = &game.table.cells[cell]
    cdef Cell* second = first + steps[0]
    cdef int faults = first.refused >> game.faces.first[face] | second.refused >> game.faces.second[face]
    faults |= (second.around != 0) & (direction >= 3)
    if game.checks_corners:
        faults |= game.faces.clashes[face] >> first[steps[1]].shown
        faults |= game.faces.clashes[face] >> first[steps[5]].shown
    return not faults & 1


cdef inline bint has_enough_matches(Hextiles game, int cell, int other, int face) noexcept nogil:
    """What `fits_on_table` leaves unasked, in a game that needs two or three."""
    cdef Cell* first = &game.table.cells[cell]
    cdef Cell* second = &game.table.cells[other]
    if not second.around:
        return first.note >> game.faces.first[face] & 1
    return not game.needs_three_matches or (
        matched_at(game, first).twice >> game.faces.first[face]
        | matched_at(game, second).twice >> game.faces.second[face]
    ) & 1


cdef inline int outward_directions(Table* table, Py_ssize_t cell) noexcept nogil:
    """The neighbours of a rim cell that touch nothing, as bits: three at most."""
    cdef int direction, directions = 0
    for direction in range(5, -1, -1):
        directions = 2 * directions + (table.cells[cell + step(direction)].around == 0)
    return directions


cdef inline Move* emit(Move* end, Fit fit) noexcept nogil:
    """Lists the faces two at a time, since most places have one or two."""
    while True:
        end[0] = fit.place | lowest(fit.faces) << FACE_SHIFT
        fit.faces &= fit.faces - 1
        end[1] = fit.place | lowest(fit.faces | bit(63)) << FACE_SHIFT
        end += 1 + (fit.faces != 0)
        fit.faces &= fit.faces - 1
        if not fit.faces:
            return end


cdef inline Ways outward_places(Hextiles game, Move place) noexcept nogil:
    cdef Ways ways = game.ways[outward_directions(game.table, cell_of(place))]
    for i in range(4):
        ways.places[i] |= place
    return ways


cdef inline Move* emit_outwards(Move* end, Fit fit, Hextiles game) noexcept nogil:
    """Lists each face in every outward direction. Always writing four is one vector instruction."""
    cdef Ways ways = outward_places(game, fit.place)
    cdef Move face
    while True:
        for _ in range(2):
            face = lowest(fit.faces | bit(63)) << FACE_SHIFT
            for i in range(4):
                end[i] = ways.places[i] | face
            end += ways.count & -<int>(fit.faces != 0)
            fit.faces &= fit.faces - 1
        if not fit.faces:
            return end


cdef inline Move* emit_outer(Move* end, Fits* fits, uint64_t hand, Hextiles game) noexcept nogil:
    """Where only corners restrict, most cells take the whole hand, so its faces are spelled out once."""
    cdef Move faces[64][4]
    cdef uint64_t whole = hand if game.checks_corners else 0, rest = whole
    cdef int i, face, way, size = count(whole)
    cdef Ways ways
    for face in range(size):
        for way in range(4):
            faces[face][way] = lowest(rest) << FACE_SHIFT
        rest &= rest - 1
    for i in range(fits.outer_count):
        if fits.outer[i].faces != whole:
            end = emit_outwards(end, fits.outer[i], game)
            continue
        ways = outward_places(game, fits.outer[i].place)
        for face in range(size):
            for way in range(4):
                end[way] = ways.places[way] | faces[face][way]
            end += ways.count
    return end
