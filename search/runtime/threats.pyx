"""Wins in one move, and the moves that allow them."""

from hexcore.native.bits cimport count
from hexcore.native.game cimport NO_MOVE, Snapshot

WINS, LOSES = WINS_AT_ONCE, LOSES_AT_ONCE


def threats_after(Game game, moves, uint64_t ruled_out):
    """For each legal move: WINS or LOSES if that is sure, or else how many unseen tiles could then win.

    The game is as it was loaded, with every tile that it might hold in each unseen hand.
    """
    cdef Snapshot start
    cdef int mover = game.core.mover
    cdef bint sees_all = not game.hidden.unseen[0] | game.hidden.unseen[1]
    cdef uint64_t winning
    threats = dict.fromkeys(moves, 0)
    if game.has_points or not (sees_all or game.ends_suddenly):
        return threats
    game.save(&start)
    for move in moves:
        game.play(move)
        if game.core.decided or sees_all and game.is_over():
            threats[move] = WINS_AT_ONCE if game.final_margin(mover) > 0 else 0
        elif game.core.mover != mover:
            winning = game.winning_tiles(game.core.mover, game.core.hands[game.core.mover])
            if game.hidden.counts[game.core.mover]:
                threats[move] = count(winning & ~ruled_out)
            elif winning:
                threats[move] = LOSES_AT_ONCE
        game.restore(&start)
    return threats


cdef uint64_t possible_tiles(Game game, int seat) noexcept nogil:
    """All that a seat might hold here, in one deal or another."""
    cdef int other, yard = seat & game.own_sets
    cdef uint64_t unlaid = game.yard_tiles(yard)
    if not (game.hidden.counts[seat] or game.hidden.in_yard[yard]):
        return game.core.hands[seat]
    for other in range(game.seats):
        if other & game.own_sets == yard:
            unlaid |= game.core.hands[other]
    return game.core.hands[seat] | game.hidden.unseen[yard] & unlaid


cdef Move winning_placement(Game game, uint64_t tiles) noexcept nogil:
    """One with which the mover wins at once, or NO_MOVE."""
    cdef Snapshot here
    cdef int i, won
    tiles = game.winning_tiles(game.core.mover, tiles)
    game.save(&here)
    for i in range(game.list_placements(tiles, game.scratch) if tiles else 0):
        game.play(game.scratch[i])
        won = game.core.decided
        game.restore(&here)
        if won:
            return game.scratch[i]
    return NO_MOVE


cdef bint is_cornered(Game game, uint64_t their_tiles, Move* moves) noexcept nogil:
    """Whether the other seat wins next with one of those, whatever the mover holds, draws or does."""
    cdef Snapshot here
    cdef int i, mover = game.core.mover
    cdef uint64_t tiles = possible_tiles(game, mover) | game.yard_tiles(mover & game.own_sets), winning
    if not game.winning_tiles(mover ^ 1, their_tiles):
        return False
    game.save(&here)
    for i in range(game.list_placements(tiles, moves)):
        game.play(moves[i])
        winning = game.winning_tiles(mover ^ 1, their_tiles)
        game.restore(&here)
        if not winning:
            return False
    return True
