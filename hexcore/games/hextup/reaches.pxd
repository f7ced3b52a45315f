# How far each tile would take each seat, for all the tiles at once. A set has 49 faces at most: one word.

from libc.stdint cimport uint16_t, uint64_t
from libc.string cimport memset

from hexcore.games.hextiles.fitting cimport Fit, Fits, outward_directions
from hexcore.games.hextiles.rules cimport FaceWord
from hexcore.games.hextup.prospects cimport Prospects, find_joins, run_after
from hexcore.games.hextup.rules cimport Hextup
from hexcore.native.bits cimport Wide, count, lowest, wide_bit
from hexcore.native.game cimport cell_of, end_of
from hexcore.native.table cimport ALL_PIPS, MAX_RIM, MAX_SPOTS, TOUCHED, Cell, Table

cdef enum:
    SHORTFALLS = 4      # that are told apart
    MAX_WINS = 16


cdef struct Novelty:    # by the values that a group has: the faces that would add one, or two
    uint64_t one[1024]
    uint64_t two[1024]


cdef struct Win:
    uint64_t faces
    int cell, other     # the same, if the second half may go anywhere outwards


cdef struct Reach:                  # of one seat
    uint64_t short_by[SHORTFALLS]   # the faces that would somewhere leave it so many values short
    uint64_t cutting, severing      # the faces that could cover a cell of its best groups, or a vital one
    Wide vital                      # the cells that alone give those groups a value
    int win_count
    Win wins[MAX_WINS]              # with the tiles that it might hold


cdef inline void prepare_novelty(Hextup game, Novelty* novelty) noexcept nogil:
    cdef int values, face, added
    for values in range(1024):
        for face in range(game.goal * game.goal):
            added = count((1 << game.faces.first[face] | 1 << game.faces.second[face]) & ~values)
            novelty.one[values] |= <uint64_t>(added == 1) << face
            novelty.two[values] |= <uint64_t>(added == 2) << face


cdef inline void find_reach(
    Hextup game, const Novelty* novelty, const Fits* fits, Prospects* prospects, uint64_t held, Reach* reach
) noexcept nogil:
    """`fits` has the places of every face, and `held` the faces whose wins are to be listed."""
    cdef uint16_t joined[2][MAX_RIM]
    cdef Table* table = game.table
    cdef Cell* first
    cdef Cell* second
    cdef Fit fit
    cdef Wide covered
    cdef int i, cell, other, values
    memset(reach.short_by, 0, sizeof(reach.short_by))
    reach.cutting = reach.severing = reach.win_count = 0
    reach.vital = vital_spots(game, prospects.best)
    spread_values(game, prospects, joined)
    for i in range(fits.inner_count + fits.outer_count):
        fit = fits.inner[i] if i < fits.inner_count else fits.outer[i - fits.inner_count]
        cell = cell_of(fit.place)
        other = end_of(table, fit.place) if i < fits.inner_count else cell
        first, second = &table.cells[cell], &table.cells[other]
        if first.shown:
            covered = wide_bit(first.index) | wide_bit(second.index)
            reach.cutting |= fit.faces if covered & prospects.best else 0
            reach.severing |= fit.faces if covered & reach.vital else 0
        values = joined[first.shown != 0][first.index] | joined[first.shown != 0][second.index]
        if game.goal - count(values) < SHORTFALLS + 2 and (other != cell or outward_directions(table, cell)):
            if game.sequential:
                consider_runs(game, prospects, fit, other, held, reach)
            else:
                consider_place(
                    game.goal - count(values), fit.faces, novelty, values, held, cell, other, reach
                )


cdef inline void consider_place(
    int short_by, uint64_t faces, const Novelty* novelty, int values, uint64_t held, int cell, int other,
    Reach* reach
) noexcept nogil:
    cdef uint64_t one = faces & novelty.one[values], two = faces & novelty.two[values]
    consider(reach, short_by, faces & ~one & ~two, held, cell, other)
    consider(reach, short_by - 1, one, held, cell, other)
    consider(reach, short_by - 2, two, held, cell, other)


cdef inline void consider_runs(
    Hextup game, Prospects* prospects, Fit fit, int other, uint64_t held, Reach* reach
) noexcept nogil:
    cdef uint16_t joined[2][12]
    cdef int face, first, second, progress, cell = cell_of(fit.place)
    cdef const FaceWord* word = &game.faces.words[0]
    cdef uint64_t joining = word.firsts[TOUCHED | ALL_PIPS & ~find_joins(game, prospects, cell, joined[0])]
    if other == cell:
        memset(joined[1], 0, sizeof(joined[1]))
    else:
        joining |= word.seconds[TOUCHED | ALL_PIPS & ~find_joins(game, prospects, other, joined[1])]
    if game.goal - 2 >= SHORTFALLS:  # a tile that joins nothing is then too far from the goal to be told
        fit.faces &= joining
    while fit.faces:
        face = lowest(fit.faces)
        first, second = game.faces.first[face], game.faces.second[face]
        progress = run_after(
            first, second, joined[0][first + 1] | 1 << first, joined[1][second + 1] | 1 << second
        )
        consider(reach, game.goal - progress, fit.faces & -fit.faces, held, cell, other)
        fit.faces &= fit.faces - 1


cdef inline void consider(
    Reach* reach, int short_by, uint64_t faces, uint64_t held, int cell, int other
) noexcept nogil:
    if <unsigned int>short_by < SHORTFALLS:
        reach.short_by[short_by] |= faces
    if not short_by and faces & held and reach.win_count < MAX_WINS:
        reach.wins[reach.win_count] = Win(faces & held, cell, other)
        reach.win_count += 1


cdef inline void spread_values(Hextup game, Prospects* prospects, uint16_t joined[2][MAX_RIM]) noexcept nogil:
    """The values of the groups beside each cell: of the rim in `joined[0]`, and laid in `joined[1]`."""
    cdef Table* table = game.table
    cdef int spot, direction
    cdef Cell* near
    memset(joined[0], 0, table.rim.size * sizeof(uint16_t))
    memset(joined[1], 0, MAX_SPOTS * sizeof(uint16_t))
    for spot in range(table.rim.spots):
        if prospects.values[spot]:
            for direction in range(6):
                near = &table.cells[game.spots.cells[spot] + table.steps[direction]]
                joined[near.shown != 0][near.index] |= prospects.values[spot]


cdef inline Wide vital_spots(Hextup game, Wide best) noexcept nogil:
    cdef Wide showing, vital = 0
    cdef int pips
    for pips in range(game.min_pips, game.max_pips + 1):
        showing = best & game.spots.showing[pips]
        vital |= 0 if showing & (showing - 1) else showing
    return vital
