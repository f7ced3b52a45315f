# Hextwar's battle, on bitboards of spots and of tiles. No tile is laid any more, so the terrain is worked
# out once, and a take only clears bits.

from libc.stdint cimport uint8_t, uint64_t

from hexcore.native.bits cimport Wide, bit, count, lowest, wide_bit, wide_lowest
from hexcore.native.game cimport MAX_TILES
from hexcore.native.table cimport MAX_SPOTS


cdef enum:
    MAX_HEIGHT = 10                 # a stack shows one value, which ten tiles have


cdef struct Terrain:
    Wide adjacent[MAX_SPOTS]
    Wide climbs[MAX_SPOTS]          # the neighbours that show one pip more
    uint64_t column[MAX_SPOTS]      # the tiles on a spot; a higher one has a higher number
    Wide footprint[MAX_TILES]
    uint64_t flanking[MAX_TILES]    # the tiles beside it on its level, to which taking it gives a free edge
    uint64_t touching[MAX_TILES]    # those beside it on any level, above it and below it
    uint64_t above[MAX_TILES]
    uint64_t below[MAX_TILES]
    uint64_t keys[MAX_TILES]
    uint8_t level[MAX_TILES]
    bint stacked


cdef struct Backwaters:             # what has dropped out of the fight, so that its place no longer matters
    uint64_t tiles                  # those on the table when this was found
    uint64_t dead                   # the tiles of islands with no pawn, which can only be taken one by one
    uint64_t key                    # of those and the next
    Wide lone                       # tiles that touch no other, on which pawns are stranded


cdef struct Battle:
    int phase
    uint64_t tiles                  # still on the table
    uint64_t edged                  # those with a free edge
    uint64_t covered
    Wide pawns[2]
    Wide higher[MAX_HEIGHT + 2]     # by height h: the spots that are higher
    Backwaters backwaters


cdef inline uint64_t takeable(const Terrain* terrain, const Battle* battle, Wide pawns) noexcept nogil:
    cdef uint64_t tiles = battle.tiles & battle.edged & ~battle.covered
    while pawns:
        tiles &= ~terrain.column[wide_lowest(pawns)]
        pawns &= pawns - 1
    return tiles


cdef inline void take(const Terrain* terrain, Battle* battle, int tile) noexcept nogil:
    cdef uint64_t under = terrain.below[tile]
    battle.tiles ^= bit(tile)
    battle.edged |= terrain.flanking[tile]
    battle.higher[terrain.level[tile]] ^= terrain.footprint[tile]
    while under:
        if not terrain.above[lowest(under)] & battle.tiles:
            battle.covered &= ~bit(lowest(under))
        under &= under - 1


cdef inline Wide within(const Terrain* terrain, const Battle* battle, int spot, int rise) noexcept nogil:
    """The laid spots whose height differs from this one's by `rise` at most."""
    if not terrain.stacked:
        return battle.higher[0]
    cdef int height = count(terrain.column[spot] & battle.tiles)
    return battle.higher[max(0, height - 1 - rise)] & ~battle.higher[height + rise]


cdef inline Wide reach(const Terrain* terrain, const Battle* battle, int seat, int start) noexcept nogil:
    """Where a pawn's step may end, captures included, whether or not it leaves a tile to take."""
    cdef Wide free = ~(battle.pawns[0] | battle.pawns[1])
    cdef Wide stepped = terrain.adjacent[start] & free & within(terrain, battle, start, 1)
    cdef Wide frontier = stepped, climbed = 0, captures = 0, fresh
    cdef int spot
    while frontier:
        spot = wide_lowest(frontier)
        frontier &= frontier - 1
        fresh = terrain.climbs[spot] & free & ~climbed & within(terrain, battle, spot, 1)
        climbed |= fresh
        frontier |= fresh
    frontier = climbed
    while frontier:
        spot = wide_lowest(frontier)
        frontier &= frontier - 1
        captures |= terrain.adjacent[spot] & within(terrain, battle, spot, 0)
    return stepped | climbed | captures & battle.pawns[seat ^ 1]


cdef inline Wide leaving_a_take(
    const Terrain* terrain, const Battle* battle, int seat, int start, Wide ends
) noexcept nogil:
    """Those of a pawn's `ends` that are legal."""
    cdef Wide enemies = battle.pawns[seat ^ 1]
    cdef uint64_t tiles = takeable(terrain, battle, (battle.pawns[seat] | enemies) ^ wide_bit(start))
    if tiles & (tiles - 1):
        return ends
    if tiles:
        return ends & ~terrain.footprint[lowest(tiles)]
    return ends & enemies if not enemies & (enemies - 1) else <Wide>0


cdef inline Wide ground(const Terrain* terrain, const Battle* battle, int seat) noexcept nogil:
    """The free spots that a seat's pawns could walk to, if nothing else moved."""
    cdef Wide free = ~(battle.pawns[0] | battle.pawns[1]), frontier = battle.pawns[seat], found = 0, fresh
    cdef int spot
    while frontier:
        spot = wide_lowest(frontier)
        fresh = terrain.adjacent[spot] & within(terrain, battle, spot, 1) & free & ~found
        found |= fresh
        frontier = frontier & (frontier - 1) | fresh
    return found


cdef inline uint64_t unmanned(const Terrain* terrain, const Battle* battle) noexcept nogil:
    """The tiles with no pawn on either cell."""
    cdef Wide pawns = battle.pawns[0] | battle.pawns[1]
    cdef uint64_t tiles = battle.tiles
    while pawns:
        tiles &= ~terrain.column[wide_lowest(pawns)]
        pawns &= pawns - 1
    return tiles


cdef inline const Backwaters* backwaters(const Terrain* terrain, Battle* battle) noexcept nogil:
    """A pawn never leaves its island, so only a take can change these."""
    cdef Backwaters* found = &battle.backwaters
    if found.tiles == battle.tiles:
        return found
    found[0] = Backwaters(battle.tiles, battle.tiles, 0, 0)
    cdef Wide pawns = battle.pawns[0] | battle.pawns[1]
    cdef uint64_t near, frontier = 0, dead = battle.tiles
    cdef int tile
    while pawns:
        frontier |= terrain.column[wide_lowest(pawns)] & battle.tiles
        pawns &= pawns - 1
    while frontier:
        tile = lowest(frontier)
        near = terrain.touching[tile] & battle.tiles
        dead &= ~bit(tile)
        frontier = (frontier | near) & dead
        if not near:
            found.lone |= terrain.footprint[tile]
            found.key ^= terrain.keys[tile]
    found.dead = dead
    while dead:
        found.key ^= terrain.keys[lowest(dead)]
        dead &= dead - 1
    return found
