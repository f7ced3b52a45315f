"""Hextup: each seat has a set, tiles stack, and a group with every value wins."""

from libc.stdint cimport uint8_t, uint16_t

from hexcore._games.hextiles cimport Hextiles, Spots
from hexcore._native.bits cimport Wide, count, lowest, wide_bit, wide_count, wide_lowest
from hexcore._native.game cimport (
    FEATURES, PLACE, Game, Move, cell_key, cell_of, direction_of, face_of, kind_of
)
from hexcore._native.table cimport MAX_SPOTS, Cell

from hexcore._errors import PositionError


cdef struct Prospects:                  # how far one seat has come
    uint16_t values[MAX_SPOTS]          # by spot: the values of its group, or of its best runs up and down
    uint8_t progress                    # the most values in one group, or in one run
    Wide best                           # the spots that have them


cdef class Hextup(Hextiles):
    title = "Hextup"
    match_rule = "equal"
    option_defaults = {**Hextiles.option_defaults, "sequential": False}
    extra_fields = ("owners",)
    counts_hands = False
    set_count = 2

    cdef Wide owned[2]                  # the spots that show each colour
    cdef Prospects prospects[2]         # as surveyed
    cdef bint sequential
    cdef int goal                       # how many values there are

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

    cdef void survey(self) noexcept nogil:
        cdef int seat
        for seat in range(2):
            if self.sequential:
                survey_runs(self, self.owned[seat], &self.prospects[seat])
            else:
                survey_groups(self, self.owned[seat], &self.prospects[seat])

    cdef void move_features(self, Move move, float* features) noexcept nogil:
        if kind_of(move) != PLACE:
            return
        cdef int seat = self.core.mover, cell = cell_of(move), around
        cdef int reached = progress_after(self, seat, move)
        cdef Prospects* rival = &self.prospects[seat ^ 1]
        cdef float danger = <float>rival.progress / self.goal
        cdef Cell* under
        features[0] = reached == self.goal
        features[1] = reached
        features[2] = max(0, reached - self.prospects[seat].progress)
        features[3] = self.table.cells[cell].shown != 0
        features[4] = self.faces.first[face_of(move)] == self.faces.second[face_of(move)]
        for _ in range(2):
            under = &self.table.cells[cell]
            if under.shown:
                features[5] += <int>(self.owned[seat ^ 1] >> under.index) & 1
                features[6] += (<int>(rival.best >> under.index) & 1) * danger * danger
            around = 0 if under.shown else under.around
            while around:
                under = &self.table.cells[cell + self.table.steps[lowest(around)]]
                around &= around - 1
                features[7] += (<int>(rival.best >> under.index) & 1) * danger * danger
                features[8] += <int>(self.prospects[seat].best >> under.index) & 1
            cell += self.table.steps[direction_of(move)]

    cdef void seat_features(self, float* features) noexcept nogil:
        cdef int seat, i, waiting, reach, now
        cdef float* own
        self.survey()
        for seat in range(2):
            own, waiting = &features[seat * FEATURES], seat != self.core.mover
            reach = now = self.prospects[seat].progress
            for i in range(self.list_placements(self.core.hands[seat], self.scratch)):
                reach = max(reach, progress_after(self, seat, self.scratch[i]))
            own[0] = not waiting
            own[1] = now
            own[2 + waiting] = reach - now
            own[4 + waiting] = reach == self.goal
            own[6 + waiting] = reach == self.goal - 1
            own[8] = wide_count(self.prospects[seat].best) * 0.1
            own[9] = wide_count(self.owned[seat]) * 0.1
            own[10] = count(self.core.hands[seat]) * 0.1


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


cdef inline Wide beside(Spots* spots, Wide members) noexcept nogil:
    cdef Wide found = 0
    while members:
        found |= spots.adjacent[wide_lowest(members)]
        members &= members - 1
    return found


cdef inline int flood(Spots* spots, Wide start, Wide within, Wide* group) noexcept nogil:
    """Finds the group of one spot, and returns its values as bits."""
    cdef Wide frontier = start, left = within & ~start
    cdef int spot, values = 0
    while frontier:
        spot = wide_lowest(frontier)
        values |= 1 << spots.pips[spot]
        frontier = frontier & (frontier - 1) | spots.adjacent[spot] & left
        left &= ~frontier
    group[0] = within & ~left
    return values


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


cdef inline void consider(Prospects* prospects, Wide spots, int values) noexcept nogil:
    if count(values) > prospects.progress:
        prospects.progress, prospects.best = count(values), 0
    if count(values) == prospects.progress:
        prospects.best |= spots


cdef void survey_groups(Hextup game, Wide owned, Prospects* prospects) noexcept nogil:
    cdef Wide group
    cdef int values
    forget(game, prospects)
    while owned:
        values = flood(&game.spots, owned & -owned, owned, &group)
        consider(prospects, group, values)
        owned &= ~group
        while group:
            prospects.values[wide_lowest(group)] = values
            group &= group - 1


cdef void survey_runs(Hextup game, Wide owned, Prospects* prospects) noexcept nogil:
    cdef Wide members
    cdef int pips, spot
    forget(game, prospects)
    for pips in range(game.min_pips, game.max_pips + 1):  # upwards, gathering the runs from below
        members = owned & game.spots.showing[pips]
        while members:
            spot = wide_lowest(members)
            members &= members - 1
            prospects.values[spot] = runs_through(game, prospects, game.spots.cells[spot], pips)
    for pips in range(game.max_pips, game.min_pips - 1, -1):  # and downwards, those from above
        members = owned & game.spots.showing[pips]
        while members:
            spot = wide_lowest(members)
            members &= members - 1
            prospects.values[spot] = runs_through(game, prospects, game.spots.cells[spot], pips)
            consider(prospects, wide_bit(spot), prospects.values[spot])


cdef inline void forget(Hextup game, Prospects* prospects) noexcept nogil:
    cdef int spot
    prospects.progress, prospects.best = 0, 0
    for spot in range(game.table.rim.spots):
        prospects.values[spot] = 0


cdef inline int runs_through(Hextup game, Prospects* prospects, int cell, int pips) noexcept nogil:
    """The values that a hexagon on this cell would be joined to, its own among them."""
    cdef int values = 1 << pips, around = game.table.cells[cell].around, joined
    cdef Cell* near
    while around:
        near = &game.table.cells[cell + game.table.steps[lowest(around)]]
        around &= around - 1
        joined = prospects.values[near.index]
        if game.sequential:
            joined &= (1 << pips) - 1 if near.shown == pips else -2 << pips if near.shown == pips + 2 else 0
        values |= joined
    return values


cdef inline int progress_after(Hextup game, int seat, Move move) noexcept nogil:
    """The values in the group or run that a tile would join. A run that leaves it and returns is missed."""
    cdef int first = game.faces.first[face_of(move)], second = game.faces.second[face_of(move)]
    cdef int cell = cell_of(move), other = cell + game.table.steps[direction_of(move)]
    cdef int at_first = runs_through(game, &game.prospects[seat], cell, first)
    cdef int at_second = runs_through(game, &game.prospects[seat], other, second)
    if game.sequential and first != second + 1 and second != first + 1:
        return max(count(at_first), count(at_second))
    return count(at_first | at_second)
