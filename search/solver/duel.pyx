"""Solves a duel: two seats take placements in turn, each excludes some others, and who cannot take one loses.

A position is the placements left to the mover and to the other seat, and a count of spare moves: placements
that cost nothing are taken off both sides and only their difference is kept. Having more never hurts.

A placement that the other seat cannot spoil is *safe*. Taking one is no better than using up a spare move, so
that one try stands for them all. A seat without a spare move may even borrow it: who can win a whole move
down can win as it is. After a loan nobody borrows until a placement is taken, or the two could wait for ever.
"""

cimport cython
from libc.stdint cimport uint8_t, uint64_t

from hexcore.native.bits cimport Wide, prefetch, wide_bit, wide_count
from hexcore.native.game cimport Duel, Game, Move, Snapshot
from search.evaluation.evaluator cimport Evaluator
from search.runtime.budget cimport Budget
from search.solver.conflicts cimport (
    NOWHERE, WEIGHTS, Graphs, Set, attacked_by, excluded, first_of, groups_in, is_dominated,
    key_of, rate_moves, simplified, size_of, sure_lead
)
from search.solver.duel_transpositions cimport LOSS, UNKNOWN, recall, remember, slots_for
from search.solver.graphs cimport build_narrow, build_wide, squeezed
from search.runtime.memory cimport Memory
from search.alphabeta.teamwork cimport announce, is_busy, withdraw

from hexcore.native.bridge import text_of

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
    cdef Memory transpositions
    cdef Budget budget
    cdef int credit
    cdef readonly uint64_t visited
    cdef bint leader, aborted
    cdef public bint shared
    cdef public int chance_value   # nothing in a duel is in chance_value

    unit = 1

    def __init__(self, weights):
        for i in range(WEIGHTS):
            self.graphs.weights[i] = weights[i]

    def start(self, Evaluator evaluator, Memory transpositions, Budget budget, bint leader):
        cdef Game game = evaluator.game
        self.game, self.transpositions, self.budget, self.leader = game, transpositions, budget, leader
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

    def proven_line(self, Move move, int margin):
        """A root move, then for each seat a winning move if it has one, unless the budget runs out."""
        cdef Wide mine = self.duel.mine, theirs = self.duel.theirs
        cdef int number = self.number_of(move)
        cdef bint side = self.duel.side, winning = self.move_wins(number, mine, theirs, side)
        cdef Snapshot start
        texts = []
        self.game.save(&start)
        while number >= 0:
            texts.append(text_of(self.game, self.duel.moves[number]))
            self.game.play(self.duel.moves[number])
            mine, theirs = theirs & ~self.duel.excludes[number], mine & ~self.duel.excludes[number]
            side, winning = not side, not winning
            number = self.choose(mine, theirs, side, winning)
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
        cdef int known = recall(self.transpositions, key, 0)
        if known == UNKNOWN:
            known = wins(self, left, kept, 0, key, True)
        self.budget.refund(self.credit)
        return known == LOSS


cdef bint wins(Duellist self, Set mine, Set theirs, int spare, uint64_t key, bint may_borrow) noexcept nogil:
    """Whether the mover wins. The caller has looked the position up, and must check `aborted`."""
    cdef Graphs* graphs = &self.graphs
    if Set is Wide:
        if wide_count(mine | theirs) <= 64:
            return wins_narrowed(self, mine, theirs, spare, key, may_borrow)
    if not self.credit:
        self.credit = self.budget.grant(GRANT, self.leader)
        if not self.credit:
            self.aborted = True
            return False
    self.credit -= 1
    self.visited += 1

    cdef Set attacked = attacked_by(graphs, theirs, mine) | attacked_by(graphs, mine, theirs)
    if groups_in(graphs, mine) + spare > groups_in(graphs, theirs):
        if sure_lead(graphs, mine, theirs, attacked, True) + spare > 0:
            return True
    elif sure_lead(graphs, theirs, mine, attacked, False) >= spare:
        return False

    cdef Set live = mine | theirs
    cdef int my_spare = spare, their_spare = 0, size = size_of(live)
    mine = simplified(graphs, mine, attacked, &my_spare)
    theirs = simplified(graphs, theirs, attacked, &their_spare)
    cdef int lead = my_spare - their_spare
    cdef uint64_t core_key = key ^ key_of(graphs, <Set>(live ^ mine ^ theirs))
    cdef bint won = some_move_wins(self, mine, theirs, attacked, lead, core_key, may_borrow)
    if self.aborted:
        return False
    remember(self.transpositions, core_key, lead, won, size)
    if core_key != key:
        remember(self.transpositions, key, spare, won, size)
    return won


