"""Games between `random` and `greedy`, which would otherwise spend most of their time in `State.play`.

Both choose from the mover's legal moves and their points alone, so a view would hide nothing that they read.
"""

from hexcore.native.game cimport SWAP, Game, Move, kind_of

from time import perf_counter

from hexcore.native.bridge import choose, play_for_record, text_of


def play_out(Game game, list seeds, list greedy):
    """The moves as a record has them, and each seat's seconds and turns.

    None if the game comes to a swap, since the bag's new order is for a `State` to say.
    """
    cdef Move move
    cdef int seat
    entries, seconds, turns = [], [0.0] * game.seats, [0] * game.seats
    while True:
        seat, start = game.core.mover, perf_counter()
        text = choose(game, seeds[seat] + turns[seat], greedy[seat])
        if text is None:
            return entries, seconds, turns
        seconds[seat] += perf_counter() - start
        turns[seat] += 1
        move = code_of(game, text)
        if kind_of(move) == SWAP:
            return None
        entries.append(play_for_record(game, move))


cdef Move code_of(Game game, str text) except *:
    cdef int i
    for i in range(game.list_moves(game.scratch)):
        if text_of(game, game.scratch[i]) == text:
            return game.scratch[i]
    raise ValueError(f"{text} is not a legal move")
