# Builds the two forms of a duel's conflicts.

from libc.stdint cimport uint8_t, uint64_t

from hexcore.native.bits cimport Wide, bit, lowest, mix, wide_bit, wide_lowest
from hexcore.native.game cimport Duel
from search.solver.conflicts cimport MAX_NEAR, NOWHERE, Narrow, NarrowGraph, WideGraph


cdef inline void build_wide(WideGraph* graph, const Duel* duel, uint64_t salt) noexcept:
    cdef uint64_t hashes[128]
    cdef Wide rest, live = duel.mine | duel.theirs
    cdef int number, i, start = 0
    graph.ends, graph.inner = duel.group_ends, ~duel.group_ends
    for number in range(128):
        graph.excludes[number] = duel.excludes[number]
        if duel.group_ends >> number & 1:
            for i in range(start, number + 1):
                graph.group[i] = (wide_bit(number) << 1) - wide_bit(start)
            start = number + 1
        hashes[number] = mix(salt + 2 * number + (<int>(duel.mine >> number) & 1 ^ duel.side))
    for number in range(128):
        rest = duel.excludes[number] & ~graph.group[number] & live
        for i in range(MAX_NEAR):
            graph.near[number][i] = wide_lowest(rest) if rest else <int>NOWHERE
            rest &= rest - 1
    for i in range(16):
        tabulate(graph.keys[i], hashes + 8 * i)


cdef inline void build_narrow(
    NarrowGraph* narrow, WideGraph* wide, Wide live, uint8_t* renumbered
) noexcept nogil:
    """Renumbers the placements left into one word. Their hashes stay, so an entry serves both graphs."""
    cdef uint64_t hashes[64]
    cdef Wide rest = live
    cdef int old, i, new = 0
    for i in range(NOWHERE + 1):
        renumbered[i] = NOWHERE
    for new in range(64):
        hashes[new] = 0
        if rest:
            renumbered[wide_lowest(rest)] = new
            rest &= rest - 1
    rest, narrow.ends = live, 0
    while rest:
        old = wide_lowest(rest)
        rest &= rest - 1
        new = renumbered[old]
        narrow.excludes[new] = squeezed(wide.excludes[old] & live, renumbered)
        narrow.group[new] = squeezed(wide.group[old] & live, renumbered)
        narrow.ends |= <uint64_t>(wide.group[old] & rest == 0) << new
        hashes[new] = wide.keys[old >> 3][1 << (old & 7)]
        for i in range(MAX_NEAR):
            narrow.near[new][i] = renumbered[wide.near[old][i]]
    narrow.inner = ~narrow.ends
    for i in range(8):
        tabulate(narrow.keys[i], hashes + 8 * i)


cdef inline Narrow squeezed(Wide members, const uint8_t* renumbered) noexcept nogil:
    cdef uint64_t word = 0
    while members:
        word |= bit(renumbered[wide_lowest(members)])
        members &= members - 1
    return word


cdef inline void tabulate(uint64_t* keys, const uint64_t* hashes) noexcept nogil:
    cdef int byte
    keys[0] = 0
    for byte in range(1, 256):
        keys[byte] = keys[byte & byte - 1] ^ hashes[lowest(byte)]
