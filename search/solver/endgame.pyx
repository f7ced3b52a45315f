"""Alpha-beta to the end of the game, with null windows. It leaves out only what cannot change the answer.

The game settles the last plies by bounds, without playing them, and drops moves that are hopeless or that
are as good as another. The dearer a position is to solve, the more is spent on the order of its moves:

    near the end     the stored move and the killer, then by points and by history
    further off      the stored move, or one whose answer is stored; then by prior and by history
    furthest         the same, with the static value after each move
"""

cimport cython
from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memset

from hexcore.native.game cimport NO_MOVE, Move
from search.alphabeta.minimax cimport (
    HISTORY_BITS, MOST_PUT_OFF, SORTED, WIN, Minimax, announce, bring_best_forward, history_slot,
    is_being_searched, withdraw
)
from search.alphabeta.transpositions cimport INFINITE, PROVEN, Entry, probe

cdef enum:
    FEWEST_STORED = 3       # plies from the end; nearer, a search costs less than a look at the memory

cdef float POINT_MERIT = 0.35, HISTORY_MERIT = 4  # beside a prior, which is a logarithm


cdef struct Frame:          # a position whose moves are being tried. Values are from its mover's side
    int ply, top
    int side                # 1 for the seat that the search is for, else -1
    int target, best
    Move best_move
    int tried


