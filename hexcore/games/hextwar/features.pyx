"""What a network is told of Hextwar.

A battle mostly ends when no tile is left to take, so much turns on the number of *loose* tiles, which no pawn
holds down, and on who can change that number by bringing two pawns together or apart.
"""

from libc.stdint cimport uint64_t

from hexcore.games.hextwar.battle cimport Battle, Terrain, reach, takeable
from hexcore.games.hextwar.rules cimport LAYING, POSTING, Hextwar1, all_pawns
from hexcore.native.bits cimport Wide, bit, count, highest, wide_bit, wide_count, wide_lowest
from hexcore.native.features cimport Active, Features, Group, hands_hidden, note
from hexcore.native.game cimport PAWN, PLACE, STEP, TAKE, Move, cell_of, direction_of, face_of, kind_of
from hexcore.native.table cimport laid_ring

cdef enum:
    TURNS = 6   # a side, in each of the phases with pawns
    STAGES = 8  # few or many loose tiles, and whether their number is odd


cdef struct Pawn:
    int spot
    Wide ends
    int company         # on its tile: 0 for none, 1 for its own side and 2 for the other


cdef struct Army:
    int size
    Pawn pawns[12]
    Wide ends


cdef struct Field:
    Army armies[2]      # the mover's first
    Wide held           # the cells of the tiles that pawns stand on
    Wide free           # the laid cells without a pawn
    int loose, takeable


