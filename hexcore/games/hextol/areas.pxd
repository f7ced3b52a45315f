# Finds and scores the areas that a tile borders, by walking along their walls.

from libc.stdint cimport uint64_t

from hexcore.games.hextiles.rules cimport Hextiles
from hexcore.games.hextiles.zones cimport Zones, mark_cell
from hexcore.native.bits cimport Wide, count, lowest, wide_bit
from hexcore.native.game cimport Move, cell_of, direction_of, face_of
from hexcore.native.table cimport CELLS, Cell, Table, edit, laid_ring


cdef enum:
    ENCLOSED = 1 << 15  # in the note of a rim cell inside an area. The other bits are the game's own
    FIRST_SPOT = 126    # stand-in numbers for the halves of a tile that is only being tried
    SECOND_SPOT = 127

cdef enum Walk:
    UNFINISHED, AREA, OUTSIDE


cdef struct Closure:    # what a tile would score on two cells
    int pips            # of the hexagons already laid
    int firsts          # the areas that its first half borders
    int seconds


cdef inline bint is_enclosed(const Cell* cell) noexcept nogil:
    return cell.note >= ENCLOSED


cdef inline int score(Hextiles game, Move move, bint marking) noexcept nogil:
    cdef int gaps = scoring_gaps(game.table, cell_of(move), direction_of(move))
    if not gaps:
        return 0
    cdef Closure closure = close(game.table, cell_of(move), direction_of(move), gaps, marking)
    return points_for(game, &closure, face_of(move))


cdef inline int points_for(Hextiles game, Closure* closure, int face) noexcept nogil:
    return closure.pips + closure.firsts * game.faces.first[face] + closure.seconds * game.faces.second[face]


cdef inline int scoring_gaps(Table* table, int cell, int direction) noexcept nogil:
    """Where each run of empty cells round a tile starts, or 0 if the tile would border no area.

    The layout is connected, so each run lies in a separate region, of which at most one is the open table.
    """
    cdef int laid = laid_ring(table, cell, direction)
    cdef int gaps = ~laid & (laid << 1 | laid >> 7) & 255
    return gaps if gaps & (gaps - 1) | table.cells[cell].note & ENCLOSED else 0


cdef inline Closure close(Table* table, int cell, int direction, int gaps, bint marking) noexcept nogil:
    """Tries a blank tile on two cells, and walks round each area that it borders."""
    cdef int other = cell + table.steps[direction]
    cdef Cell first = table.cells[cell], second = table.cells[other]
    cdef Closure closure = Closure(0, 0, 0)
    cdef int areas = count(gaps) - 1 + is_enclosed(&first), limit = 16, rest, gap, start, facing
    cdef inline Walk walked
    table.cells[cell].shown = table.cells[other].shown = 1
    table.cells[cell].index, table.cells[other].index = FIRST_SPOT, SECOND_SPOT
    while areas and gaps:  # short walks first, which mostly spares the long one round the outside
        rest = gaps
        while rest and areas:
            gap = lowest(rest)
            rest &= rest - 1
            start = cell + table.rings[direction].offsets[gap]
            facing = (direction + gap + (4 if gap < 4 else 3)) % 6
            walked = walk(table, start, facing, limit, &closure)
            if walked != UNFINISHED:
                gaps ^= 1 << gap
            if walked == AREA:
                areas -= 1
                if marking:
                    mark(table, start, facing, ENCLOSED)
        limit *= 4
    table.cells[cell], table.cells[other] = first, second
    return closure


cdef inline int follow_wall(Table* table, int* cell, int* facing) noexcept nogil:
    """Moves on by one edge along the wall that an empty cell faces, and returns the turn made."""
    cdef int ahead = cell[0] + table.steps[facing[0] + 1]
    if table.cells[ahead].shown:
        facing[0] = facing[0] + 1 if facing[0] < 5 else 0
        return 1
    cell[0] = ahead
    facing[0] = facing[0] - 1 if facing[0] else 5
    return -1


cdef inline Walk walk(Table* table, int start, int start_facing, int limit, Closure* closure) noexcept nogil:
    """Follows a wall right round. It turns one way round an area, and the other round the whole layout."""
    cdef int cell = start, facing = start_facing, turns = 0, pips = 0
    cdef Wide seen = 0
    cdef Cell* wall
    for _ in range(limit):
        wall = &table.cells[cell + table.steps[facing]]
        pips += 0 if seen >> wall.index & 1 else wall.shown - 1
        seen |= wide_bit(wall.index)
        turns += follow_wall(table, &cell, &facing)
        if cell == start and facing == start_facing:
            if turns < 0:
                return OUTSIDE
            closure.pips += pips
            closure.firsts += <int>(seen >> FIRST_SPOT) & 1
            closure.seconds += <int>(seen >> SECOND_SPOT)
            return AREA
    return UNFINISHED


cdef inline void mark(Table* table, int start, int start_facing, int enclosed) noexcept nogil:
    """Gives every empty cell along a wall ENCLOSED, or 0 to take that away."""
    cdef int cell = start, facing = start_facing
    while True:
        if table.cells[cell].note & ENCLOSED != enclosed:
            edit(table, cell).note ^= ENCLOSED
        follow_wall(table, &cell, &facing)
        if cell == start and facing == start_facing:
            return


cdef inline void find_enclosed(Table* table) noexcept nogil:
    """Marks a layout whose tiles were laid in any order: all of its rim but the outside."""
    cdef int i, top = CELLS
    for i in range(table.rim.size):
        table.cells[table.rim.cells[i]].note |= ENCLOSED
        top = min(top, table.rim.cells[i])
    mark(table, top, lowest(table.cells[top].around), 0)


cdef inline void mark_areas(Table* table, int cell, int direction, Zones* zones, int bits) noexcept nogil:
    """Marks the cells along the walls of each area that a tile would border."""
    cdef int other = cell + table.steps[direction], gaps = scoring_gaps(table, cell, direction)
    cdef int gap, start, start_facing, near, facing
    cdef Cell first = table.cells[cell], second = table.cells[other]
    cdef Closure closure = Closure(0, 0, 0)
    table.cells[cell].shown = table.cells[other].shown = 1
    table.cells[cell].index, table.cells[other].index = FIRST_SPOT, SECOND_SPOT
    while gaps:
        gap = lowest(gaps)
        gaps &= gaps - 1
        near = start = cell + table.rings[direction].offsets[gap]
        facing = start_facing = (direction + gap + (4 if gap < 4 else 3)) % 6
        if walk(table, start, facing, 1 << 16, &closure) != AREA:
            continue
        while True:
            mark_cell(zones, near, bits)
            follow_wall(table, &near, &facing)
            if near == start and facing == start_facing:
                break
    table.cells[cell], table.cells[other] = first, second
