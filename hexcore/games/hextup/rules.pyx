"""Hextup: each seat has a set, tiles stack, and a group with every value wins."""

from hexcore.native.bits cimport count, wide_bit
from hexcore.native.game cimport Game, Move, cell_key, cell_of, direction_of

from hexcore.common import PositionError


cdef class Hextup(Hextiles):
    match_rule = "equal"

    def __cinit__(self, rules):
        self.keep_own(self.owned, sizeof(self.owned))
        self.stacks = True
        self.sequential = rules.options["sequential"]
        self.goal = self.max_pips - self.min_pips + 1
        for pips in range(10):
            self.matches[pips] = 1 << pips

    @property
    def profile(self):
        return "hextup-sequential" if self.sequential else "hextup"

    def load(self, layout):
        Game.load(self, layout)
        for placement, owner in zip(layout.board, layout.owners):
            claim(self, self.move_for(placement), owner)
            self.core.laid += 1
        for seat in range(2):
            self.core.decided |= has_won(self, seat, self.owned[seat]) << seat

    def audit(self, layout, holdings):
        if self.core.decided == 3:
            raise PositionError("owners: both seats have won, but play stops at the first win; check them")

    cdef int lay(self, Move move) noexcept nogil:
        cdef int seat = self.core.mover
        self.core.decided = has_won(self, seat, claim(self, move, seat)) << seat
        return 0


cdef Wide claim(Hextup game, Move move, int seat) noexcept nogil:
    """Lays a tile in a seat's colour, and returns its spots."""
    cdef int cell = cell_of(move), other = cell + game.table.steps[direction_of(move)]
    game.lay_numbered(move)
    cdef Wide spots = wide_bit(game.table.cells[cell].index) | wide_bit(game.table.cells[other].index)
    game.owned[seat] |= spots
    game.owned[seat ^ 1] &= ~spots
    if seat:
        game.core.layout_key ^= cell_key(game, min(cell, other), 1 << 19 | game.laid_levels[game.core.laid])
    return spots


cdef bint has_won(Hextup game, int seat, Wide changed) noexcept nogil:
    cdef Wide owned = game.owned[seat], reached
    cdef int pips
    if game.sequential:
        reached = owned & game.spots.showing[game.min_pips]
        for pips in range(game.min_pips + 1, game.max_pips + 1):
            reached = beside(&game.spots, reached) & owned & game.spots.showing[pips]
        return reached != 0
    while changed:
        if count(flood(&game.spots, changed & -changed, owned, &reached)) == game.goal:
            return True
        changed &= ~reached
    return False