cdef class HextwarFeatures(Features):
    cdef Hextwar1 game
    cdef Group laying, hands, ground, loose, takeable, forces, mobile, choices, tempo, pawn, footing
    cdef Group laid, posted, post_room, stepped, step_room, step_near, taken, take_near, strands, no_tile
    cdef Field field    # as surveyed

    def __cinit__(self, Hextwar1 game):
        self.game = game
        add = self.of_positions.add
        self.laying = add("laying", to_lay=30, stacked=6, hidden=2)
        self.hands = add("hands", mine=9, theirs=9, stuck=3)
        self.ground = add("ground", rim=24, to_lay=6)
        self.loose = add("loose", phase=3, tiles=30, buried=3)
        self.takeable = add("takeable", phase=3, tiles=30)
        self.forces = add("forces", phase=3, mine=7, theirs=7, odd=2)
        self.mobile = add("mobile", turn=TURNS, pawns=7, stage=STAGES)
        self.choices = add("choices", turn=TURNS, stage=STAGES, loosening=4, pinning=4)
        self.tempo = add("tempo", turn=TURNS, stage=STAGES, waiting=5, capturing=3)
        self.pawn = add("pawn", turn=TURNS, company_and_capture=6, to_held=4, to_loose=5)
        self.footing = add("footing", turn=TURNS, neighbours=7, attacked_and_sliding=4, stage=STAGES // 2)
        add = self.of_moves.add
        self.laid = add("laid", laid_neighbours=9, stacks=2, odd=2, last=2)
        self.posted = add("posted", pawns=12, company=3, own_beside=3, enemies_beside=3)
        self.post_room = add("post_room", neighbours=7, reach=10, attacked=2, captures=2)
        self.stepped = add("stepped", stage=STAGES, company_left=3, company_met=4, captures=2)
        self.step_room = add("step_room", start=7, end=7, attacked_start=2, attacked_end=2)
        self.step_near = add("step_near", own=3, enemies=3, held=4, stage=STAGES)
        self.taken = add("taken", own_reach=3, their_reach=3, stage=STAGES, uncovers=2)
        self.take_near = add("take_near", own=4, enemies=4, free=7)
        self.strands = add("strands", side=2, room_left=3, company=3, stage=STAGES)
        self.no_tile = add("no_tile", kind=1)

    cdef void describe_position(self, Active* active) noexcept nogil:
        cdef Battle* battle = &self.game.battle
        if battle.phase == LAYING:
            self.describe_laying(active)
            return
        cdef Field* field = &self.field
        cdef int side, phase = battle.phase - POSTING
        self.survey()
        note(active, &self.loose, phase, field.loose, field.loose - field.takeable)
        note(active, &self.takeable, phase, field.takeable)
        note(active, &self.forces, phase, field.armies[0].size, field.armies[1].size, field.loose & 1)
        for side in range(2):
            self.describe_army(side, 2 * phase + side, active)

    cdef void describe_laying(self, Active* active) noexcept nogil:
        cdef uint64_t mine = self.game.core.hands[self.game.core.mover]
        cdef uint64_t theirs = self.game.core.hands[self.game.core.mover ^ 1]
        cdef int to_lay = count(mine | theirs) + self.game.core.yard_sizes[0], stuck = 0
        cdef int stacked = self.game.core.laid - self.game.table.rim.spots // 2
        if to_lay <= 4:
            stuck = count((mine | theirs) & ~self.game.placeable(mine | theirs))
        note(active, &self.laying, to_lay, stacked, hands_hidden(self.game))
        note(active, &self.hands, count(mine), count(theirs), stuck)
        note(active, &self.ground, self.game.table.rim.size // 4, to_lay // 5)

    cdef void describe_army(self, int side, int turn, Active* active) noexcept nogil:
        cdef const Terrain* terrain = &self.game.terrain
        cdef Field* field = &self.field
        cdef Wide own_tile, enemies = self.game.battle.pawns[self.game.core.mover ^ side ^ 1]
        cdef int i, to_held, to_loose, neighbours, stage = stage_of(field)
        cdef int mobile = 0, loosening = 0, pinning = 0, waiting = 0, capturing = 0
        cdef bint captures, slides, attacked
        cdef Pawn* pawn
        for i in range(field.armies[side].size):
            pawn = &field.armies[side].pawns[i]
            own_tile = cells_of_top(self.game, pawn.spot)
            to_held = wide_count(pawn.ends & field.held & ~own_tile)
            to_loose = wide_count(pawn.ends & ~field.held)
            captures, slides = pawn.ends & enemies != 0, pawn.ends & own_tile != 0
            attacked = field.armies[side ^ 1].ends >> pawn.spot & 1
            note(active, &self.pawn, turn, 2 * pawn.company + captures, to_held, to_loose)
            neighbours = wide_count(terrain.adjacent[pawn.spot] & self.game.battle.higher[0])
            note(active, &self.footing, turn, neighbours, 2 * attacked + slides, stage // 2)
            mobile += pawn.ends != 0
            capturing += captures
            loosening += pawn.company == 0 and to_held > 0
            pinning += pawn.company != 0 and to_loose > 0
            waiting += slides or (to_held if pawn.company else to_loose) > 0
        note(active, &self.mobile, turn, mobile, stage)
        note(active, &self.choices, turn, stage, loosening, pinning)
        note(active, &self.tempo, turn, stage, waiting, capturing)

    cdef void survey(self) noexcept nogil:
        if self.game.battle.phase != LAYING:
            survey_field(self.game, &self.field)

    cdef void describe_move(self, Move move, Active* active) noexcept nogil:
        cdef int kind = kind_of(move), left
        if kind == STEP:
            self.describe_step(cell_of(move), face_of(move), active)
        elif kind == TAKE:
            self.describe_take(cell_of(move), active)
        elif kind == PAWN:
            self.describe_post(cell_of(move), active)
        elif kind == PLACE:
            left = self.game.tile_count - self.game.core.laid
            note(
                active, &self.laid, count(laid_ring(self.game.table, cell_of(move), direction_of(move))),
                self.game.table.cells[cell_of(move)].shown != 0, left & 1, left <= 4,
            )
        else:
            note(active, &self.no_tile, 0)

    cdef void describe_post(self, int spot, Active* active) noexcept nogil:
        cdef int seat = self.game.core.mover
        cdef Wide own = self.game.battle.pawns[seat], enemies = self.game.battle.pawns[seat ^ 1]
        cdef Wide near = self.game.terrain.adjacent[spot]
        cdef Wide ends = reach(&self.game.terrain, &self.game.battle, seat, spot)
        note(
            active, &self.posted, wide_count(own | enemies), company_at(self.game, seat, spot),
            wide_count(near & own), wide_count(near & enemies),
        )
        note(
            active, &self.post_room, wide_count(near & self.field.free), wide_count(ends),
            self.field.armies[1].ends >> spot & 1, ends & enemies != 0,
        )

    cdef void describe_step(self, int start, int end, Active* active) noexcept nogil:
        cdef const Terrain* terrain = &self.game.terrain
        cdef int seat = self.game.core.mover, stage = stage_of(&self.field)
        cdef Wide own = self.game.battle.pawns[seat] ^ wide_bit(start), near = terrain.adjacent[end]
        cdef Wide enemies = self.game.battle.pawns[seat ^ 1], attacked = self.field.armies[1].ends
        cdef bint slides = cells_of_top(self.game, start) >> end & 1
        note(
            active, &self.stepped, stage, company_at(self.game, seat, start),
            3 if slides else company_at(self.game, seat, end), enemies >> end & 1,
        )
        note(
            active, &self.step_room, wide_count(terrain.adjacent[start] & self.field.free),
            wide_count(near & self.field.free), attacked >> start & 1, attacked >> end & 1,
        )
        note(
            active, &self.step_near, wide_count(near & own), wide_count(near & enemies),
            wide_count(near & self.field.held & self.field.free), stage,
        )

    cdef void describe_take(self, int tile, Active* active) noexcept nogil:
        cdef const Terrain* terrain = &self.game.terrain
        cdef Field* field = &self.field
        cdef Wide cells = terrain.footprint[tile], room = field.free & ~field.held & ~cells, pawns
        cdef Wide near = terrain.adjacent[wide_lowest(cells)]
        near |= terrain.adjacent[wide_lowest(cells & cells - 1)]
        cdef int side, spot, seat = self.game.core.mover, stage = stage_of(field)
        note(
            active, &self.taken, wide_count(cells & field.armies[0].ends),
            wide_count(cells & field.armies[1].ends), stage, terrain.below[tile] != 0,
        )
        note(
            active, &self.take_near, wide_count(near & self.game.battle.pawns[seat]),
            wide_count(near & self.game.battle.pawns[seat ^ 1]), wide_count(near & field.free & ~cells),
        )
        for side in range(2):
            pawns = near & self.game.battle.pawns[seat ^ side]
            while pawns:
                spot = wide_lowest(pawns)
                pawns &= pawns - 1
                note(
                    active, &self.strands, side, wide_count(terrain.adjacent[spot] & room),
                    company_at(self.game, seat ^ side, spot), stage,
                )


cdef inline int stage_of(const Field* field) noexcept nogil:
    return 2 * ((field.loose > 1) + (field.loose > 3) + (field.loose > 7)) + (field.loose & 1)


cdef inline Wide cells_of_top(Hextwar1 game, int spot) noexcept nogil:
    """Of the tile that shows on a laid spot."""
    return game.terrain.footprint[highest(game.terrain.column[spot] & game.battle.tiles)]


cdef inline int company_at(Hextwar1 game, int seat, int spot) noexcept nogil:
    cdef Wide other_half = cells_of_top(game, spot) & ~wide_bit(spot)
    return (other_half & game.battle.pawns[seat] != 0) + 2 * (other_half & game.battle.pawns[seat ^ 1] != 0)


cdef void survey_field(Hextwar1 game, Field* field) noexcept nogil:
    cdef const Terrain* terrain = &game.terrain
    cdef uint64_t pinned = 0, rest
    cdef Wide pawns
    cdef Army* army
    cdef int side, seat, spot
    field.held, field.free = 0, game.battle.higher[0] & ~all_pawns(game)
    for side in range(2):
        seat, army = game.core.mover ^ side, &field.armies[side]
        pawns, army.size, army.ends = game.battle.pawns[seat], 0, 0
        while pawns:
            spot = wide_lowest(pawns)
            pawns &= pawns - 1
            army.pawns[army.size] = Pawn(
                spot, reach(terrain, &game.battle, seat, spot), company_at(game, seat, spot)
            )
            army.ends |= army.pawns[army.size].ends
            army.size += 1
            pinned |= terrain.column[spot] & game.battle.tiles
            field.held |= cells_of_top(game, spot)
    rest = pinned if terrain.stacked else 0
    while rest:  # from the top down, since a tile holds down those that it lies on
        pinned |= terrain.below[highest(rest)]
        rest = pinned & bit(highest(rest)) - 1
    field.loose = count(game.battle.tiles & ~pinned)
    field.takeable = count(takeable(terrain, &game.battle, all_pawns(game)))
