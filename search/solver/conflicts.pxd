# The placements of a duel and their conflicts, and all that can be said of a position without a search.
#
# A group is one tile's placements, of which at most one is ever taken. A placement's attackers are the other
# seat's that exclude it. The code is compiled twice: most of a search has 64 placements left or fewer, and
# runs on them renumbered into one word.

from libc.stdint cimport int16_t, uint8_t, uint64_t
from libc.string cimport memset

from hexcore.native.bits cimport Wide, count, lowest, wide_count, wide_lowest


cdef enum:
    MAX_NEAR = 6            # the placements of other groups that count towards a move's merit
    NOWHERE = 128           # pads those lists
    CLASSES = 72

cdef enum:                  # where each kind of weight starts
    TAKEN = 0
    SIBLING_LOST = CLASSES
    OWN_LOST = 2 * CLASSES
    THEIRS_LOST = 3 * CLASSES
    OWN_GROUPS = 4 * CLASSES
    THEIR_GROUPS = OWN_GROUPS + 1
    WEIGHTS = THEIR_GROUPS + 1


cdef extern from *:
    ctypedef unsigned long Narrow "uint64_t"  # Cython must not take it for the same type as Wide

ctypedef fused Set:
    Narrow
    Wide


cdef struct WideGraph:
    Wide excludes[128]
    Wide group[128]
    Wide ends, inner                # the last placement of each group, and all the others
    uint64_t keys[16][256]          # by byte of a set: the XOR of its members' hashes
    uint8_t near[128][MAX_NEAR]


cdef struct NarrowGraph:
    uint64_t excludes[64]
    uint64_t group[64]
    uint64_t ends, inner
    uint64_t keys[8][256]
    uint8_t near[64][MAX_NEAR]


cdef struct Graphs:
    WideGraph wide
    NarrowGraph narrow
    int16_t weights[WEIGHTS]        # fitted: see benchmarks/fit_duel.py


cdef inline int size_of(Set members) noexcept nogil:
    if Set is Wide:
        return wide_count(members)
    else:
        return count(members)


cdef inline int first_of(Set members) noexcept nogil:
    if Set is Wide:
        return wide_lowest(members)
    else:
        return lowest(members)


cdef inline Set excluded(Graphs* graphs, int placement, Set among) noexcept nogil:
    if Set is Wide:
        return graphs.wide.excludes[placement] & among
    else:
        return graphs.narrow.excludes[placement] & among


cdef inline Set grouped(Graphs* graphs, int placement, Set among) noexcept nogil:
    if Set is Wide:
        return graphs.wide.group[placement] & among
    else:
        return graphs.narrow.group[placement] & among


cdef inline int groups_in(Graphs* graphs, Set members) noexcept nogil:
    """The most moves that a set can give. The sum carries into the end of each group that has a member."""
    if Set is Wide:
        return wide_count(((members & graphs.wide.inner) + graphs.wide.inner | members) & graphs.wide.ends)
    else:
        return count(((members & graphs.narrow.inner) + graphs.narrow.inner | members) & graphs.narrow.ends)


cdef inline uint64_t key_of(Graphs* graphs, Set members) noexcept nogil:
    cdef uint64_t key = 0
    cdef int i
    for i in range(<int>sizeof(Set)):
        if Set is Wide:
            key ^= graphs.wide.keys[i][<uint8_t>(members >> 8 * i)]
        else:
            key ^= graphs.narrow.keys[i][<uint8_t>(members >> 8 * i)]
    return key


cdef inline Set attacked_by(Graphs* graphs, Set attackers, Set among) noexcept nogil:
    cdef Set found = 0
    while attackers:
        found |= excluded(graphs, first_of(attackers), among)
        attackers &= attackers - 1
    return found


cdef inline Set excluded_by_all(Graphs* graphs, Set members, Set among) noexcept nogil:
    cdef int first = first_of(members)
    among = excluded(graphs, first, among)
    for _ in range(2):  # there are seldom more than three, so these steps need no branch
        members &= members - 1
        among = excluded(graphs, first_of(members | <Set>(members == 0) << first), among)
    while members & (members - 1):
        members &= members - 1
        among = excluded(graphs, first_of(members), among)
    return among


cdef inline Set simplified(Graphs* graphs, Set own, Set attacked, int* spare) noexcept nogil:
    """A side without the safe placements that it will never need. Those that cost nothing become `spare`.

    A safe placement is needless if it excludes all that a safe rival does: the rival will last as long.
    """
    cdef Set rest = own & ~attacked, rivals, needless
    cdef int placement
    while rest:
        placement = first_of(rest)
        rivals = excluded(graphs, placement, own)
        needless = excluded_by_all(graphs, rivals, <Set>(rivals & ~attacked))
        spare[0] += needless == rivals
        own ^= needless ^ <Set>(needless != rivals) << placement
        rest &= ~needless
    return own