cdef inline bint some_move_wins(
    Duellist self, Set mine, Set theirs, Set attacked, int spare, uint64_t key, bint may_borrow
) noexcept nogil:
    cdef Graphs* graphs = &self.graphs
    cdef uint64_t keys[128]
    cdef int merits[128]
    cdef bint waits = spare > 0 or may_borrow and size_of(<Set>(mine & ~attacked)) > 1
    cdef Set moves = mine & attacked if waits else mine
    cdef Set rest = moves, untried = 0, deferred = 0, gone, live = mine | theirs
    cdef int move, known, tried = 0
    cdef bint won = False, sharing = self.shared and size_of(live) >= SHARED_SIZE
    prefetch(slots_for(self.transpositions, key))
    prefetch(slots_for(self.transpositions, key ^ TURN))
    while rest:
        move = first_of(rest)
        rest &= rest - 1
        keys[move] = key ^ TURN ^ key_of(graphs, excluded(graphs, move, live))
        prefetch(slots_for(self.transpositions, keys[move]))
    rate_moves(graphs, mine, theirs, attacked, merits)  # while the stored entries arrive
    known = recall(self.transpositions, key, spare)
    if known != UNKNOWN:
        return known
    rest = moves
    while rest:
        move = first_of(rest)
        rest &= rest - 1
        known = recall(self.transpositions, keys[move], -spare)
        won |= known == LOSS
        untried |= <Set>(known == UNKNOWN) << move

    while not won and not self.aborted and untried | deferred:
        if not untried:
            untried, deferred, sharing = deferred, 0, False
        move = best_of(untried, merits)
        untried ^= <Set>1 << move
        if is_dominated(graphs, move, mine, theirs):
            continue
        known = recall(self.transpositions, keys[move], -spare)
        if known == UNKNOWN and sharing and tried and is_busy(self.transpositions, keys[move]):
            deferred |= <Set>1 << move
            continue
        if known == UNKNOWN:
            gone = excluded(graphs, move, live)
            if sharing:
                announce(self.transpositions, keys[move])
            known = wins(self, <Set>(theirs & ~gone), <Set>(mine & ~gone), -spare, keys[move], True)
            if sharing:
                withdraw(self.transpositions, keys[move])
        won = known == LOSS
        tried += 1
    if won or not waits or self.aborted:
        return won
    known = recall(self.transpositions, key ^ TURN, 1 - spare)
    if known == UNKNOWN:
        known = wins(self, theirs, mine, 1 - spare, key ^ TURN, may_borrow and spare > 0)
    return known == LOSS


cdef inline int best_of(Set moves, const int* merits) noexcept nogil:
    cdef int move, best = -(1 << 30)
    while moves:
        move = first_of(moves)
        moves &= moves - 1
        best = max(best, 128 * merits[move] + move)
    return best & 127


cdef bint wins_narrowed(
    Duellist self, Wide mine, Wide theirs, int spare, uint64_t key, bint may_borrow
) noexcept nogil:
    cdef uint8_t renumbered[NOWHERE + 1]
    build_narrow(&self.graphs.narrow, &self.graphs.wide, mine | theirs, renumbered)
    return wins(self, squeezed(mine, renumbered), squeezed(theirs, renumbered), spare, key, may_borrow)
