# For rules under which a cell of the rim takes one value at most, and nothing else restricts a move.

from libc.stdint cimport int16_t, uint64_t

from hexcore.games.hextiles.rules cimport Hextiles
from hexcore.native.bits cimport count, lowest, nth, random_word, take_below
from hexcore.native.game cimport PLACE, Move, make_move
from hexcore.native.table cimport ALL_PIPS, MAX_RIM, TOUCHED, Cell, Table

cdef enum:
    TRIALS_BY_VALUE = 48


cdef struct Takers:
    int of[2 * TOUCHED]     # by what a rim cell refuses: the mover's tiles that have its value


cdef inline unsigned int value_taken(const Cell* cell) noexcept nogil:
    """The one value that a rim cell does not refuse, given that it has one."""
    return lowest(<uint64_t>cell.refused + 1)


cdef inline Move random_by_value(Hextiles game, Takers* takers, uint64_t* rng) noexcept nogil:
    """A uniformly random move. It tries a cell with a tile that has its value, in any direction."""
    cdef int16_t before[MAX_RIM + 16]  # how many such pairs the earlier cells have
    cdef uint64_t word, state = rng[0], tiles, hand = game.core.hands[game.core.mover]
    cdef Table* table = game.table
    cdef Cell* other
    cdef Py_ssize_t i, block, cell, direction, pips, second, size = table.rim.size
    cdef int faults, total = 0
    cdef int16_t rank, place
    for pips in range(10):
        takers.of[TOUCHED | ALL_PIPS ^ 1 << pips] = count(hand & game.with_pips[pips])
    for block in range(0, size + 1, 8):  # in whole blocks; what lies past the rim is overwritten
        for i in range(8):
            before[block + i] = total
            total += takers.of[table.cells[table.rim.cells[block + i]].refused]
    total = before[size]
    for i in range(16):
        before[size + i] = total
    for _ in range(game.trials if total else 0):
        word = random_word(&state)
        rank, direction, place = take_below(&word, total), take_below(&word, 5), -1
        for i in range(size + 15 & ~15):  # in whole vectors
            place += before[i] <= rank
        cell = table.rim.cells[place]
        direction += direction >= lowest(table.cells[cell].around)  # one of the six is sure to be laid
        other = &table.cells[cell + table.steps[direction]]
        pips = value_taken(&table.cells[cell])
        tiles = hand & game.with_pips[pips]
        second = game.tile_sums[nth(tiles, rank - before[place])] - pips
        faults = other.refused >> second | (other.around != 0) & (direction >= 3)
        if not faults & 1:
            rng[0] = state
            return make_move(PLACE, game.faces.showing[pips + 1][second + 1], direction, cell)
    rng[0] = state
    return game.random_of_all(rng)
