"""Solves a duel: two seats take placements in turn, each excludes some others, and who cannot take one loses.

A position is the placements left to the mover and to the other seat, and a count of spare moves: groups
that nothing can spoil are taken off both sides and only their difference is kept. Having more never hurts.
"""

cimport cython
from libc.stdint cimport int8_t, uint8_t, uint64_t

from hexcore._native.bits cimport (
    Wide, atomic_load, atomic_store, bit, lowest, mix, prefetch, wide_bit, wide_count, wide_lowest
)
from hexcore._native.game cimport Duel, Game, Move, Snapshot
from search._kernels.budget cimport Budget
from search._kernels.conflicts cimport (
    MAX_NEAR, NOWHERE, WEIGHTS, Graphs, Narrow, NarrowGraph, Set, WideGraph, attacked_by, excluded, first_of,
    free_groups, groups_in, is_dominated, key_of, rate_moves, size_of, sure_lead
)
from search._kernels.memory cimport Memory
from search._kernels.table cimport busy_slot

from hexcore._native.bridge import text_of

cdef enum:
    LOSS, WIN, UNKNOWN

cdef enum:
    GRANT = 1024
    SHARED_SIZE = 36        # with so many placements left, threads keep off each other's positions

cdef uint64_t TURN = 0x8B5F3C1A9D2E7461ULL


def is_duel(Game game):
    cdef Duel duel
    return game.as_duel(&duel)


@cython.final
cdef class Duellist:
    """Answers as `Minimax` does for a search to the end, with 1 for a win and -1 for a loss."""

    cdef Duel duel
    cdef Graphs graphs
    cdef Game game
    cdef Memory table
    cdef Budget budget
    cdef int credit
    cdef bint leader, aborted
    cdef public bint shared
    cdef public int doubt   # nothing in a duel is in doubt

    unit = 1

    def __init__(self, weights):
        for i in range(WEIGHTS):
            self.graphs.weights[i] = weights[i]

    def start(self, Game game, Memory table, Budget budget, bint leader):
        self.game, self.table, self.budget, self.leader = game, table, budget, leader
        game.as_duel(&self.duel)
        build_wide(&self.graphs.wide, &self.duel, game.salt)

    def ordered(self, moves):
        """Some legal moves, best merit first."""
        cdef int merits[128]
        self.rate(self.duel.mine, self.duel.theirs, merits)
        return [move for _, move in sorted([(-merits[self.number_of(move)], move) for move in moves])]

    def features(self, moves):
        """For fitting: what each weight is multiplied by in each move's merit, one row a weight."""
        cdef int merits[128]
        cdef int i, weight
        numbers, fitted, rows = [self.number_of(move) for move in moves], self.graphs.weights, []
        for weight in range(WEIGHTS):
            for i in range(WEIGHTS):
                self.graphs.weights[i] = i == weight
            self.rate(self.duel.mine, self.duel.theirs, merits)
            rows.append([merits[number] for number in numbers])
        self.graphs.weights = fitted
        return rows

    def search(self, Move move, int depth, int alpha, int beta):
        cdef int number = self.number_of(move)
        cdef bint wins
        with nogil:
            wins = self.move_wins(number, self.duel.mine, self.duel.theirs, self.duel.side)
        return None if self.aborted else (1 if wins else -1, True)

    def line(self, Move move, int longest):
        """A root move, then for each seat a winning move if it has one, as far as the budget allows."""
        cdef Wide mine = self.duel.mine, theirs = self.duel.theirs
        cdef int number = self.number_of(move)
        cdef bint side = self.duel.side, winning = longest > 1 and self.move_wins(number, mine, theirs, side)
        cdef Snapshot start
        texts = []
        self.game.save(&start)
        while number >= 0:
            texts.append(text_of(self.game, self.duel.moves[number]))
            self.game.play(self.duel.moves[number])
            mine, theirs = theirs & ~self.duel.excludes[number], mine & ~self.duel.excludes[number]
            side, winning = not side, not winning
            number = self.choose(mine, theirs, side, winning) if len(texts) < longest else -1
        self.game.restore(&start)
        return texts

    cdef int choose(self, Wide mine, Wide theirs, bint side, bint winning) noexcept:
        cdef int merits[128]
        cdef Wide untried = mine
        cdef int number
        self.rate(mine, theirs, merits)
        while untried and not self.aborted:
            number = best_of(untried, merits)
            untried ^= wide_bit(number)
            if not winning or self.move_wins(number, mine, theirs, side) and not self.aborted:
                return number
        return -1

    cdef void rate(self, Wide mine, Wide theirs, int* merits) noexcept:
        cdef Wide attacked = attacked_by(&self.graphs, theirs, mine) | attacked_by(&self.graphs, mine, theirs)
        rate_moves(&self.graphs, mine, theirs, attacked, merits)

    cdef int number_of(self, Move move) except -1:
        for number in range(128):
            if self.duel.mine >> number & 1 and self.duel.moves[number] == move:
                return number
        raise ValueError("the mover has no such placement")

    cdef bint move_wins(self, int number, Wide mine, Wide theirs, bint side) noexcept nogil:
        cdef Wide kept = mine & ~self.duel.excludes[number], left = theirs & ~self.duel.excludes[number]
        cdef uint64_t key = key_of(&self.graphs, <Wide>(kept | left)) ^ self.game.salt ^ TURN * side
        self.aborted, self.credit = False, 0
        cdef int known = recall(self.table, key, 0)
        if known == UNKNOWN:
            known = wins(self, left, kept, 0, key)
        self.budget.refund(self.credit)
        return known == LOSS


