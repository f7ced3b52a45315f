"""Heptalion: tiles cover matching squares of a fixed board, and a seat that cannot place is out.

A placement is a pair of neighbouring squares, and so one bit of a Wide. Laying a tile clears every
placement that shares a square or the tile with it.
"""

from libc.stdint cimport uint64_t

from hexcore.native.bits cimport (
    Wide, bit, count, lowest, mix, random_below, wide_bit, wide_count, wide_lowest, wide_nth
)
from hexcore.native.game cimport (
    NO_MOVE, PLACE, Duel, Inventory, Spelling, cell_of, face_of, kind_of, make_move
)

from hexcore.common import PositionError
from hexcore.games.heptalion._tallies import Reserve, of_others, of_reserve, of_seats
from hexcore.games.heptalion.board import MAX_PLACEMENTS, SYMBOLS, placements_on
from hexcore.model import cell_text


cdef class Heptalion(Game):
    def __cinit__(self, rules):
        cdef int number, other, tile
        self.keep_own(&self.open, sizeof(Open))
        placements = placements_on(rules.options["board"])[:MAX_PLACEMENTS]
        self.numbers = {placement.cells: number for number, placement in enumerate(placements)}
        for tile, values in enumerate(rules.tiles):
            self.tile_of_face[tile], self.symbols_of[tile] = tile, values
        for number, placement in enumerate(placements):
            tile = rules.tile_number(placement.values)
            self.moves[number], self.squares[number] = make_move(PLACE, tile, 0, number), placement.cells
            self.of_tile[tile] |= wide_bit(number)
            self.everywhere |= wide_bit(number)
            for other, rival in enumerate(placements):
                if rival.values == placement.values or not set(placement.cells).isdisjoint(rival.cells):
                    self.excludes[number] |= wide_bit(other)

    def check_board(self, layout):
        for number, placement in enumerate(layout.board):
            fault = self.explain(placement, layout._replace(board=layout.board[:number]))
            if fault:
                raise PositionError.at(("board", number), fault, "check that tile")

    def load(self, layout):
        Game.load(self, layout)
        self.open.free = self.everywhere
        for placement in layout.board:
            lay(self, self.numbers[placement.cells])
        decide(self)

    def audit(self, layout, holdings):
        if len(layout.out) == self.seats:
            raise PositionError.at("out", "the last seat left wins, so one seat must stay in", "remove it")
        for seat in layout.out:
            if self.placeable(holdings.hands[seat] or 0):
                raise PositionError.at(
                    "out", f"seat {seat} holds a tile that fits, so it is not out", "check it"
                )
        if holdings.held_by_unseen(layout.out) > count(holdings.unseen[0] & ~self.placeable(bit(TILES) - 1)):
            raise PositionError.at(
                "out", "too few unseen tiles fit nowhere for those seats to be out", "check them"
            )

    def extras(self):
        return {"out": tuple([seat for seat in range(self.seats) if self.core.out >> seat & 1])}

    def explain(self, action, layout):
        squares = self.rules.squares
        covered = {cell for placement in layout.board for cell in placement.cells}
        (column, row), (other_column, other_row) = action.cells
        if abs(column - other_column) + abs(row - other_row) != 1:
            return "a tile covers two squares that share a side"
        for value, cell in zip(action.values, action.cells):
            if cell not in squares:
                return f"the board has no square at {cell_text(cell)}"
            if cell in covered:
                return f"the square {cell_text(cell)} is already covered"
            if squares[cell] != value:
                return (
                    f"a tile covers its own symbols, but {cell_text(cell)} shows {squares[cell]} "
                    f"({SYMBOLS[squares[cell]]}), not {value} ({SYMBOLS[value]})"
                )
        return None

    def tallies(self, mover, hands, are_seen):
        cdef uint64_t held = 0
        for hand in hands:
            held |= hand
        seats = [seat for seat in range(self.seats) if not self.core.out >> seat & 1]
        found = []
        if self.seats > 2 and are_seen[mover]:
            found.append(of_others(count(self.placeable(held & ~hands[mover]))))
        if self.seats > 2 and all(are_seen):
            found.append(of_seats(len(seats), mover in seats))
        for seat in seats:
            if are_seen[seat]:
                found += of_reserve(seat, reserve_of(self, hands[seat], held), seat == mover)
        return found

    cdef Move open_game(self, uint64_t* rng) noexcept nogil:
        cdef int i
        self.open.free = self.everywhere
        self.fill_yard(0, bit(TILES) - 1, rng)
        for i in range(TILES - TILES % self.seats):
            self.draw(i % self.seats)
        self.core.yard_sizes[0] = 0
        self.hands_changed()
        self.settle()
        return NO_MOVE

    cdef void hands_changed(self) noexcept nogil:
        cdef int seat
        for seat in range(self.seats):
            self.open.held[seat] = placements_of(self, self.core.hands[seat])

    cdef int list_placements(self, uint64_t tiles, Move* moves) noexcept nogil:
        cdef Wide options = self.open.free & placements_of(self, tiles)
        cdef int found = 0
        while options:
            moves[found] = self.moves[wide_lowest(options)]
            options &= options - 1
            found += 1
        return found

    cdef Move random_move(self, uint64_t* rng) noexcept nogil:
        cdef Wide options = self.open.free & self.open.held[self.core.mover]
        if self.core.decided:
            return NO_MOVE
        return self.moves[wide_nth(options, random_below(rng, wide_count(options)))]

    cdef uint64_t placeable(self, uint64_t tiles) noexcept nogil:
        cdef uint64_t found = 0
        while tiles:
            found |= <uint64_t>(self.open.free & self.of_tile[lowest(tiles)] != 0) << lowest(tiles)
            tiles &= tiles - 1
        return found

    cdef void enact(self, Move move) noexcept nogil:
        if kind_of(move) == PLACE:
            lay(self, cell_of(move))
            pass_turn(self)
        else:
            put_out(self)

    cdef void settle(self) noexcept nogil:
        while not self.core.decided:
            if self.core.out >> self.core.mover & 1:
                pass_turn(self)
            elif self.open.free & self.open.held[self.core.mover]:
                return
            else:
                put_out(self)

    cdef bint is_over(self) noexcept nogil:
        return self.core.decided != 0

    cdef void spell(self, Move move, Spelling* spelling) noexcept nogil:
        cdef int half
        if kind_of(move) == PLACE:
            spelling.value_count = spelling.cell_count = 2
            for half in range(2):
                spelling.values[half] = self.symbols_of[face_of(move)][half]
                spelling.cells[half][0] = self.squares[cell_of(move)][half][0]
                spelling.cells[half][1] = self.squares[cell_of(move)][half][1]

    cdef void annotate(self, Inventory* inventory) noexcept nogil:
        inventory.seat_marks[0] = self.core.out

    cdef bint as_duel(self, Duel* duel) noexcept nogil:
        cdef int number, rivals = (1 << self.seats) - 1 & ~self.core.out & ~(1 << self.core.mover)
        if count(rivals) != 1:
            return False
        duel.mine = self.open.free & self.open.held[self.core.mover]
        duel.theirs = self.open.free & self.open.held[lowest(rivals)]
        duel.side, duel.group_ends = self.core.mover < lowest(rivals), 0
        for number in range(TILES):
            duel.group_ends |= self.of_tile[number] & ~(self.of_tile[number] >> 1)
        for number in range(128):
            duel.excludes[number], duel.moves[number] = self.excludes[number], self.moves[number]
        return True


