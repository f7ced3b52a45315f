"""Alpha-beta that spends its depth on the likely moves. It needs an evaluator with a good policy.

- After the first move it asks only whether another is better, with a null window.
- It searches a move less deeply the further its prior falls short of the best, and again in full if it then
  looks good. A move that would be left far less than no depth is pruned.
- Near the leaves it takes the static value where that lies well outside the window.
- Moves that have refuted others lately, its history, go earlier.

Whatever is left out counts as a guess, so no result that rests on it is proven.
"""

cimport cython
from libc.math cimport sqrtf
from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memset

from hexcore.native.bits cimport atomic_load, atomic_store, mix
from hexcore.native.game cimport NO_MOVE, Move
from search.alphabeta.judgements cimport VALUE_SLOTS, Judgements, find_priors
from search.alphabeta.minimax cimport (
    HISTORY_BITS, LOGIT, POINT, PUT_OFF, WIN, Minimax, bring_best_forward, bring_forward, history_slot
)
from search.alphabeta.transpositions cimport INFINITE, PROVEN
from search.runtime.memory cimport Memory

cdef enum:
    PRUNED = 2          # the plies below no depth at which a move is left out
    FUTILE_DEPTH = 4
    ELDERS = 2          # moves that all threads search together, since the second too is often enough


cdef struct Frame:      # a position whose moves are being tried. Values are from its mover's side
    int ply, top, depth
    int side            # 1 for the seat that the search is for, else -1
    int alpha, beta, best
    Move best_move
    int tried


