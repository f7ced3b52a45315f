"""What tiles could do on a layout, whoever holds them."""

from libc.stdint cimport uint64_t

from hexcore.native.bits cimport bit, count, lowest
from hexcore.native.game cimport MAX_TILES, NO_MOVE, PLACE, Game, Move, Snapshot, face_of, kind_of

from hexcore.native.bridge import text_of


def best_placements(Game game, int seat, uint64_t tiles):
    """For each tile that fits: whether it wins at once, its most points, where, and its count of places."""
    cdef uint64_t winning = game.winning_tiles(seat, tiles)
    cdef int i, tile, found, most
    best = {}
    while tiles:
        tile = lowest(tiles)
        tiles &= tiles - 1
        found = game.list_placements(bit(tile), game.scratch)
        if found and kind_of(game.scratch[0]) == PLACE:
            moves = [game.scratch[i] for i in range(found)]
            points = [game.points(move) for move in moves]
            most = max(points)
            where = min([text_of(game, moves[i]) for i in range(found) if points[i] == most]) if most else ""
            best[tile] = winning >> tile & 1 == 1, most, where, found
    return best


def try_replies(Game game, uint64_t replying, uint64_t hand):
    """What the placements of some tiles do to a hand, as an `Exchange` has it; or None if there are none."""
    cdef Snapshot before
    cdef Move reply
    cdef uint64_t fitting, fitted = game.placeable(hand)
    cdef int i, cost, best, blocking = 0, stuck = 0, fits = MAX_TILES, net = 1 << 20
    replies = [game.scratch[i] for i in range(game.list_placements(replying, game.scratch))]
    if not replies or kind_of(replies[0]) != PLACE:
        return None
    game.save(&before)
    for reply in replies:
        cost, best = game.points(reply), 0
        game.enact(reply)
        fitting = game.placeable(hand)
        fits, stuck = min(fits, count(fitting)), max(stuck, game.pips_in(hand & ~fitting))
        blocking += fitted & ~fitting != 0
        for i in range(game.list_placements(hand, game.scratch) if game.has_points and -cost < net else 0):
            best = max(best, game.points(game.scratch[i]))
            if best - cost >= net:  # this reply is not the worst
                break
        net = min(net, best - cost)
        game.restore(&before)
    return net, fits, stuck, blocking


def best_pair(Game game, uint64_t tiles):
    """The most that two of the tiles could score, laid one straight after the other, or one alone."""
    cdef Snapshot before
    cdef Move first
    cdef uint64_t rest
    cdef int i, points, most = 0
    firsts = [game.scratch[i] for i in range(game.list_placements(tiles, game.scratch))]
    game.save(&before)
    for first in firsts:
        points, rest = game.points(first), tiles & ~bit(game.tile_of_face[face_of(first)])
        most = max(most, points)
        game.enact(first)
        for i in range(game.list_placements(rest, game.scratch)):
            most = max(most, points + game.points(game.scratch[i]))
        game.restore(&before)
    return most


def play_any(Game game, text, tile):
    """Plays a placement of a tile that the mover need not hold, or else a blocked move, and gives its points.

    With None, nothing was played, since there is no such placement.
    """
    cdef Move move = NO_MOVE
    cdef int i, points
    if tile is None and game.list_blocked(game.scratch):
        move = game.scratch[0]
    for i in range(0 if tile is None else game.list_placements(bit(tile), game.scratch)):
        if text_of(game, game.scratch[i]) == text:
            move = game.scratch[i]
    if move == NO_MOVE:
        return None
    points = game.points(move)
    game.play(move)
    return points
