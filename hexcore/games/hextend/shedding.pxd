# The solver's shortcuts for two seats whose moves score nothing, so that all turns on the tiles left in hand.

from libc.stdint cimport uint64_t

from hexcore.games.hextend.going_out cimport Options, find_options, has_a_chance, most_pips_kept, spoiled_by
from hexcore.games.hextiles.rules cimport Hextiles
from hexcore.native.bits cimport count
from hexcore.native.game cimport MAX_TILES, Move, face_of

cdef enum:
    SCARCITY = 10   # the merit of a tile with one place


cdef inline void bound_by_hands(Hextiles game, int seat, int* low, int* high) noexcept nogil:
    cdef int lead = game.core.scores[seat] - game.core.scores[seat ^ 1]
    if not game.core.yard_sizes[0]:
        low[0] = lead - game.pips_in(game.core.hands[seat])
        high[0] = lead + game.pips_in(game.core.hands[seat ^ 1])


cdef inline void settle_by_going_out(
    Hextiles game, Options* options, int seat, int target, int* low, int* high
) noexcept nogil:
    cdef int lead = game.core.scores[seat] - game.core.scores[seat ^ 1]
    cdef int holder = seat if lead >= target else seat ^ 1  # who gets its way by going out
    cdef int hoped = lead - target if holder == seat else target - 1 - lead
    cdef uint64_t reserved
    cdef bint is_opposed = game.core.hands[holder ^ 1] != 0, is_first = game.core.mover == holder
    if game.core.yard_sizes[0] or not find_options(game, holder, is_opposed, options):
        return
    if not has_a_chance(options, is_first, hoped):
        return
    cdef int kept = most_pips_kept(options, ~<uint64_t>0, is_first, hoped, &reserved)
    if kept <= hoped and holder == seat:
        low[0] = lead - kept
    elif kept <= hoped:
        high[0] = lead + kept


cdef inline int list_spoiling(
    Hextiles game, Options* options, int target, Move* moves, int* others
) noexcept nogil:
    """One plan of the other seat's for going out refutes every move that spoils none of its places."""
    cdef int mover = game.core.mover, found = game.list_moves(moves), listed = 0, i, kept
    cdef int lead = game.core.scores[mover] - game.core.scores[mover ^ 1], hoped = target - 1 - lead
    cdef uint64_t spoiled, reserved
    if found < 3 or hoped < 0 or game.core.yard_sizes[0]:
        return found
    if not find_options(game, mover ^ 1, count(game.core.hands[mover]) > 1, options):
        return found
    if not has_a_chance(options, True, hoped):
        return found
    reserved, kept = 0, hoped + 1
    for i in range(found):
        spoiled = spoiled_by(options, game, moves[i])
        if kept > hoped or spoiled & reserved:
            kept = most_pips_kept(options, ~spoiled, True, hoped, &reserved)
        if kept <= hoped:
            others[0] = max(others[0], lead + kept)
        else:
            moves[listed] = moves[i]
            listed += 1
    return listed


cdef inline void rate_by_scarcity(Hextiles game, const Move* moves, int size, float* merits) noexcept nogil:
    """A seat goes out soonest by laying first the tile that has fewest places."""
    cdef int places[MAX_TILES]
    cdef int i, tile
    for tile in range(game.tile_count):
        places[tile] = 0
    for i in range(size):
        places[game.tile_of_face[face_of(moves[i])]] += 1
    for i in range(size):
        merits[i] = <float>SCARCITY / places[game.tile_of_face[face_of(moves[i])]]
