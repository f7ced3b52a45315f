"""Swaps the symbols of two squares at a time, until every tile has three places.

The cost of a board is the sum over the tiles of (places - 3) squared. A swap that raises it by `rise` is kept
with probability exp(-rise / TEMPERATURE).
"""

from libc.math cimport exp
from libc.stdint cimport uint64_t

from hexcore.native.bits cimport mix, random_word, take_below

cdef enum:
    SQUARES = 56
    SYMBOLS = 7
    PLACES = 3
    SIDES = 4
    HOPELESS = 8  # a rise that is never kept

cdef double TEMPERATURE = 0.33  # at 0.5 a board takes three times as long


cdef struct Board:
    int symbols[SQUARES]
    int degrees[SQUARES]
    int neighbours[SQUARES][SIDES]
    int tiles[SYMBOLS][SYMBOLS]     # a number for each pair of symbols, the same in either order
    int surplus[SYMBOLS * SYMBOLS]  # each tile's places, less three


cdef inline int repaint(Board* board, int square, int symbol) noexcept nogil:
    """Gives a square another symbol, and returns the rise in cost."""
    cdef int side, beside, lost, gained, rise = 0
    for side in range(board.degrees[square]):
        beside = board.symbols[board.neighbours[square][side]]
        lost, gained = board.tiles[board.symbols[square]][beside], board.tiles[symbol][beside]
        rise += 2 * (board.surplus[gained] - board.surplus[lost] + 1)
        board.surplus[lost] -= 1
        board.surplus[gained] += 1
    board.symbols[square] = symbol
    return rise


cdef inline int swap(Board* board, int one, int other) noexcept nogil:
    cdef int symbol = board.symbols[one]
    cdef int rise = repaint(board, one, board.symbols[other])
    return rise + repaint(board, other, symbol)


cdef int set_up(Board* board, neighbours, symbols) except -1:
    """Fills in the board, and returns its cost."""
    cdef int square, side, low, high, cost = 0
    if len(symbols) != SQUARES or not all([0 <= symbol < SYMBOLS for symbol in symbols]):
        raise ValueError("annealing takes 56 symbols from 0 to 6")
    for low in range(SYMBOLS):
        for high in range(low, SYMBOLS):
            board.tiles[low][high] = board.tiles[high][low] = low * SYMBOLS + high
            board.surplus[low * SYMBOLS + high] = -PLACES
    for square in range(SQUARES):
        beside = neighbours[square]
        if len(beside) > SIDES or not all([0 <= other < SQUARES for other in beside]):
            raise ValueError("a square has up to 4 neighbours, numbered from 0 to 55")
        board.symbols[square], board.degrees[square] = symbols[square], len(beside)
        for side in range(board.degrees[square]):
            board.neighbours[square][side] = beside[side]
            if beside[side] < square:
                board.surplus[board.tiles[board.symbols[square]][board.symbols[beside[side]]]] += 1
    for low in range(SYMBOLS):
        for high in range(low, SYMBOLS):
            cost += board.surplus[board.tiles[low][high]] * board.surplus[board.tiles[low][high]]
    return cost


def anneal(neighbours, symbols, uint64_t seed, long swaps):
    """A valid order of `symbols`, or None if so many swaps meet none. `neighbours` lists each square's."""
    cdef Board board
    cdef uint64_t chances[HOPELESS]
    cdef uint64_t word, rng = mix(seed)
    cdef int one, other, rise, cost = set_up(&board, neighbours, symbols)
    for rise in range(1, HOPELESS):
        chances[rise] = <uint64_t>(2.0 ** 64 * exp(-rise / TEMPERATURE))
    with nogil:
        while cost and swaps > 0:
            swaps -= 1
            word = random_word(&rng)
            one = take_below(&word, SQUARES)
            other = take_below(&word, SQUARES)
            if board.symbols[one] == board.symbols[other]:
                continue
            rise = swap(&board, one, other)
            if rise <= 0 or (rise < HOPELESS and word < chances[rise]):
                cost += rise
            else:
                swap(&board, one, other)
    return None if cost else board.symbols
