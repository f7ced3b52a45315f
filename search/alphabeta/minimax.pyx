"""Alpha-beta on one fully dealt position, to a depth or to the end.

Values are from the side of one seat, against whom all the others are taken to play together. In a game with
points a value is the margin in units of POINT. Without points, a win is WIN and a guess lies well inside.
"""

from libc.stdint cimport uint32_t, uint64_t
from libc.stdlib cimport free, malloc

from hexcore.native.bits cimport highest, mix
from hexcore.native.game cimport MAX_MOVES, MAX_SEATS, NO_MOVE, Game, Move, Snapshot, Value
from search.evaluation.evaluator cimport Evaluator
from search.runtime.budget cimport Budget
from search.runtime.memory cimport Memory
from search.alphabeta.teamwork cimport Question, announce, announced_move, is_busy, withdraw
from search.alphabeta.transpositions cimport INFINITE, PROVEN, Entry, probe, store

from hexcore.native.bridge import hold, redeal, text_of

cdef enum:
    GRANT = 64
    PLAYOUTS = 16
    LARGE = 5       # nodes, for a position to be worth announcing

UNBOUNDED, TO_THE_END = INFINITE, PROVEN


cdef class Minimax:
    def __cinit__(self):
        self.snapshots = <Snapshot*>malloc((MAX_PLY + 2) * sizeof(Snapshot))
        self.moves = <Move*>malloc(STACK * sizeof(Move))
        self.merits = <float*>malloc(STACK * sizeof(float))
        if not (self.snapshots and self.moves and self.merits):
            raise MemoryError

    def __dealloc__(self):
        free(self.snapshots)
        free(self.moves)
        free(self.merits)

    def start(self, Evaluator evaluator, Memory transpositions, Budget budget, bint leader):
        """Takes the mover's side in the game's position."""
        cdef Game game = evaluator.game
        self.game, self.evaluator, self.transpositions = game, evaluator, transpositions
        self.budget, self.leader = budget, leader
        self.seat, self.width, self.chance_value, self.shared = game.core.mover, 0, 0, False
        for ply in range(MAX_PLY + 1):
            self.killers[ply], self.announced[ply].key = NO_MOVE, 0
        for depth in range(256):
            self.sizes[depth] = 2 * LARGE
        game.save(&self.snapshots[0])

    @property
    def unit(self):
        """The value of a margin of 1."""
        return POINT if self.game.has_points else WIN

    def deal(self, deal):
        """Deals the unseen tiles by a seed, or as a possible deal has them, for the searches that follow."""
        if isinstance(deal, int):
            redeal(self.game, deal)
        else:
            hold(self.game, deal.hands, deal.yards)
        self.game.save(&self.snapshots[0])

    def ordered(self, moves):
        """Some legal moves, highest prior first."""
        for i, move in enumerate(moves):
            self.moves[i] = move
        self.evaluator.priors(self.moves, len(moves), self.merits)
        return self.by_merit(moves)

    cdef list by_merit(self, moves):
        return [moves[i] for _, i in sorted([(-self.merits[i], i) for i in range(len(moves))])]

    def search(self, Move move, int depth, int alpha, int beta):
        """The value after a legal move and whether it is proven, or None if the budget ran out.

        A value of `alpha` or less is an upper bound, and one of `beta` or more a lower bound.
        """
        cdef uint64_t guesses = self.guesses
        cdef int value
        with nogil:
            self.aborted, self.credit, self.may_put_off = False, 0, False
            self.game.play(move)
            value = self.value(1, 0, depth if depth == PROVEN else depth - 1, alpha, beta)
            self.game.restore(&self.snapshots[0])
            self.budget.refund(self.credit)
        proven = guesses == self.guesses or self.is_decisive(value, alpha, beta)
        return None if self.aborted else (value, proven)

    def static_value(self, Move move):
        """The static value after a move, which costs no budget."""
        self.game.play(move)
        value = self.final_value() if self.game.is_over() else self.guess()
        self.game.restore(&self.snapshots[0])
        return value

    def logit(self, int value, int depth):
        """The logarithm of the odds of winning, for a guess made that many plies ahead."""
        if not self.game.has_points:
            return <double>value / LOGIT
        return self.evaluator.log_odds(<double>value / POINT, depth)

    def line(self, Move move, int longest):
        """A root move and the best moves after it, as far as the transposition table knows them."""
        texts = []
        while move != NO_MOVE and len(texts) < longest:
            texts.append(text_of(self.game, move))
            move = self.play_in_line(move)
        self.game.restore(&self.snapshots[0])
        return texts

    def tie_chance(self, Move move, int longest, int playout_plies):
        """That of the position where `line` ends, after so many random moves."""
        cdef Value value
        cdef uint64_t rng = mix(move)
        cdef double ties = 0
        cdef int playouts = PLAYOUTS if playout_plies else 1
        while move != NO_MOVE and longest:
            move, longest = self.play_in_line(move), longest - 1
        self.game.save(&self.snapshots[1])
        for _ in range(playouts):
            for _ in range(playout_plies):
                if (move := self.game.random_move(&rng)) != NO_MOVE:
                    self.game.play(move)
            if self.game.is_over():
                self.game.final_value(&value)
            else:
                self.evaluator.value(&value)
            ties += value.tie[self.seat]
            self.game.restore(&self.snapshots[1])
        self.game.restore(&self.snapshots[0])
        return ties / playouts

    cdef Move play_in_line(self, Move move) noexcept nogil:
        """Plays it, and returns the best move after it if that is known."""
        self.game.play(move)
        cdef int found = 0 if self.game.core.shuffled else self.game.list_moves(self.moves)
        return self.moves[0] if found == 1 else self.stored_move(found)

    def proven_line(self, Move move, int margin):
        """Best play to the end after a root move whose margin is proven, unless the budget runs out.

        Part of the proof may be lost by now, so each move is proved again. Those nodes are not counted.
        """
        cdef uint64_t visited = self.visited
        texts = []
        self.aborted, self.credit = False, 0
        while move != NO_MOVE:
            texts.append(text_of(self.game, move))
            self.game.play(move)
            move = self.move_keeping(margin * self.unit)
        self.game.restore(&self.snapshots[0])
        self.budget.refund(self.credit + self.visited - visited)
        return texts

    cdef Move stored_move(self, int found) noexcept nogil:
        """The stored best move, if it is among those listed."""
        cdef Entry entry
        cdef bint is_stored = probe(self.transpositions, self.key(), 0, &entry)
        cdef int place = self.place_of(entry.move, self.moves, found) if is_stored else -1
        return self.moves[place] if place >= 0 else <Move>NO_MOVE

    cdef Move move_keeping(self, int value) noexcept:
        """A move that gets the mover the position's proven value."""
        cdef int i, result, found = self.game.list_moves(self.moves)
        cdef int side = 1 if self.game.core.mover == self.seat else -1
        cdef int alpha = value - 1 if side > 0 else value + self.unit - 1
        cdef Move stored = self.stored_move(found)
        cdef bint all_lose = not self.game.has_points and side * value == -WIN
        self.rate(self.moves, self.merits, found, NO_MOVE, NO_MOVE)
        for i in range(found):
            self.merits[i] += 1000 * (self.moves[i] == stored)
        self.chance_value = -side * INFINITE
        self.game.save(&self.snapshots[1])
        for i in range(found):
            bring_best_forward(self.moves + i, self.merits + i, found - i)
            if all_lose or i == found - 1:
                return self.moves[i]
            with nogil:
                self.game.play(self.moves[i])
                self.may_put_off = False
                result = self.value(2, found, PROVEN, alpha, alpha + 1)
                self.game.restore(&self.snapshots[1])
            if self.aborted:
                break
            if side * result >= side * value:
                return self.moves[i]
        return NO_MOVE

    cdef uint64_t key(self) noexcept nogil:
        """What a narrowed search stores is not true of the whole game, so it has keys of its own."""
        return self.game.key() ^ mix(self.seat + MAX_SEATS * self.width)

    cdef bint is_decisive(self, int value, int alpha, int beta) noexcept nogil:
        """No guess reaches WIN, so a bound at or past it is proven whatever else was guessed."""
        return not self.game.has_points and (value == WIN and value > alpha or value == -WIN and value < beta)

    cdef int final_value(self) noexcept nogil:
        return self.game.final_margin(self.seat) * (POINT if self.game.has_points else WIN)

    cdef int guess(self) noexcept nogil:
        cdef float lead = self.evaluator.lead(self.seat)
        if self.game.has_points:
            return <int>(lead * POINT)
        return <int>max(-WIN / 2.0, min(WIN / 2.0, lead * LOGIT))

    cdef int value(self, int ply, int top, int depth, int alpha, int beta) noexcept nogil:
        """The value, within the window as `search` describes. `top` is the free end of the stack."""
        cdef int unit = POINT if self.game.has_points else WIN
        cdef int low = -INFINITE // unit, high = INFINITE // unit
        if not self.credit:
            self.credit = self.budget.grant(GRANT, self.leader)
            if not self.credit or self.shared and self.is_overtaken(ply):
                self.aborted = True
                return 0
        self.credit -= 1
        self.visited += 1
        if self.game.core.out >> self.seat & 1:
            return -WIN
        cdef bint out_of_room = ply >= MAX_PLY or top + MAX_MOVES > STACK
        if out_of_room and depth == PROVEN:  # no game is so long, but a proof must never guess
            self.aborted = True
            self.budget.stop()
            return 0
        if not depth or out_of_room or depth == PROVEN and self.game.core.shuffled:
            if self.game.is_over():
                return self.final_value()
            self.guesses += 1
            return self.chance_value if depth == PROVEN else self.guess()
        self.guesses += self.game.core.shuffled
        self.game.margin_bounds(self.seat, &low, &high)
        if low * unit >= beta or low == high:
            return low * unit
        if high * unit <= alpha:
            return high * unit
        return self.recall_or_expand(ply, top, depth, alpha, beta)

    cdef int recall_or_expand(self, int ply, int top, int depth, int alpha, int beta) noexcept nogil:
        cdef uint64_t key = self.key(), visited = self.visited, guesses = self.guesses
        cdef int base = (self.game.core.scores[self.seat] - self.game.core.scores[self.seat == 0]) * POINT
        cdef Entry known = Entry(NO_MOVE, -INFINITE, INFINITE, 0, 0), entry
        cdef int value
        if probe(self.transpositions, key, base, &known) and answers(&known, depth, alpha, beta):
            return taken(self, &known, alpha)
        cdef float* size = NULL
        if self.shared:
            size = &self.sizes[min(self.game.plies_left(), 255) if depth == PROVEN else depth]
        cdef bint is_large = size and size[0] >= LARGE
        if is_large:
            if not is_busy(self.transpositions, key):
                announce(self.transpositions, key)
            elif self.may_put_off:
                return PUT_OFF
            self.announced[ply] = Question(key, base, depth, alpha, beta)
        entry.move = known.move
        value = self.best_child(ply, top, depth, alpha, beta, &entry.move)
        if size:
            size[0] += (min(<float>(self.visited - visited), 1000) - size[0]) * <float>0.03
        cdef bint proven = guesses == self.guesses
        if not self.aborted and (proven or depth != PROVEN):
            entry.depth = PROVEN if proven else depth
            entry.work = 1 + highest(self.visited - visited + 1)
            entry.low = value if value > alpha else -INFINITE
            entry.high = value if value < beta else INFINITE
            if self.is_decisive(value, alpha, beta):
                entry.depth, entry.low, entry.high = PROVEN, value, value
            if entry.depth == known.depth == PROVEN:
                entry.low, entry.high = max(entry.low, known.low), min(entry.high, known.high)
                entry.work = max(entry.work, known.work)
            if entry.depth == PROVEN or known.depth != PROVEN:
                store(self.transpositions, key, base, &entry)
        if is_large:
            withdraw(self.transpositions, key)
            self.announced[ply].key = 0
        if self.overtaken == ply:
            self.aborted, self.overtaken, self.guesses = False, 0, guesses
            return taken(self, &self.answer, alpha)
        return value

    cdef bint is_overtaken(self, int ply) noexcept nogil:
        """Whether another thread has answered a position on the way to this one."""
        cdef Question* asked
        cdef int earlier
        for earlier in range(1, ply):
            asked = &self.announced[earlier]
            if not asked.key or is_busy(self.transpositions, asked.key):
                continue
            if probe(self.transpositions, asked.key, asked.base, &self.answer) and answers(
                &self.answer, asked.depth, asked.alpha, asked.beta
            ):
                self.overtaken = earlier
                return True
            announce(self.transpositions, asked.key)
        return False

    cdef int agreed_first(self, int ply, const Move* moves, int found, int own) noexcept nogil:
        """Which move to try first: that of a thread which was here before, or else its own choice."""
        cdef uint64_t key = self.announced[ply].key
        if not key:
            return own
        cdef uint32_t theirs = announced_move(self.transpositions, key)
        cdef int first = self.place_of(theirs, moves, found)
        if first < 0:
            announce(self.transpositions, key, self.game.move_key(moves[own]))
        return own if first < 0 else first

    cdef int place_of(self, uint32_t key, const Move* moves, int found) noexcept nogil:
        """Of the move with that key, or -1."""
        cdef int i
        for i in range(found if key != NO_MOVE else 0):
            if self.game.move_key(moves[i]) == key:
                return i
        return -1

    cdef int best_child(
        self, int ply, int top, int depth, int alpha, int beta, uint32_t* best_move
    ) noexcept nogil:
        """Tries `best_move`, a move's key, first, and replaces it when another is shown to be better."""
        cdef Move* moves = self.moves + top
        cdef int found = self.game.list_moves(moves), value, i = 0, fresh = found
        cdef bint maximizing = self.game.core.mover == self.seat
        cdef int best = -INFINITE if maximizing else INFINITE
        cdef Move move
        if not found:
            return self.final_value()
        if found > 1:
            self.rate(moves, self.merits + top, found, best_move[0], self.killers[ply])
            depth -= depth != PROVEN
        self.game.save(&self.snapshots[ply])
        while i < found:
            if i < SORTED and i < fresh:
                bring_best_forward(moves + i, self.merits + top + i, fresh - i)
            if not i:
                bring_forward(moves, self.merits + top, self.agreed_first(ply, moves, found, 0))
            move = moves[i]
            i += 1
            self.game.play(move)
            self.may_put_off = 1 < i <= fresh and top + found < STACK - MAX_MOVES
            value = self.value(ply + 1, top + found, depth, alpha, beta)
            self.game.restore(&self.snapshots[ply])
            if self.aborted:
                return 0
            if value == PUT_OFF:
                moves[found] = move
                found += 1
                continue
            best = max(best, value) if maximizing else min(best, value)
            if maximizing and value > alpha:
                alpha, best_move[0] = value, self.game.move_key(move)
            elif not maximizing and value < beta:
                beta, best_move[0] = value, self.game.move_key(move)
            if alpha >= beta or not self.game.has_points and value == (WIN if maximizing else -WIN):
                self.killers[ply] = move
                break
            if i == self.width and i < found:
                self.guesses += 1
                break
        if best_move[0] == NO_MOVE:
            best_move[0] = self.game.move_key(moves[0])
        return best

    cdef void rate(
        self, Move* moves, float* merits, int found, uint32_t hint, Move killer
    ) noexcept nogil:
        cdef int i
        cdef bint hinted
        self.evaluator.priors(moves, found, merits)
        for i in range(found):
            hinted = hint != NO_MOVE and self.game.move_key(moves[i]) == hint
            merits[i] += 1000 * hinted + 3 * (moves[i] == killer)


cdef inline bint answers(const Entry* known, int depth, int alpha, int beta) noexcept nogil:
    return known.depth >= depth and (known.low >= beta or known.high <= alpha or known.low == known.high)


cdef inline int taken(Minimax kernel, const Entry* known, int alpha) noexcept nogil:
    """The value from an entry that answers the question."""
    kernel.guesses += known.depth != PROVEN
    return known.high if known.high <= alpha else known.low
