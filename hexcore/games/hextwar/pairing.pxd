# How a battle would end if the loose tiles were gone, as a small game of its own.
#
# A step must then leave a tile to take. So a *lone* pawn, which has a tile to itself, steps on to the free
# half of another's, its *door*, and neither is lone any more. Whoever cannot pair two pawns so loses.
# This leaves out captures and climbs, so it is a feature for a network, and no proof.

from hexcore.native.bits cimport lowest

cdef enum:
    MOST_PAWNS = 12


cdef struct Pairing:        # sets of pawns are words
    int sides[2]            # the lone pawns of each side that are beside a door
    int doors[MOST_PAWNS]   # by pawn: those whose doors it is beside


cdef inline bint wins_pairing(const Pairing* pairing, int side, int lone, bint may_wait) noexcept nogil:
    """Whether the side to move does. If they `may_wait`, either side can use up one turn without pairing."""
    cdef int pawn, doors, pawns = pairing.sides[side] & lone
    while pawns:
        pawn = lowest(pawns)
        pawns &= pawns - 1
        doors = pairing.doors[pawn] & lone
        while doors:
            if not wins_pairing(pairing, side ^ 1, lone ^ 1 << pawn ^ doors & -doors, may_wait):
                return True
            doors &= doors - 1
    return may_wait and not wins_pairing(pairing, side ^ 1, lone, False)