cdef bint wins(Duellist self, Set mine, Set theirs, int spare, uint64_t key) noexcept nogil:
    """Whether the mover wins. The caller has looked in the table, and must check `aborted`."""
    cdef Graphs* graphs = &self.graphs
    if Set is Wide:
        if wide_count(mine | theirs) <= 64:
            return wins_narrowed(self, mine, theirs, spare, key)
    if not self.credit:
        self.credit = self.budget.grant(GRANT, self.leader)
        if not self.credit:
            self.aborted = True
            return False
    self.credit -= 1

    cdef Set attacked = attacked_by(graphs, theirs, mine) | attacked_by(graphs, mine, theirs)
    cdef Set my_free = free_groups(graphs, mine, attacked), their_free = free_groups(graphs, theirs, attacked)
    cdef int result = UNKNOWN, gained = groups_in(graphs, my_free) - groups_in(graphs, their_free)
    cdef uint64_t core_key = key ^ key_of(graphs, <Set>(my_free | their_free))
    cdef int size = size_of(<Set>(mine | theirs))
    prefetch(slots_for(self.table, core_key))
    if groups_in(graphs, mine) + spare > groups_in(graphs, theirs):
        if sure_lead(graphs, mine, theirs, attacked, True) + spare > 0:
            return True
    elif sure_lead(graphs, theirs, mine, attacked, False) >= spare:
        return False

    if core_key != key:
        result = recall(self.table, core_key, spare + gained)
    if result == UNKNOWN:
        result = some_move_wins(self, <Set>(mine ^ my_free), <Set>(theirs ^ their_free), attacked, spare + gained, core_key)
        if self.aborted:
            return False
        remember(self.table, core_key, spare + gained, result, size)
    if core_key != key:
        remember(self.table, key, spare, result, size)
    return result


