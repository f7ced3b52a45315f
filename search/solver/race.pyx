"""Whether a game without points is won or lost within so many moves."""

cimport cython
from libc.stdint cimport uint64_t

from hexcore.native.bits cimport mix
from hexcore.native.game cimport NO_MOVE, Move
from search.alphabeta.minimax cimport WIN, Minimax

from hexcore.native.bridge import text_of


@cython.final
cdef class Race(Minimax):
    """Alpha-beta in which every move costs a ply, forced or not, and an unfinished game is a tie."""

    cdef int last_ply, plies_left

    def ends_within(self, Move move, int plies, int result):
        """Whether the game is sure to end in that result, 1 or -1, within `plies` moves, this one included.

        None if the budget ran out.
        """
        self.last_ply = plies
        found = self.search(move, plies, WIN - 1 if result > 0 else -WIN, WIN if result > 0 else 1 - WIN)
        return found and found[0] == result * WIN

    def winning_line(self, Move move, int plies):
        """For a move that wins within so many. The others hold out if they can. None if it was cut short."""
        cdef int i, found, value
        cdef bint is_winner
        texts = []
        self.aborted, self.credit = False, 0
        while move != NO_MOVE and not self.aborted:
            texts.append(text_of(self.game, move))
            self.game.play(move)
            self.game.save(&self.snapshots[1])
            found, is_winner = self.game.list_moves(self.moves), self.game.core.mover == self.seat
            move = self.moves[0] if found else <Move>NO_MOVE
            self.last_ply = plies - len(texts) + is_winner
            for i in range(found if self.last_ply > 1 else 0):
                self.game.play(self.moves[i])
                value = self.value(2, found, 1, WIN - 1, WIN)
                self.game.restore(&self.snapshots[1])
                if (value == WIN) == is_winner:
                    move = self.moves[i]
                    break
        self.game.restore(&self.snapshots[0])
        return None if self.aborted else texts

    cdef uint64_t key(self) noexcept nogil:
        return Minimax.key(self) ^ mix(~<uint64_t>self.plies_left)

    cdef int guess(self) noexcept nogil:
        return 0

    cdef int value(self, int ply, int top, int depth, int alpha, int beta) noexcept nogil:
        self.plies_left = self.last_ply - ply
        return Minimax.value(self, ply, top, self.plies_left, alpha, beta)
