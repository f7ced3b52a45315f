"""A Hextiles game made of the named games' parts, as its options choose them."""

from libc.stdint cimport uint64_t

from hexcore.games.hextad.corners cimport prepare_corners, read_ring, refuse_round
from hexcore.games.hextend.shedding cimport (
    bound_by_hands, list_spoiling, rate_by_scarcity, settle_by_going_out
)
from hexcore.games.hextiles.rules cimport Hextiles, Matched, matched_at
from hexcore.games.hextiles.scoring cimport NO_FIT
from hexcore.games.hextiles.zones cimport Zones
from hexcore.games.hextol.areas cimport ENCLOSED, find_enclosed, mark_areas, score, scoring_gaps
from hexcore.games.hextol.one_value cimport TRIALS_BY_VALUE, random_by_value
from hexcore.native.game cimport (
    NO_MOVE, PLACE, Game, Move, cell_key, cell_of, direction_of, end_of, face_of, kind_of
)
from hexcore.native.table cimport ALL_PIPS, TOUCHED, Cell, cover_pair, step

from hexcore.games.custom._faults import audit_board, placing_fault


cdef class Custom(ScoringHextiles):
    def __cinit__(self, rules):
        recipe = rules.recipe
        self.least_matches, self.ends_out = recipe.least_matches, recipe.ends == "out"
        self.needs_two_matches, self.needs_three_matches = self.least_matches >= 2, self.least_matches == 3
        self.any_match = recipe.match == "any"
        self.all_match = self.any_match or recipe.must_match == "all"
        self.checks_corners = recipe.corners == "sums"
        self.scores_sides = "matches" in recipe.scores or "sides" in recipe.scores
        self.scores_areas, self.scores_sums = "areas" in recipe.scores, "sums" in recipe.scores
        prepare_corners(self, &self.corners, self.scores_sums)
        for old in rules.values:
            for new in rules.values:
                if recipe.matches(new, old):
                    self.matches[old] |= 1 << new
                    self.sides[old + 1].of[new] = recipe.side_points(new)

        self.takes_one_value = recipe.must_match == "all" and recipe.match in ("equal", "sum")
        self.takes_one_value &= not (self.checks_corners or self.needs_two_matches)
        if self.takes_one_value:
            self.trials = TRIALS_BY_VALUE
        elif self.needs_two_matches or self.all_match and not self.any_match:
            self.trials = 0
        self.plays_to_the_last = self.seats == 2 and not self.ends_out
        self.only_sheds = self.seats == 2 and not recipe.scores
        self.keeps_places = not self.checks_corners and (self.any_match or not self.all_match)

    def audit(self, layout, holdings):
        audit_board(self.rules.recipe, layout)

    def load(self, layout):
        Game.load(self, layout)
        for placement in layout.board:  # listed in any order, so areas are found afterwards
            place(self, self.move_for(placement))
            self.core.laid += 1
        if self.scores_areas:
            find_enclosed(self.table)

    def explain_pips(self, action, touching):
        return placing_fault(self.rules.recipe, action, touching)

    cdef int lay(self, Move move) noexcept nogil:
        cdef int points = score(self, move, True) if self.scores_areas else 0
        return points + place(self, move)

    cdef int points(self, Move move) noexcept nogil:
        cdef size_t shown[8]
        if kind_of(move) != PLACE:
            return 0
        cdef int points = score(self, move, False) if self.scores_areas else 0
        return points + points_beside(self, move, shown) if self.scores_sides or self.scores_sums else points

    cdef int list_placements(self, uint64_t tiles, Move* moves) noexcept nogil:
        return 0 if has_gone_out(self) else Hextiles.list_placements(self, tiles, moves)

    cdef Move random_move(self, uint64_t* rng) noexcept nogil:
        if has_gone_out(self):
            return NO_MOVE
        if self.takes_one_value:
            return random_by_value(self, &self.takers, rng)
        return Hextiles.random_move(self, rng)

    cdef bint is_over(self) noexcept nogil:
        return has_gone_out(self) or Hextiles.is_over(self)

    # The solver's shortcuts, each where its argument holds

    cdef void margin_bounds(self, int seat, int* low, int* high) noexcept nogil:
        if self.only_sheds:
            bound_by_hands(self, seat, low, high)

    cdef void settle_margin(self, int seat, int target, int* low, int* high) noexcept nogil:
        if can_plan_going_out(self):
            settle_by_going_out(self, &self.options, seat, target, low, high)
        elif self.plays_to_the_last:
            ScoringHextiles.settle_margin(self, seat, target, low, high)

    cdef int list_hopeful(self, int target, Move* moves, int* others) noexcept nogil:
        if can_plan_going_out(self):
            return list_spoiling(self, &self.options, target, moves, others)
        if self.plays_to_the_last:
            return ScoringHextiles.list_hopeful(self, target, moves, others)
        return self.list_moves(moves)

    cdef int drop_refuted(self, Move reply, int target, Move* moves, int size, int* others) noexcept nogil:
        if self.plays_to_the_last and not can_plan_going_out(self):
            return ScoringHextiles.drop_refuted(self, reply, target, moves, size, others)
        return size

    cdef void rate_for_proof(self, const Move* moves, int size, float* merits) noexcept nogil:
        if self.only_sheds:
            rate_by_scarcity(self, moves, size, merits)
        else:
            Game.rate_for_proof(self, moves, size, merits)

    cdef bint is_plainly_legal(self, Move move) noexcept nogil:
        return not has_gone_out(self) and ScoringHextiles.is_plainly_legal(self, move)

    cdef int best_place(self, int tile, int enough, Move* best) noexcept nogil:
        cdef int i, points, most = NO_FIT
        for i in range(self.list_placements(<uint64_t>1 << tile, self.scratch)):
            points = Custom.points(self, self.scratch[i])
            if points > most:
                most, best[0] = points, self.scratch[i]
                if most >= enough:
                    break
        return most

    cdef void mark_spoilers(self, Move move, Zones* zones, int bits) noexcept nogil:
        ScoringHextiles.mark_spoilers(self, move, zones, bits)
        if self.scores_areas:
            mark_areas(self.table, cell_of(move), direction_of(move), zones, bits)

    cdef bint is_quiet(self, Move move) noexcept nogil:
        return not self.scores_areas or not scoring_gaps(self.table, cell_of(move), direction_of(move))