@cython.final
cdef class Endgame(Minimax):
    cdef float history[2][1 << HISTORY_BITS]    # from 0 to 1
    cdef int step                               # the value of a margin of 1
    cdef int prior_order_plies, value_order_plies

    def tune(self, settings):
        """Follows `start`."""
        memset(self.history, 0, sizeof(self.history))
        self.step = self.unit
        self.prior_order_plies = settings.prior_order_plies
        self.value_order_plies = settings.value_order_plies

    def ordered(self, moves):
        for i, move in enumerate(moves):
            self.moves[i] = move
        cdef int left = max(self.prior_order_plies, self.game.plies_left())
        self.order(0, self.moves, self.merits, len(moves), left)
        return self.by_merit(moves)

    cdef int recall_or_expand(self, int ply, int top, int depth, int alpha, int beta) noexcept nogil:
        cdef int target = beta // self.step, low = target - 1, high = target
        cdef uint32_t best_move = NO_MOVE
        self.game.settle_margin(self.seat, target, &low, &high)
        if low >= target or high < target:
            return (low if low >= target else high) * self.step
        if self.game.plies_left() < FEWEST_STORED:
            return self.best_child(ply, top, depth, alpha, beta, &best_move)
        return Minimax.recall_or_expand(self, ply, top, depth, alpha, beta)

    cdef int best_child(
        self, int ply, int top, int depth, int alpha, int beta, uint32_t* best_move
    ) noexcept nogil:
        cdef int side = 1 if self.game.core.mover == self.seat else -1
        cdef int target = beta if side > 0 else self.step - beta, nothing = -INFINITE // self.step
        cdef Move* moves = self.moves + top
        cdef Move killer = self.killers[ply]
        cdef int i, others = nothing, left = self.game.plies_left()
        cdef Frame frame = Frame(ply, top, side, target, -INFINITE, NO_MOVE, 0)
        self.game.save(&self.snapshots[ply])
        if left < self.prior_order_plies and best_move[0] == NO_MOVE and self.game.is_plainly_legal(killer):
            self.try_move(&frame, killer)  # it may spare even the list
            if self.is_settled(&frame):
                best_move[0] = self.game.move_key(killer)
                return side * frame.best
        cdef int found = self.game.list_hopeful(target // self.step, moves, &others)
        if not found and others == nothing:
            return self.final_value()
        for i in range(found if frame.tried else 0):
            if moves[i] == killer:
                found -= 1
                moves[i] = moves[found]
                break
        frame.top, frame.tried, frame.best = top + found, 0, max(frame.best, others * self.step)
        for i in range(found if left >= self.prior_order_plies and not self.game.has_points else 0):
            if self.is_known_to_reach(&frame, moves[i]):
                self.try_next(&frame, moves, i)
                break
        for i in range(frame.tried, found if best_move[0] != NO_MOVE else 0):
            if self.game.move_key(moves[i]) == best_move[0]:
                self.try_next(&frame, moves, i)
                break
        for i in range(frame.tried, found if left < self.prior_order_plies else 0):
            if moves[i] == killer:
                self.try_next(&frame, moves, i)
                break
        if not self.is_settled(&frame):
            self.try_rest(&frame, moves + frame.tried, self.merits + top, found - frame.tried, left)
        if frame.best >= target:
            self.killers[ply] = frame.best_move
        if frame.best_move != NO_MOVE and (frame.best >= target or best_move[0] == NO_MOVE):
            best_move[0] = self.game.move_key(frame.best_move)
        return 0 if self.aborted else side * frame.best

    cdef inline bint is_known_to_reach(self, Frame* frame, Move move) noexcept nogil:
        """In a game without points."""
        cdef Entry entry
        self.game.play(move)
        cdef bint is_known = probe(self.transpositions, self.key(), 0, &entry) and entry.depth == PROVEN
        self.game.restore(&self.snapshots[frame.ply])
        return is_known and (entry.low if frame.side > 0 else -entry.high) >= frame.target

    cdef inline void try_next(self, Frame* frame, Move* moves, int index) noexcept nogil:
        if not self.is_settled(frame):
            moves[frame.tried], moves[index] = moves[index], moves[frame.tried]
            self.try_move(frame, moves[frame.tried])

    cdef void try_rest(self, Frame* frame, Move* moves, float* merits, int found, int left) noexcept nogil:
        cdef Move put_off[MOST_PUT_OFF]
        cdef int i, waiting = 0
        if found > 1:
            self.order(frame.ply, moves, merits, found, left)
        for i in range(found):
            if i < SORTED:
                bring_best_forward(moves + i, merits + i, found - i)
            if frame.tried and waiting < MOST_PUT_OFF and is_being_searched(self, frame.ply, moves[i]):
                put_off[waiting] = moves[i]
                waiting += 1
                continue
            self.try_move(frame, moves[i])
            if self.is_settled(frame):
                return
        for i in range(waiting):
            if not self.is_settled(frame):
                self.try_move(frame, put_off[i])

    cdef void order(self, int ply, const Move* moves, float* merits, int found, int left) noexcept nogil:
        cdef int i, mover = self.game.core.mover
        cdef float lead
        if left >= self.prior_order_plies:
            self.evaluator.priors(moves, found, merits)
        else:
            for i in range(found):
                merits[i] = POINT_MERIT * self.game.points(moves[i])
        for i in range(found):
            merits[i] += HISTORY_MERIT * self.history[mover == self.seat][history_slot(moves[i])]
        for i in range(found if left >= self.value_order_plies else 0):
            self.game.play(moves[i])
            if self.game.is_over():
                lead = self.game.final_margin(mover) * (1 if self.game.has_points else WIN)
            else:
                lead = self.evaluator.lead(mover)
            merits[i] += lead * POINT_MERIT if self.game.has_points else lead
            self.game.restore(&self.snapshots[ply])

    cdef void try_move(self, Frame* frame, Move move) noexcept nogil:
        cdef int beta = frame.target if frame.side > 0 else self.step - frame.target
        self.game.play(move)
        cdef uint64_t* announced = announce(self, frame.ply)
        cdef int value = frame.side * self.value(frame.ply + 1, frame.top, PROVEN, beta - 1, beta)
        withdraw(announced)
        self.game.restore(&self.snapshots[frame.ply])
        frame.tried += 1
        if value > frame.best:
            frame.best, frame.best_move = value, move
        cdef float* history = &self.history[frame.side > 0][history_slot(move)]
        history[0] += ((value >= frame.target) - history[0]) * <float>0.1

    cdef inline bint is_settled(self, Frame* frame) noexcept nogil:
        return self.aborted or frame.best >= frame.target