cdef inline Wide placements_of(Heptalion game, uint64_t tiles) noexcept nogil:
    cdef Wide placements = 0
    while tiles:
        placements |= game.of_tile[lowest(tiles)]
        tiles &= tiles - 1
    return placements


cdef object reserve_of(Heptalion game, uint64_t tiles, uint64_t held):
    """Of some of the tiles that are `held`."""
    cdef Wide live = game.open.free & placements_of(game, held), own = live & placements_of(game, tiles)
    cdef Wide places, rest, clashes, finishers
    cdef int safe = 0, spare = 0, safe_places = 0, at_risk = 0, unspoilt
    cdef bint is_spare
    while tiles:
        places = rest = own & game.of_tile[lowest(tiles)]
        tiles &= tiles - 1
        unspoilt, is_spare, finishers = 0, False, live & ~own
        while rest:
            clashes = game.excludes[wide_lowest(rest)] & live & ~places
            rest &= rest - 1
            unspoilt += clashes & ~own == 0
            is_spare |= clashes == 0
            finishers &= clashes
        safe += unspoilt > 0
        spare += is_spare
        safe_places += unspoilt
        at_risk += places != 0 and finishers != 0
    return Reserve(safe, spare, safe_places, at_risk)


cdef inline void lay(Heptalion game, int number) noexcept nogil:
    game.open.free &= ~game.excludes[number]
    game.core.layout_key = mix(<uint64_t>game.open.free ^ mix(<uint64_t>(game.open.free >> 64)))
    game.core.laid += 1


cdef inline void pass_turn(Heptalion game) noexcept nogil:
    game.core.mover = game.core.mover + 1 if game.core.mover + 1 < game.seats else 0
    while game.core.out >> game.core.mover & 1:
        game.core.mover = game.core.mover + 1 if game.core.mover + 1 < game.seats else 0


cdef inline void put_out(Heptalion game) noexcept nogil:
    game.core.out |= 1 << game.core.mover
    decide(game)


cdef inline void decide(Heptalion game) noexcept nogil:
    """Ends the game if one seat is left, and otherwise gives the turn to a seat that is in."""
    cdef int left = (1 << game.seats) - 1 & ~game.core.out
    if left and game.core.out >> game.core.mover & 1:
        pass_turn(game)
    if count(left) == 1:
        game.core.decided = left
