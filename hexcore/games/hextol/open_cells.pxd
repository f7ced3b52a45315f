# The empty cells that take some value, and how near each is to closing an area.

from hexcore.native.bits cimport count
from hexcore.native.table cimport ALL_PIPS, TOUCHED, Cell, step


cdef inline bint is_open(const Cell* cell) noexcept nogil:
    """Whether a cell takes some value."""
    return cell.refused & ALL_PIPS != ALL_PIPS


cdef inline bint is_open_rim(const Cell* cell) noexcept nogil:
    return <unsigned int>(cell.refused - TOUCHED) < ALL_PIPS


cdef inline bint is_beside_open_rim(const Cell* cell) noexcept nogil:
    cdef int direction
    cdef unsigned int least = ALL_PIPS
    for direction in range(6):
        least = min(least, <unsigned int>(cell[step(direction)].refused - TOUCHED))
    return least < ALL_PIPS


cdef inline int clear_ways(const Cell* cell) noexcept nogil:
    cdef int direction, ways = 0
    for direction in range(6):
        ways |= (cell[step(direction)].around == 0) << direction
    return ways


cdef inline int reach_of(const Cell* cell) noexcept nogil:
    """0 if a tile here must keep to the wall. Otherwise 1, and 1 for each way in which the cell beyond
    its other half lies by the layout again: the more, the nearer this is to closing an area."""
    cdef int direction, outwards = clear_ways(cell), ahead = 0, aside = 0
    for direction in range(6):  # as masks, since branches here are unpredictable
        ahead |= is_open_rim(cell + 2 * step(direction)) << direction
        aside |= is_open_rim(cell + step(direction) + step(direction + 1)) << direction
    cdef int other_side = (aside << 1 | aside >> 5) & outwards
    return (outwards != 0) + count(outwards & ahead | (outwards & aside) << 6 | other_side << 12)
