"""Quick looks at a position, which need no tree and no transposition table."""

from libc.math cimport log
from libc.stdint cimport uint64_t

from hexcore.native.bits cimport mix, random_below
from hexcore.native.game cimport NO_MOVE, Game, Move, Snapshot


def tree_size(Game game, uint64_t seed):
    """The logarithm of the number of lines to the end, judged from a few random ones."""
    cdef uint64_t rng = mix(seed)
    cdef Snapshot start
    cdef double total = 0
    cdef int found
    game.save(&start)
    for _ in range(4):
        while found := game.list_moves(game.scratch):
            total += log(found)
            game.play(game.scratch[random_below(&rng, found)])
        game.restore(&start)
    return total / 4


def winning_move(Game game, moves):
    """The first of some legal moves that ends the game with the mover alone in first place, or None."""
    cdef Snapshot start
    game.save(&start)
    for move in moves:
        game.play(move)
        won = game.is_over() and game.final_margin(start.core.mover) > 0
        game.restore(&start)
        if won:
            return move
    return None


def winning_turns(Game game, moves, int deals, uint64_t seed):
    """The legal moves with which the mover wins before another seat moves, in each of some sampled deals."""
    cdef uint64_t rng = mix(seed)
    cdef Snapshot dealt
    cdef int i
    for _ in range(deals):
        game.redeal(&rng)
        game.save(&dealt)
        tried, moves = moves, []
        for move in tried:
            game.play(move)
            if game.is_over():
                wins = game.final_margin(dealt.core.mover) > 0
            elif game.core.mover == dealt.core.mover:
                following = [game.scratch[i] for i in range(game.list_moves(game.scratch))]
                wins = winning_move(game, following) is not None
            else:
                wins = False
            game.restore(&dealt)
            if wins:
                moves.append(move)
        if not moves:
            break
    return moves


def gains_after_reply(Game game, moves, int deals, uint64_t seed):
    """For each move, its points less those of the next seat's best reply, summed over sampled deals."""
    cdef uint64_t rng = mix(seed)
    cdef Snapshot dealt
    cdef Move move
    cdef int i, gain, reply, found
    gains = [0] * len(moves)
    for _ in range(deals):
        game.redeal(&rng)
        game.save(&dealt)
        for number, move in enumerate(moves):
            gain = game.points(move)
            game.play(move)
            found = game.list_moves(game.scratch) if game.core.mover != dealt.core.mover else 0
            reply = game.points(game.scratch[0]) if found else 0
            for i in range(1, found):
                reply = max(reply, game.points(game.scratch[i]))
            game.restore(&dealt)
            gains[number] += gain - reply
    return gains


def random_wins(Game game, Move move, int games, uint64_t seed):
    """How many of some random games after a move the mover wins."""
    cdef uint64_t rng = mix(seed)
    cdef Snapshot start
    cdef Move step
    cdef int wins = 0
    game.save(&start)
    with nogil:
        for _ in range(games):
            step = move
            while step != NO_MOVE:
                game.play(step)
                step = game.random_move(&rng)
            wins += game.final_margin(start.core.mover) > 0
            game.restore(&start)
    return wins
