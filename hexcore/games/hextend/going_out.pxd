# Shows that a seat is sure to lay some of its tiles, once the boneyard is empty.
#
# A place stays legal until a tile is laid on it, or beside a half of it that touched nothing. Give each of
# the tiles two places, so far apart that no one tile can spoil two of them all. Whenever the other seat
# spoils one, the seat lays that tile on its second place. If it is to move, one tile needs only one place.
# If the other seat has no tiles, none needs two, and they need only keep out of each other's way.

from libc.stdint cimport uint64_t

from hexcore.games.hextiles.fitting cimport Fit, Fits, gather, outward_directions
from hexcore.games.hextiles.rules cimport Hextiles
from hexcore.native.bits cimport count, lowest
from hexcore.native.game cimport cell_of, direction_of
from hexcore.native.table cimport cells_apart

cdef enum:
    MOST_PLACES = 10    # there is hardly ever room for more


cdef struct Reserved:
    int cell, end
    int reach           # 1 if a tile beside `end` spoils it too, else 0


cdef struct Plan:
    int size
    int gap             # the least steps between any two
    Reserved places[MOST_PLACES]


cdef inline int most_pips_kept(Hextiles game, int seat, int hoped) noexcept nogil:
    """The most that the seat need be left with. It gives up once that cannot be as few as `hoped`."""
    cdef uint64_t tiles = game.core.hands[seat]
    cdef int order[MOST_PLACES]
    cdef int choices[MOST_PLACES]
    cdef int i, j, tile, places, held = count(tiles), all_pips = game.pips_in(tiles), kept = 0
    cdef int each = 2 if game.core.hands[seat ^ 1] else 1
    cdef bint is_first = game.core.mover == seat
    cdef Fits fits
    cdef Plan plan
    if held * each > MOST_PLACES or game.faces.word_count > 1:
        return all_pips
    gather(game, 0, <uint64_t>game.faces_of(tiles), &fits)
    for i in range(held):  # the tile with the fewest places chooses first
        tile, j = lowest(tiles), i
        tiles &= tiles - 1
        places = count_places(&fits, <uint64_t>game.faces.of_tile[tile])
        while j and choices[j - 1] > places:
            order[j], choices[j] = order[j - 1], choices[j - 1]
            j -= 1
        order[j], choices[j] = tile, places
    plan.size, plan.gap = 0, each
    for i in range(held):
        if not game.tile_sums[order[i]]:
            continue
        if reserve(game, &fits, <uint64_t>game.faces.of_tile[order[i]], 1 if is_first else each, &plan):
            is_first = False
            continue
        kept += game.tile_sums[order[i]]
        if kept > hoped:
            return all_pips
    return kept


cdef inline int count_places(const Fits* fits, uint64_t faces) noexcept nogil:
    cdef int i, places = 0
    for i in range(fits.inner_count):
        places += fits.inner[i].faces & faces != 0
    for i in range(fits.outer_count):
        places += fits.outer[i].faces & faces != 0
    return places


cdef inline bint reserve(
    Hextiles game, const Fits* fits, uint64_t faces, int wanted, Plan* plan
) noexcept nogil:
    """Adds so many places for a tile, or none if there is not room for them all."""
    cdef int i, cell, directions, size = plan.size + wanted
    cdef Fit fit
    for i in range(fits.inner_count):
        fit = fits.inner[i]
        if fit.faces & faces and plan.size < size:
            cell = cell_of(fit.place)
            add_if_apart(plan, Reserved(cell, cell + game.table.steps[direction_of(fit.place)], 0))
    for i in range(fits.outer_count):
        cell = cell_of(fits.outer[i].place)
        directions = outward_directions(game.table, cell) if fits.outer[i].faces & faces else 0
        while directions and plan.size < size:
            add_if_apart(plan, Reserved(cell, cell + game.table.steps[lowest(directions)], 1))
            directions &= directions - 1
    if plan.size < size:
        plan.size = size - wanted
    return plan.size == size


cdef inline void add_if_apart(Plan* plan, Reserved place) noexcept nogil:
    cdef Reserved* other
    cdef int i
    for i in range(plan.size):
        other = &plan.places[i]
        if cells_apart(place.cell, other.cell) < 6 and min(
            cells_apart(place.cell, other.cell),
            cells_apart(place.cell, other.end) - other.reach,
            cells_apart(place.end, other.cell) - place.reach,
            cells_apart(place.end, other.end) - place.reach - other.reach,
        ) < plan.gap:
            return
    plan.places[plan.size] = place
    plan.size += 1
