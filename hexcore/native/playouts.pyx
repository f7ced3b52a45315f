"""Whole games and whole trees, run without the GIL."""

from libc.stdint cimport uint64_t
from libc.stdlib cimport free, malloc

from hexcore.native.bits cimport mix, random_below
from hexcore.native.game cimport (
    DRAW, MAX_MOVES, NO_MOVE, PLACE, SWAP, Game, Move, Snapshot, Value, kind_of
)

from hexcore.common import UnknownTilesError


cdef Move listed_move(Game game, uint64_t* rng) noexcept nogil:
    cdef int found = game.list_moves(game.scratch)
    return game.scratch[random_below(rng, found)] if found else <Move>NO_MOVE


cdef Move greedy_move(Game game, uint64_t* rng) noexcept nogil:
    cdef int i, points, ties = 0, best = -(1 << 30)
    for i in range(game.list_moves(game.scratch)):
        points = game.points(game.scratch[i])
        if points > best:
            best, ties = points, 0
        if points == best:
            game.scratch[ties] = game.scratch[i]
            ties += 1
    return game.scratch[random_below(rng, ties)] if ties else <Move>NO_MOVE


def play_fresh_deals(Game game, long games, uint64_t seed, bint listing):
    """Plays uniformly random games, and returns the moves made and the points won in all of them."""
    cdef uint64_t rng = mix(seed)
    cdef long moves = 0, points = 0
    cdef int seat
    cdef Move move
    with nogil:
        for _ in range(games):
            game.clear()
            game.open_game(&rng)
            while True:
                move = listed_move(game, &rng) if listing else game.random_move(&rng)
                if move == NO_MOVE:
                    break
                game.play(move)
                moves += 1
            for seat in range(game.seats):
                points += game.core.scores[seat]
    return moves, points


def play_on(Game game, uint64_t seed, bint greedy, int[:, ::1] scores, double[:, ::1] shares):
    """Plays one game from here for each row, dealing the unseen tiles afresh each time."""
    cdef uint64_t rng = mix(seed)
    cdef Snapshot start
    cdef Value value
    cdef Move move
    cdef Py_ssize_t row
    cdef int seat
    game.save(&start)
    with nogil:
        for row in range(scores.shape[0]):
            game.redeal(&rng)
            game.settle()
            while True:
                move = greedy_move(game, &rng) if greedy else game.random_move(&rng)
                if move == NO_MOVE:
                    break
                game.play(move)
            game.final_value(&value)
            for seat in range(game.seats):
                scores[row, seat] = game.final_score(seat)
                shares[row, seat] = value.share[seat]
            game.restore(&start)


def random_codes(Game game, long samples, uint64_t seed):
    """Moves as a playout would choose them here."""
    cdef uint64_t rng = mix(seed)
    return [game.random_move(&rng) for _ in range(samples)]


def perft(Game game, int depth, ordered, heartbeat):
    """Counts the sequences of `depth` moves. `ordered` says of each boneyard whether its order is known."""
    cdef Move* moves = <Move*>malloc((depth + 1) * MAX_MOVES * sizeof(Move))
    cdef uint64_t visited = 0
    if not moves:
        raise MemoryError
    try:
        return count_lines(game, depth, moves, ordered, heartbeat, &visited)
    finally:
        free(moves)


cdef object count_lines(Game game, int depth, Move* moves, ordered, heartbeat, uint64_t* visited):
    cdef Snapshot here
    cdef int i, kind, found = game.list_moves(moves), yard = game.core.mover & game.own_sets
    if depth <= 1:
        return found if depth else 1
    cdef bint blind = game.core.yard_sizes[yard] > 1 and (game.core.shuffled or not ordered[yard])
    lines = 0
    game.save(&here)
    for i in range(found):
        kind = kind_of(moves[i])
        if blind and (kind == PLACE or kind == DRAW or kind == SWAP):
            raise UnknownTilesError(
                "counting this deep needs the order of the bag after a swap: count fewer moves"
                if game.core.shuffled else
                "counting across a draw needs the order of the boneyard: list it, or count one move"
            )
        visited[0] += 1
        if not visited[0] & 4095:
            heartbeat(visited[0])
        game.play(moves[i])
        lines += count_lines(game, depth - 1, moves + found, ordered, heartbeat, visited)
        game.restore(&here)
    return lines