cdef inline bint has_gone_out(Custom game) noexcept nogil:
    cdef int seat
    for seat in range(game.seats if game.ends_out and not game.core.yard_sizes[0] else 0):
        if not game.core.hands[seat]:
            return True
    return False


cdef inline bint can_plan_going_out(Custom game) noexcept nogil:
    """A plan needs places that a new neighbour cannot spoil, and the time to use them."""
    return game.only_sheds and game.keeps_places and game.plays_to_the_last


cdef inline int points_beside(Custom game, Move move, size_t* shown) noexcept nogil:
    """For a placement's corners and sides. It fills in what the eight cells round it show."""
    cdef int i, points = read_ring(game, &game.corners, move, shown)
    cdef int first = game.faces.first[face_of(move)], second = game.faces.second[face_of(move)]
    if game.scores_sides:
        for i in range(5):
            points += game.sides[shown[i]].of[first] + game.sides[shown[(i + 4) & 7]].of[second]
    return points


cdef inline int place(Custom game, Move move) noexcept nogil:
    """Lays a tile, narrows what the cells round it accept, and returns its points but for areas."""
    cdef size_t shown[8]
    cdef int i, points = 0
    cdef Cell* centre = &game.table.cells[cell_of(move)]
    if game.scores_sides or game.scores_sums or game.checks_corners:
        points = points_beside(game, move, shown)
    if game.all_match:
        place_among_all(game, move, shown)
    else:
        game.lay_matching(move)
    if game.needs_three_matches or (game.needs_two_matches if game.all_match else game.checks_corners):
        for i in range(8):
            look_round(game, centre + game.table.rings[direction_of(move)].offsets[i])
    return points


cdef inline void place_among_all(Custom game, Move move, const size_t* shown) noexcept nogil:
    """Where every side must match, a cell only ever refuses more."""
    cdef int i, first = game.faces.first[face_of(move)], second = game.faces.second[face_of(move)]
    cdef int[8] refused = [0, 0, 0, 0, 0, 0, 0, 0]
    if game.checks_corners:
        refuse_round(&game.corners, first, second, shown, refused)
    for i in range(5):
        refused[i] |= ALL_PIPS ^ game.matches[first]
        refused[(i + 4) & 7] |= ALL_PIPS ^ game.matches[second]
    cover_pair(game.table, cell_of(move), direction_of(move), first, second, refused, 0)
    game.core.layout_key ^= cell_key(game, cell_of(move), first)
    game.core.layout_key ^= cell_key(game, end_of(game.table, move), second)


cdef inline void look_round(Custom game, Cell* cell) noexcept nogil:
    """Works out afresh from its neighbours what could not be kept up by adding to it."""
    if cell.shown:
        return
    cdef Matched matched = matched_at(game, cell)
    cdef int way
    cell.note = cell.note & ENCLOSED | (matched.thrice if game.needs_three_matches else matched.twice)
    if not game.all_match:
        cell.refused = TOUCHED | ALL_PIPS ^ matched.once
        for way in range(6):
            cell.refused |= game.corners.refusals[cell[step(way)].shown][cell[step(way + 1)].shown]