@cython.final
cdef class Selective(Minimax):
    cdef float history[2][1 << HISTORY_BITS]    # from -1 to 1
    cdef float selectivity, history_worth, futile_lead
    cdef Memory judgements
    cdef uint64_t salt                          # which changes, to forget those

    def __cinit__(self, Selective sibling=None):
        """It shares what the evaluator has said with a sibling, which must be tuned as often."""
        self.judgements = sibling.judgements if sibling else Memory(sizeof(Judgements) + 64, False)

    def tune(self, settings):
        """Follows `start`."""
        memset(self.history, 0, sizeof(self.history))
        self.salt = mix(self.salt + 1)
        self.selectivity, self.history_worth = settings.selectivity, settings.history_worth
        self.futile_lead = settings.futility * LOGIT
        if settings.futility and self.game.has_points:
            self.futile_lead = settings.futility * POINT / max(self.evaluator.log_odds(1, 0), 0.01)

    def reductions(self, moves):
        """Some legal moves, highest prior first, each with the plies by which its search is cut short."""
        ordered = self.ordered(moves)
        merits = sorted([self.merits[i] for i in range(len(moves))], reverse=True)
        return {move: reduction_for(self, merits[0] - merits[i], i) for i, move in enumerate(ordered)}

    cdef int guess(self) noexcept nogil:
        cdef uint64_t key = self.key() ^ self.salt
        cdef uint64_t* slot = &(<Judgements*>self.judgements.words).values[key % VALUE_SLOTS]
        cdef uint64_t known = atomic_load(slot)
        if (known ^ key) >> 32:
            known = key >> 32 << 32 | <uint32_t>Minimax.guess(self)
            atomic_store(slot, known)
        return <int><uint32_t>known

    cdef int best_child(
        self, int ply, int top, int depth, int alpha, int beta, uint32_t* best_move
    ) noexcept nogil:
        cdef int value, side = 1 if self.game.core.mover == self.seat else -1
        cdef Move* moves = self.moves + top
        cdef int found = 0 if depth == PROVEN else self.game.list_moves(moves)
        if found < 2:
            return Minimax.best_child(self, ply, top, depth, alpha, beta, best_move)
        if self.futile_lead and depth <= FUTILE_DEPTH:
            value = self.guess()
            if max(value - beta, alpha - value) > self.futile_lead * sqrtf(depth):
                self.guesses += 1
                return value
        if side < 0:
            alpha, beta = -beta, -alpha
        cdef Frame frame = Frame(ply, top + found, depth, side, alpha, beta, -INFINITE, NO_MOVE, 0)
        self.game.save(&self.snapshots[ply])
        cdef int first = self.place_of(best_move[0], moves, found)
        if first >= 0:  # it may spare the cost of the priors
            bring_forward(moves, self.merits + top, self.agreed_first(ply, moves, found, first))
            self.try_move(&frame, moves[0], 0, False)
        if not self.is_settled(&frame):
            self.try_likely(&frame, moves, self.merits + top, found)
        if frame.best_move != NO_MOVE and (frame.best > alpha or best_move[0] == NO_MOVE):
            best_move[0] = self.game.move_key(frame.best_move)
        return 0 if self.aborted else side * frame.best

    cdef void try_likely(self, Frame* frame, Move* moves, float* merits, int found) noexcept nogil:
        cdef int i, reduction, waiting = 0
        cdef float top = -1e30
        cdef Move tried = moves[0]
        cdef Judgements* known = <Judgements*>self.judgements.words
        find_priors(known, self.evaluator, self.key() ^ self.salt, moves, found, merits)
        for i in range(found):
            if frame.tried and moves[i] == tried:
                bring_forward(moves, merits, i)
        for i in range(found):
            merits[i] += self.history_worth * self.history_of(frame, moves[i])[0]
            top = max(top, merits[i])
        for i in range(frame.tried, found):
            bring_best_forward(moves + i, merits + i, found - i)
            if not i:
                bring_forward(moves, merits, self.agreed_first(frame.ply, moves, found, 0))
            reduction = reduction_for(self, top - merits[i], i)
            if reduction >= frame.depth + PRUNED and i and not self.is_lost(frame):
                self.guesses += 1
                break
            if not self.try_move(frame, moves[i], reduction, i >= ELDERS):
                moves[waiting], merits[waiting] = moves[i], reduction  # in the place of one that is done with
                waiting += 1
            if self.is_settled(frame):
                return
        for i in range(waiting):
            if not self.is_settled(frame):
                self.try_move(frame, moves[i], <int>merits[i], False)

    cdef bint try_move(self, Frame* frame, Move move, int reduction, bint may_put_off) noexcept nogil:
        """Returns False if it is put off."""
        cdef int value = frame.alpha + 1, depth = frame.depth - 1
        self.game.play(move)
        if frame.tried and depth:
            value = self.child_value(frame, max(0, depth - reduction), frame.alpha + 1, may_put_off)
            if frame.alpha < value != PUT_OFF and reduction and not self.aborted:
                value = self.child_value(frame, depth, frame.alpha + 1, False)
        if (not (frame.tried and depth) or frame.alpha < value < frame.beta) and not self.aborted:
            value = self.child_value(frame, depth, frame.beta, False)
        self.game.restore(&self.snapshots[frame.ply])
        if value == PUT_OFF or self.aborted:
            return self.aborted
        frame.tried += 1
        if value > frame.best:
            frame.best, frame.best_move, frame.alpha = value, move, max(frame.alpha, value)
        cdef float* history = self.history_of(frame, move)
        history[0] += ((1 if value >= frame.beta else -0.25) - history[0]) * frame.depth / (frame.depth + 8.0)
        return True

    cdef inline int child_value(self, Frame* frame, int depth, int beta, bint may_put_off) noexcept nogil:
        self.may_put_off = may_put_off
        if frame.side > 0:
            return self.value(frame.ply + 1, frame.top, depth, frame.alpha, beta)
        cdef int value = self.value(frame.ply + 1, frame.top, depth, -beta, -frame.alpha)
        return value if value == PUT_OFF else -value

    cdef inline bint is_settled(self, Frame* frame) noexcept nogil:
        return self.aborted or frame.alpha >= frame.beta or frame.best == WIN and not self.game.has_points

    cdef inline bint is_lost(self, Frame* frame) noexcept nogil:
        """Such a value is taken as proven, so it must be that of every move."""
        return frame.best == -WIN and not self.game.has_points

    cdef inline float* history_of(self, Frame* frame, Move move) noexcept nogil:
        return &self.history[frame.side > 0][history_slot(move)]


cdef inline int reduction_for(Selective search, float shortfall, int rank) noexcept nogil:
    """In plies, for a move whose prior is so far short of the best, with `rank` moves before it."""
    return <int>(search.selectivity * (min(shortfall, 20) + sqrtf(rank)))
