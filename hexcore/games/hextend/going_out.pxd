# Shows that a seat is sure to lay some of its tiles, once the boneyard is empty.
#
# A place stays legal until a tile is laid on it, or beside a half of it that touched nothing. Give each of
# the tiles two places, so far apart that no one tile can spoil two of them all. Whenever the other seat
# spoils one, the seat lays that tile on its second place. If it is to move, one tile needs only one place.
# If the other seat has no tiles, none needs two, and they need only keep out of each other's way.

from libc.stdint cimport uint64_t
from libc.string cimport memset

from hexcore.games.hextiles.fitting cimport Fits, gather, outward_directions
from hexcore.games.hextiles.rules cimport Hextiles
from hexcore.games.hextiles.zones cimport ZONE_CELLS
from hexcore.native.bits cimport bit, count, lowest, mix
from hexcore.native.game cimport Move, cell_key, cell_of, end_of
from hexcore.native.table cimport step

cdef enum:
    MOST_TILES = 10     # there is hardly ever room for more
    MOST_PLACES = 64


cdef struct Place:
    int cell, end
    int reach           # 1 if a tile beside `end` spoils it too, else 0


cdef struct Options:    # some of a seat's places. A set of them is a word
    uint64_t key        # of what they are for
    bint is_mapped      # whether `spoiled_at` and `clashes` are
    int place_count, tile_count
    int each            # the places that a tile needs
    Place places[MOST_PLACES]
    uint64_t of_tile[MOST_TILES]    # the tile with the fewest first
    int pips[MOST_TILES]
    uint64_t spoiled_at[ZONE_CELLS]  # by a tile on that cell
    uint64_t clashes[MOST_PLACES]   # the places that are too near to be reserved with one, or 0 until known


cdef inline bint find_options(Hextiles game, int seat, bint is_opposed, Options* options) noexcept nogil:
    """Returns False if there are too many tiles to be worth it. Those of the last call may serve again."""
    cdef uint64_t tiles = game.core.hands[seat], key = game.core.layout_key ^ cell_key(game, 0, 0) * 3
    options.each = 1 + is_opposed
    if count(tiles) * options.each > MOST_TILES + 1 or count(tiles) > MOST_TILES or game.faces.word_count > 1:
        return False
    key ^= mix(2 * tiles + is_opposed)
    if key != options.key:
        options.key, options.is_mapped = key, False
        list_places(game, tiles, options)
    return True


cdef inline void list_places(Hextiles game, uint64_t tiles, Options* options) noexcept nogil:
    cdef uint64_t faces[MOST_PLACES]  # that fit each
    cdef uint64_t places, own
    cdef int i, tile, cell, directions, size
    cdef Fits fits
    gather(game, 0, <uint64_t>game.faces_of(tiles), &fits)
    size = min(fits.inner_count, MOST_PLACES)
    for i in range(size):
        options.places[i] = Place(cell_of(fits.inner[i].place), end_of(game.table, fits.inner[i].place), 0)
        faces[i] = fits.inner[i].faces
    for i in range(fits.outer_count):
        cell = cell_of(fits.outer[i].place)
        directions = outward_directions(game.table, cell)
        while directions and size < MOST_PLACES:
            options.places[size] = Place(cell, cell + game.table.steps[lowest(directions)], 1)
            faces[size] = fits.outer[i].faces
            size += 1
            directions &= directions - 1
    options.place_count, options.tile_count = size, 0
    while tiles:
        tile = lowest(tiles)
        tiles &= tiles - 1
        places, own = 0, <uint64_t>game.faces.of_tile[tile]
        for i in range(size - 1, -1, -1):
            places = 2 * places + (faces[i] & own != 0)
        if game.tile_sums[tile]:
            add_tile(options, places, game.tile_sums[tile])


cdef inline void map_places(Options* options) noexcept nogil:
    cdef int i, direction
    cdef Place place
    options.is_mapped = True
    memset(options.spoiled_at, 0, sizeof(options.spoiled_at))
    for i in range(options.place_count):
        place, options.clashes[i] = options.places[i], 0
        options.spoiled_at[place.cell & ZONE_CELLS - 1] |= bit(i)
        options.spoiled_at[place.end & ZONE_CELLS - 1] |= bit(i)
        if place.reach:
            for direction in range(6):
                options.spoiled_at[place.end + step(direction) & ZONE_CELLS - 1] |= bit(i)


cdef inline bint has_a_chance(Options* options, bint is_first, int hoped) noexcept nogil:
    """Whether enough tiles have enough places, however those lie. If so, it makes ready for a plan."""
    cdef int i, kept = 0
    for i in range(options.tile_count):
        if count(options.of_tile[i]) >= options.each:
            break
        if is_first and options.of_tile[i]:
            is_first = False
        else:
            kept += options.pips[i]
    if kept <= hoped and not options.is_mapped:
        map_places(options)
    return kept <= hoped


cdef inline void add_tile(Options* options, uint64_t places, int pips) noexcept nogil:
    cdef int i = options.tile_count
    while i and count(options.of_tile[i - 1]) > count(places):
        options.of_tile[i], options.pips[i] = options.of_tile[i - 1], options.pips[i - 1]
        i -= 1
    options.of_tile[i], options.pips[i] = places, pips
    options.tile_count += 1


cdef inline int most_pips_kept(
    Options* options, uint64_t free, bint is_first, int hoped, uint64_t* reserved
) noexcept nogil:
    """The most that the seat need be left with, given the places that are `free`, and those that it needs.

    It gives up, with some number above `hoped`, once that is out of reach.
    """
    cdef uint64_t own, seconds
    cdef int i, first, kept = 0
    reserved[0] = 0
    for i in range(options.tile_count):
        own, seconds = options.of_tile[i] & free, 0
        if own and (is_first or options.each == 1):
            first, is_first = lowest(own), False
            seconds = bit(first)
        while own & (own - 1) and not seconds:
            first = lowest(own)
            own &= own - 1
            seconds = own & ~clashes_of(options, first)
        if seconds:
            reserved[0] |= bit(first) | bit(lowest(seconds))
            if i + 1 < options.tile_count:
                free &= ~(clashes_of(options, first) | clashes_of(options, lowest(seconds)))
            continue
        kept += options.pips[i]
        if kept > hoped:
            break
    return kept


cdef inline uint64_t clashes_of(Options* options, int number) noexcept nogil:
    """Unopposed, those that its own tile might spoil. Else, those that one tile might spoil along with it."""
    cdef const Place* place = &options.places[number]
    if options.clashes[number]:
        return options.clashes[number]
    cdef int steps = options.each - 1
    options.clashes[number] = spoiled_round(options, place.cell, steps)
    options.clashes[number] |= spoiled_round(options, place.end, steps + place.reach)
    return options.clashes[number]


cdef inline uint64_t spoiled_round(const Options* options, int cell, int steps) noexcept nogil:
    """Within two steps at most."""
    cdef uint64_t spoiled = options.spoiled_at[cell & ZONE_CELLS - 1]
    cdef int way
    for way in range(6 if steps else 0):
        spoiled |= options.spoiled_at[cell + step(way) & ZONE_CELLS - 1]
    for way in range(6 if steps > 1 else 0):
        spoiled |= options.spoiled_at[cell + 2 * step(way) & ZONE_CELLS - 1]
        spoiled |= options.spoiled_at[cell + step(way) + step(way + 1) & ZONE_CELLS - 1]
    return spoiled


cdef inline uint64_t spoiled_by(const Options* options, Hextiles game, Move move) noexcept nogil:
    return spoiled_round(options, cell_of(move), 0) | spoiled_round(options, end_of(game.table, move), 0)
