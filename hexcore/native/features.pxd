# How a game describes its positions and moves to a network.

from libc.stdint cimport uint16_t, uint64_t

from hexcore.native.game cimport Game, Move


cdef enum:
    MAX_ACTIVE = 256


cdef struct Group:          # a feature for each combination of up to four facts, which are its axes
    int first               # the row of the combination in which every fact is 0
    unsigned int lasts[4]
    int strides[4]


cdef struct Active:         # the features that hold, as rows. One that holds twice is listed twice
    int count
    uint16_t rows[MAX_ACTIVE]


cdef struct Holders:        # sets of tiles, from the mover's side
    uint64_t mine, theirs, yard


cdef class FeatureSet:
    cdef readonly dict groups
    cdef readonly int size


cdef class Features:
    cdef readonly FeatureSet of_positions, of_moves
    cdef readonly bint examines     # whether `examine_move` has anything to add
    cdef Active of_rules            # what holds of every position

    cdef float promise(self) noexcept nogil
    cdef void describe_position(self, Active* active) noexcept nogil
    cdef void survey(self) noexcept nogil
    cdef bint is_idle(self, Move move) noexcept nogil
    cdef void describe_move(self, Move move, Active* active) noexcept nogil
    cdef void examine_move(self, Move move, Active* active) noexcept nogil


cdef inline void note(
    Active* active, const Group* group, int first, int second=0, int third=0, int fourth=0
) noexcept nogil:
    """Lists one feature of a group. A fact past either end of its axis counts as that end."""
    active.rows[active.count] = (
        group.first + along(group, 0, first) + along(group, 1, second) + along(group, 2, third)
        + along(group, 3, fourth)
    )
    active.count += active.count < MAX_ACTIVE - 1


cdef inline void describe(Features features, Active* active) noexcept nogil:
    """Fills `active` with the features of the rules and of the position."""
    cdef int i
    active.count = features.of_rules.count
    for i in range(active.count):
        active.rows[i] = features.of_rules.rows[i]
    features.describe_position(active)


cdef inline int along(const Group* group, int axis, int fact) noexcept nogil:
    return min(<unsigned int>max(fact, 0), group.lasts[axis]) * group.strides[axis]


cdef inline bint hands_hidden(Game game) noexcept nogil:
    """Whether the seats still play without knowing each other's hands, though this deal has them all."""
    if not (game.hidden.counts[0] | game.hidden.counts[1] | game.hidden.counts[2] | game.hidden.counts[3]):
        return False
    return game.seats > 2 or game.core.yard_sizes[0] or game.core.yard_sizes[1]


cdef inline Holders holders_as_dealt(Game game) noexcept nogil:
    """In a game with one set."""
    cdef Holders holders = Holders(game.core.hands[game.core.mover], 0, game.yard_tiles(0))
    cdef int seat
    for seat in range(game.seats):
        holders.theirs |= game.core.hands[seat] & ~holders.mine
    return holders


cdef inline Holders holders_as_seen(Game game) noexcept nogil:
    """A hidden hand counts as part of the boneyard, since the mover cannot tell them apart."""
    cdef Holders holders = holders_as_dealt(game)
    return Holders(holders.mine, 0, holders.theirs | holders.yard) if hands_hidden(game) else holders


cdef inline int holder_of(const Holders* holders, int tile) noexcept nogil:
    """0 for the mover, 1 for another seat and 2 for the boneyard."""
    return (holders.theirs >> tile & 1) + 2 * (holders.yard >> tile & 1)


cdef inline int turns_until(Game game, int seat) noexcept nogil:
    return seat - game.core.mover + game.seats * (seat < game.core.mover)
