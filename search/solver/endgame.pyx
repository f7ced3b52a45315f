"""Alpha-beta to the end of the game, with null windows. It leaves out only what cannot change the answer.

The game settles the last plies by bounds, without playing them, and drops moves that are hopeless or that
are as good as another. The dearer a position is to solve, the more is spent on the order of its moves:

    near the end     the stored move and the killer, then by points and by history
    further off      the stored move, or one whose answer is stored; then by prior and by history
    furthest         the same, with the static value after each move
"""

cimport cython
from libc.stdint cimport uint32_t
from libc.string cimport memset

from hexcore.native.game cimport NO_MOVE, Move
from search.alphabeta.minimax cimport (
    HISTORY_BITS, PUT_OFF, SORTED, WIN, Minimax, bring_best_forward, bring_forward, history_slot
)
from search.alphabeta.transpositions cimport INFINITE, PROVEN, Entry, probe

cdef enum:
    FEWEST_STORED = 3       # plies from the end; nearer, a search costs less than a look at the memory
    FEWEST_DROPPED = 6      # moves left, for it to be worth asking which of them a reply refutes

cdef float POINT_MERIT = 0.35, HISTORY_MERIT = 4  # beside a prior, which is a logarithm


cdef struct Frame:          # a position whose moves are being tried. Values are from its mover's side
    int ply, top
    int side                # 1 for the seat that the search is for, else -1
    int target, best
    Move best_move
    int left                # plies, roughly
    Move* moves             # those not yet tried, with `merits` beside them once they are ordered
    float* merits
    int count
    bint is_ordered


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
        cdef int i, others = nothing
        cdef Move killer = self.killers[ply]
        cdef Frame frame = Frame(
            ply, top, side, target, -INFINITE, NO_MOVE, self.game.plies_left(), self.moves + top,
            self.merits + top, 0, False
        )
        self.game.save(&self.snapshots[ply])
        cdef bint is_hurried = frame.left < self.prior_order_plies and not self.announced[ply].key
        cdef bint has_tried = is_hurried and best_move[0] == NO_MOVE and self.game.is_plainly_legal(killer)
        if has_tried:
            self.try_move(&frame, killer, False)  # it may spare even the list
        if not self.is_settled(&frame):
            frame.count = self.game.list_hopeful(target // self.step, frame.moves, &others)
            if not frame.count and others == nothing:
                return self.final_value()
            frame.top, frame.best = top + frame.count, max(frame.best, others * self.step)
            if not has_tried and frame.count:
                self.try_first(&frame, best_move[0])
            elif (i := place_in(&frame, killer)) >= 0:
                take(&frame, i)
        if not self.is_settled(&frame):
            self.try_rest(&frame)
        if frame.best >= target:
            self.killers[ply] = frame.best_move
        if frame.best_move != NO_MOVE and (frame.best >= target or best_move[0] == NO_MOVE):
            best_move[0] = self.game.move_key(frame.best_move)
        return 0 if self.aborted else side * frame.best

    cdef inline void try_first(self, Frame* frame, uint32_t stored) noexcept nogil:
        cdef int i, first = -1
        cdef bint looks_up = frame.left >= self.prior_order_plies and not self.game.has_points
        for i in range(frame.count if looks_up else 0):
            if self.is_known_to_reach(frame, frame.moves[i]):
                first = i
                break
        if first < 0:
            first = self.place_of(stored, frame.moves, frame.count)
        if first < 0 and frame.left < self.prior_order_plies:
            first = place_in(frame, self.killers[frame.ply])
        if first < 0:
            self.put_in_order(frame)
            bring_best_forward(frame.moves, frame.merits, frame.count)
        first = self.agreed_first(frame.ply, frame.moves, frame.count, max(first, 0))
        self.try_move(frame, take(frame, first), False)

    cdef inline bint is_known_to_reach(self, Frame* frame, Move move) noexcept nogil:
        """In a game without points."""
        cdef Entry entry
        self.game.play(move)
        cdef bint is_known = probe(self.transpositions, self.key(), 0, &entry) and entry.depth == PROVEN
        self.game.restore(&self.snapshots[frame.ply])
        return is_known and (entry.low if frame.side > 0 else -entry.high) >= frame.target

    cdef void try_rest(self, Frame* frame) noexcept nogil:
        """Each new reply that refutes a move is also shown to the game, which may drop others for it."""
        cdef Move* put_off = frame.moves  # in the places of those that are done with
        cdef Move move, reply = 0
        cdef int i, tried = 0, waiting = 0
        while frame.count and not self.is_settled(frame):
            if frame.count >= FEWEST_DROPPED and self.killers[frame.ply + 1] != reply and not waiting:
                reply = self.killers[frame.ply + 1]
                self.drop_refuted(frame, reply)
                continue
            if tried < SORTED:
                self.put_in_order(frame)
                bring_best_forward(frame.moves, frame.merits, frame.count)
            tried += 1
            move = take(frame, 0)
            if not self.try_move(frame, move, True):
                put_off[waiting] = move
                waiting += 1
        for i in range(waiting):
            if not self.is_settled(frame):
                self.try_move(frame, put_off[i], False)

    cdef inline void drop_refuted(self, Frame* frame, Move reply) noexcept nogil:
        cdef int others = -INFINITE // self.step, before = frame.count
        frame.count = self.game.drop_refuted(reply, frame.target // self.step, frame.moves, before, &others)
        frame.best = max(frame.best, others * self.step)
        frame.is_ordered &= frame.count == before

    cdef inline void put_in_order(self, Frame* frame) noexcept nogil:
        if not frame.is_ordered and frame.count > 1:
            self.order(frame.ply, frame.moves, frame.merits, frame.count, frame.left)
        frame.is_ordered = True

    cdef void order(self, int ply, const Move* moves, float* merits, int found, int left) noexcept nogil:
        cdef int i, mover = self.game.core.mover
        cdef float lead
        if left >= self.prior_order_plies:
            self.evaluator.priors(moves, found, merits)
        else:
            self.game.rate_for_proof(moves, found, merits)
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

    cdef bint try_move(self, Frame* frame, Move move, bint may_put_off) noexcept nogil:
        """Returns False if it is put off."""
        cdef int beta = frame.target if frame.side > 0 else self.step - frame.target
        self.game.play(move)
        self.may_put_off = may_put_off
        cdef int value = self.value(frame.ply + 1, frame.top, PROVEN, beta - 1, beta)
        self.game.restore(&self.snapshots[frame.ply])
        if value == PUT_OFF or self.aborted:
            return self.aborted
        value *= frame.side
        if value > frame.best:
            frame.best, frame.best_move = value, move
        cdef float* history = &self.history[frame.side > 0][history_slot(move)]
        history[0] += ((value >= frame.target) - history[0]) * <float>0.1
        return True

    cdef inline bint is_settled(self, Frame* frame) noexcept nogil:
        return self.aborted or frame.best >= frame.target


cdef inline int place_in(const Frame* frame, Move move) noexcept nogil:
    cdef int i
    for i in range(frame.count):
        if frame.moves[i] == move:
            return i
    return -1


cdef inline Move take(Frame* frame, int place) noexcept nogil:
    """Removes one of the moves that are not yet tried."""
    cdef Move move = frame.moves[place]
    bring_forward(frame.moves, frame.merits, place)
    frame.moves, frame.merits, frame.count = frame.moves + 1, frame.merits + 1, frame.count - 1
    return move