cdef inline bint some_move_wins(
    Duellist self, Set mine, Set theirs, Set attacked, int spare, uint64_t key
) noexcept nogil:
    cdef Graphs* graphs = &self.graphs
    cdef uint64_t keys[128]
    cdef int merits[128]
    cdef Set rest = mine, untried = 0, deferred = 0, gone, live = mine | theirs
    cdef int move, known, tried = 0
    cdef bint won = False, sharing = self.shared and size_of(live) >= SHARED_SIZE
    while rest:
        move = first_of(rest)
        rest &= rest - 1
        keys[move] = key ^ TURN ^ key_of(graphs, excluded(graphs, move, live))
        prefetch(slots_for(self.table, keys[move]))
    rate_moves(graphs, mine, theirs, attacked, merits)  # while the table's entries arrive
    rest = mine
    while rest:
        move = first_of(rest)
        rest &= rest - 1
        known = recall(self.table, keys[move], -spare)
        won |= known == LOSS
        untried |= <Set>(known == UNKNOWN) << move

    while not won and not self.aborted and untried | deferred:
        if not untried:
            untried, deferred, sharing = deferred, 0, False
        move = best_of(untried, merits)
        untried ^= <Set>1 << move
        if is_dominated(graphs, move, mine, theirs):
            continue
        known = recall(self.table, keys[move], -spare)
        if known == UNKNOWN and sharing and tried and atomic_load(busy_slot(self.table, keys[move])) == keys[move]:
            deferred |= <Set>1 << move
            continue
        if known == UNKNOWN:
            gone = excluded(graphs, move, live)
            if sharing:
                atomic_store(busy_slot(self.table, keys[move]), keys[move])
            known = wins(self, <Set>(theirs & ~gone), <Set>(mine & ~gone), -spare, keys[move])
            if sharing:
                atomic_store(busy_slot(self.table, keys[move]), 0)
        won = known == LOSS
        tried += 1
    if won or spare <= 0 or self.aborted:
        return won
    known = recall(self.table, key ^ TURN, 1 - spare)
    if known == UNKNOWN:
        known = wins(self, theirs, mine, 1 - spare, key ^ TURN)
    return known == LOSS


cdef inline int best_of(Set moves, const int* merits) noexcept nogil:
    cdef int move, best = -(1 << 30)
    while moves:
        move = first_of(moves)
        moves &= moves - 1
        best = max(best, 128 * merits[move] + move)
    return best & 127


# A table entry holds what is known of a position for any number of spare moves:
#
#   63          24 23  16 15        8 7          0
#   |     key     | size | wins from | loses up to |
#
# Each key has two slots: one keeps the larger position, and the other the latest.

cdef inline uint64_t* slots_for(Memory table, uint64_t key) noexcept nogil:
    return table.words + 2 * <size_t>(<Wide>key * <Wide>(4 * table.lines) >> 64)


cdef inline uint64_t entry_for(uint64_t* slots, uint64_t key) noexcept nogil:
    cdef uint64_t first = atomic_load(slots), second = atomic_load(slots + 1)
    cdef uint64_t entry = first if (first ^ key << 24) >> 24 == 0 else second
    return entry if (entry ^ key << 24) >> 24 == 0 else 0x7F80


cdef inline int recall(Memory table, uint64_t key, int spare) noexcept nogil:
    cdef uint64_t entry = entry_for(slots_for(table, key), key)
    return UNKNOWN - (spare >= <int8_t>(entry >> 8)) - 2 * (spare <= <int8_t>entry)


cdef inline void remember(Memory table, uint64_t key, int spare, bint won, int size) noexcept nogil:
    cdef uint64_t* slots = slots_for(table, key)
    cdef uint64_t known = entry_for(slots, key), first = atomic_load(slots)
    cdef uint64_t bounds = known & 0xFF | <uint8_t>spare << 8 if won else known & 0xFF00 | <uint8_t>spare
    cdef bint keeps_first = ((first ^ key << 24) >> 24 != 0) & (<int>(first >> 16 & 255) > size)
    atomic_store(slots + keeps_first, key << 24 | size << 16 | bounds)


cdef void build_wide(WideGraph* graph, const Duel* duel, uint64_t salt) noexcept:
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


cdef bint wins_narrowed(Duellist self, Wide mine, Wide theirs, int spare, uint64_t key) noexcept nogil:
    """Renumbers the placements left into one word. Their hashes stay, so the table serves both."""
    cdef WideGraph* wide = &self.graphs.wide
    cdef NarrowGraph* narrow = &self.graphs.narrow
    cdef uint8_t renumbered[NOWHERE + 1]
    cdef uint64_t hashes[64]
    cdef Wide live = mine | theirs, rest = live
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
    return wins(self, squeezed(mine, renumbered), squeezed(theirs, renumbered), spare, key)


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