cdef inline int most_moves(Graphs* graphs, Set side, Set others, Set* finishers) noexcept nogil:
    """One a group, but one for two groups that exclude each other wholly.

    `finishers` become those of `others` that would take one of these moves away.
    """
    cdef Set rest = side, group, common, partner
    cdef int placement, moves = 0
    finishers[0] = 0
    while rest:
        placement = first_of(rest)
        group = grouped(graphs, placement, side)
        rest ^= group
        common = excluded_by_all(graphs, group, <Set>(rest | others))
        partner = grouped(graphs, first_of(common & rest | <Set>(common & rest == 0) << placement), rest)
        partner &= -<Set>(partner & ~common == 0)
        finishers[0] |= common & others & -<Set>(partner == 0)
        rest ^= partner
        moves += 1
    return moves


cdef inline int sure_lead(Graphs* graphs, Set own, Set other, Set attacked, bint first) noexcept nogil:
    """How many more moves than the other a seat is sure of.

    It picks placements that fit together and share no attacker. It gets all those without attackers, and
    every second one of the others, starting with those that count twice: they take a move from the other.
    """
    cdef Set rest = own & ~attacked, contested = own & attacked, taken, finishers
    cdef int placement, lead = -most_moves(graphs, other, own, &finishers)
    while rest:
        taken = excluded(graphs, first_of(rest), own)
        rest, contested = rest & ~taken, contested & ~taken
        lead += 1
    while contested:
        rest = contested & finishers
        placement = first_of(rest | contested & -<Set>(rest == 0))
        lead += first + (first & (rest != 0))
        first ^= 1
        contested &= ~excluded(graphs, placement, own)
        contested &= ~attacked_by(graphs, excluded(graphs, placement, other), own)
    return lead


cdef inline bint is_dominated(Graphs* graphs, int move, Set mine, Set theirs) noexcept nogil:
    """Whether another move costs the mover no more and the other seat no less. Of equals, one stands."""
    cdef Set lost = excluded(graphs, move, mine | theirs), rivals = lost & mine, instead
    cdef bint as_good, dominated = False
    cdef int rival
    while rivals:
        rival = first_of(rivals)
        rivals &= rivals - 1
        instead = excluded(graphs, rival, mine | theirs)
        as_good = (instead & ~lost & mine | lost & ~instead & theirs) == 0
        dominated |= as_good & ((rival < move) | (instead != lost))
    return dominated


cdef inline int class_of(Graphs* graphs, int placement, Set own, Set other, Set attacked) noexcept nogil:
    """By its group's size, its attackers, whether a sibling has none, and its own side's conflicts."""
    cdef Set group = grouped(graphs, placement, own)
    cdef int number = min(size_of(group), 3) - 1
    number = 4 * number + min(size_of(excluded(graphs, placement, other)), 3)
    number = 2 * number + (group & ~attacked & ~(<Set>1 << placement) != 0)
    return 3 * number + min(size_of(excluded(graphs, placement, own) ^ group), 2)


cdef inline void rate_moves(Graphs* graphs, Set mine, Set theirs, Set attacked, int* merits) noexcept nogil:
    """The merit of each of the mover's placements is the sum of the weights of all that it removes."""
    cdef int16_t lost[NOWHERE + 1]
    cdef int16_t in_group[128]
    cdef Set rest = theirs, gone
    cdef int placement, number, i
    cdef int merit
    for i in range(0, 8 * <int>sizeof(Set), 32):  # in pieces, or the compiler picks a slow string instruction
        memset(lost + i, 0, 64)
        memset(in_group + i, 0, 64)
    lost[NOWHERE] = 0
    while rest:
        placement = first_of(rest)
        rest &= rest - 1
        lost[placement] = graphs.weights[THEIRS_LOST + class_of(graphs, placement, theirs, mine, attacked)]
    rest = mine
    while rest:
        placement = first_of(rest)
        rest &= rest - 1
        number = class_of(graphs, placement, mine, theirs, attacked)
        lost[placement] = graphs.weights[OWN_LOST + number]
        in_group[first_of(grouped(graphs, placement, mine))] += graphs.weights[SIBLING_LOST + number]
        merits[placement] = graphs.weights[TAKEN + number] - graphs.weights[SIBLING_LOST + number]
    rest = mine
    while rest:
        placement = first_of(rest)
        rest &= rest - 1
        merit = merits[placement] + in_group[first_of(grouped(graphs, placement, mine))]
        gone = excluded(graphs, placement, mine | theirs)
        merit += graphs.weights[OWN_GROUPS] * groups_in(graphs, mine & ~gone)
        merit += graphs.weights[THEIR_GROUPS] * groups_in(graphs, theirs & ~gone)
        for i in range(MAX_NEAR):
            if Set is Wide:
                merit += lost[graphs.wide.near[placement][i]]
            else:
                merit += lost[graphs.narrow.near[placement][i]]
        merits[placement] = merit
