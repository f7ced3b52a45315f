"""Hextup: each seat has a set, tiles stack, and a group with every value wins."""

from libc.stdint cimport uint64_t

from hexcore.games.hextiles.fitting cimport Fit, Fits, gather, outward_directions
from hexcore.games.hextiles.rules cimport word_of
from hexcore.games.hextup.prospects cimport Prospects, survey_groups
from hexcore.native.bits cimport bit, count, lowest, wide_bit, wide_count
from hexcore.native.game cimport (
    FACE_SHIFT, PLACE, Game, Move, Snapshot, cell_key, cell_of, end_of, face_of, make_move
)

from hexcore.common import PositionError
from hexcore.games.hextup._tallies import Progress, of_progress


cdef class Hextup(Hextiles):
    match_rule = "equal"

    def __cinit__(self, rules):
        self.keep_own(self.owned, sizeof(self.owned))
        self.stacks = self.ends_suddenly = True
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
            raise PositionError.at(
                "owners", "both seats have won, but play stops at the first win", "check them"
            )

    def tallies(self, mover, hands, are_seen):
        found = []
        for seat in (1 - mover, mover):
            progress = progress_of(self, seat, hands[seat])
            found += of_progress(seat, progress, seat == mover, are_seen[seat], self.sequential)
        return found

    cdef int lay(self, Move move) noexcept nogil:
        cdef int seat = self.core.mover
        self.core.decided = has_won(self, seat, claim(self, move, seat)) << seat
        return 0

    cdef uint64_t winning_tiles(self, int seat, uint64_t tiles) noexcept nogil:
        cdef Prospects groups
        cdef Fits fits
        cdef Fit fit
        cdef uint64_t winning = 0
        cdef int i, directions, shown = 0
        for i in range(self.min_pips, self.max_pips + 1):
            shown += self.owned[seat] & self.spots.showing[i] != 0
        if shown + 2 < self.goal or not tiles or self.core.decided:
            return 0
        survey_groups(self, self.owned[seat], &groups)
        gather(self, 0, word_of(self.faces_of(tiles), 0), &fits)  # two sets leave room for one word of faces
        for i in range(fits.inner_count):
            winning = add_winners(self, seat, &groups, fits.inner[i], winning)
        for i in range(fits.outer_count):
            fit = fits.outer[i]
            if count(values_round(self, &groups, cell_of(fit.place))) + 2 >= self.goal:
                directions = outward_directions(self.table, cell_of(fit.place))
                if directions:  # each joins the same cells
                    fit.place |= make_move(PLACE, 0, lowest(directions), 0)
                    winning = add_winners(self, seat, &groups, fit, winning)
        return winning


cdef inline uint64_t add_winners(
    Hextup game, int seat, Prospects* groups, Fit fit, uint64_t winning
) noexcept nogil:
    """Tries each face that, with the groups beside its place, would show every value."""
    cdef int face, cell = cell_of(fit.place), other = end_of(game.table, fit.place)
    cdef int values = values_round(game, groups, cell) | values_round(game, groups, other)
    cdef Snapshot before
    cdef Move move
    while fit.faces and count(values) + 2 >= game.goal:
        move = fit.place | lowest(fit.faces) << FACE_SHIFT
        face = face_of(move)
        fit.faces &= fit.faces - 1
        if count(values | 1 << game.faces.first[face] | 1 << game.faces.second[face]) < game.goal:
            continue
        if game.sequential and not winning >> game.tile_of_face[face] & 1:
            game.save(&before)
            winning |= <uint64_t>has_won(game, seat, claim(game, move, seat)) << game.tile_of_face[face]
            game.restore(&before)
        else:
            winning |= bit(game.tile_of_face[face])
    return winning


cdef inline int values_round(Hextup game, Prospects* groups, int cell) noexcept nogil:
    """Those of the groups beside a cell."""
    cdef int values = 0, around = game.table.cells[cell].around
    while around:
        values |= groups.values[game.table.cells[cell + game.table.steps[lowest(around)]].index]
        around &= around - 1
    return values


cdef Wide claim(Hextup game, Move move, int seat) noexcept nogil:
    """Lays a tile in a seat's colour, and returns its spots."""
    cdef int cell = cell_of(move), other = end_of(game.table, move)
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


cdef int most_values(Hextup game, int seat) noexcept nogil:
    """In one of a seat's groups, or when the game is sequential, in one run of rising values."""
    cdef Wide owned = game.owned[seat], reached
    cdef int first, pips, most = 0
    if game.sequential:
        for first in range(game.min_pips, game.max_pips + 1):
            reached = owned
            for pips in range(first, game.max_pips + 1):
                reached &= game.spots.showing[pips]
                most = max(most, (pips - first + 1) * (reached != 0))
                reached = beside(&game.spots, reached) & owned
        return most
    while owned:
        most = max(most, count(flood(&game.spots, owned & -owned, owned, &reached)))
        owned &= ~reached
    return most


cdef object progress_of(Hextup game, int seat, uint64_t tiles):
    cdef Snapshot before
    cdef uint64_t best_tiles = 0
    cdef int i, reached, now = most_values(game, seat), most = now
    game.save(&before)
    for i in range(game.list_placements(tiles, game.scratch)):
        claim(game, game.scratch[i], seat)
        reached = most_values(game, seat)
        game.restore(&before)
        if reached > most:
            most, best_tiles = reached, 0
        best_tiles |= <uint64_t>(reached == most) << game.tile_of_face[face_of(game.scratch[i])]
    return Progress(now, most, count(best_tiles), wide_count(game.owned[seat]))
