from hexcore.games.hextiles.rules cimport Hextiles, Spots
from hexcore.native.bits cimport Wide, wide_lowest


cdef class Hextup(Hextiles):
    cdef Wide owned[2]                  # the spots that show each colour
    cdef bint sequential
    cdef int goal                       # how many values there are


cdef inline Wide beside(Spots* spots, Wide members) noexcept nogil:
    cdef Wide found = 0
    while members:
        found |= spots.adjacent[wide_lowest(members)]
        members &= members - 1
    return found


cdef inline int flood(Spots* spots, Wide start, Wide within, Wide* group) noexcept nogil:
    """Finds the group of one spot, and returns its values as bits."""
    cdef Wide frontier = start, left = within & ~start
    cdef int spot, values = 0
    while frontier:
        spot = wide_lowest(frontier)
        values |= 1 << spots.pips[spot]
        frontier = frontier & (frontier - 1) | spots.adjacent[spot] & left
        left &= ~frontier
    group[0] = within & ~left
    return values
