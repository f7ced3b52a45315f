"""What a network is told of Hextwar.

A battle mostly ends when no tile is left to take, so much turns on the number of *loose* tiles, which no pawn
holds down, and on who can change that number by bringing two pawns together or apart.
"""

from libc.stdint cimport uint64_t

from hexcore.games.hextwar.battle cimport Battle, Terrain, reach, takeable
from hexcore.games.hextwar.pairing cimport MOST_PAWNS, Pairing, wins_pairing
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
    Wide lone[2]        # the pawns that have a tile to themselves
    int loose, takeable


cdef class HextwarFeatures(Features):
    cdef Hextwar1 game
    cdef Group laying, hands, ground, loose, takeable, forces, mobile, choices, tempo, pawn, footing
    cdef Group laid, posted, post_room, stepped, step_room, step_near, taken, take_near, strands, no_tile
    cdef Group ending, lasting, lone, loose_tile, step_doors, post_doors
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
        self.ending = add("ending", phase=3, winners=16, loose=12)
        self.lasting = add("lasting", phase=3, mine=6, theirs=6, stage=STAGES)
        self.lone = add("lone", turn=TURNS, doors=9, entrants=9, doors_next=3)
        self.loose_tile = add("loose_tile", phase=3, mine=4, theirs=4, stage=STAGES)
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
        self.step_doors = add("step_doors", doors_left=3, doors_met=3, entrants_left=9, entrants_met=9)
        self.post_doors = add("post_doors", doors=4, entrants=9, company=3)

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
        self.describe_pairing(phase, active)
        self.describe_loose_tiles(phase, active)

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

    cdef void describe_pairing(self, int phase, Active* active) noexcept nogil:
        cdef const Terrain* terrain = &self.game.terrain
        cdef Field* field = &self.field
        cdef Pairing pairing
        cdef Pawn* pawns[MOST_PAWNS]
        cdef int doors[MOST_PAWNS]
        cdef int entrants[MOST_PAWNS]
        cdef int side, i, j, mine = 0, size = 0, winners = 0
        cdef Wide steps, next_steps, all_doors = 0
        for side in range(2):
            mine, pairing.sides[side] = size, 0
            for i in range(field.armies[side].size):
                if not field.armies[side].pawns[i].company:
                    pawns[size], entrants[size] = &field.armies[side].pawns[i], 0
                    doors[size] = other_half(self.game, pawns[size].spot)
                    all_doors |= wide_bit(doors[size])
                    size += 1
        for i in range(size):
            steps, pairing.doors[i] = pawns[i].ends & terrain.adjacent[pawns[i].spot] & ~wide_bit(doors[i]), 0
            for j in range(size if steps & all_doors else 0):
                if steps >> doors[j] & 1:
                    pairing.doors[i] |= 1 << j
                    entrants[j] |= 1 << i
            pairing.sides[i >= mine] |= (pairing.doors[i] != 0) << i
        for i in range(size):
            next_steps = terrain.adjacent[doors[i]] & all_doors
            note(
                active, &self.lone, 2 * phase + (i >= mine), by_side(pairing.doors[i], mine),
                by_side(entrants[i], mine), wide_count(next_steps),
            )
        for i in range(4):
            winners |= wins_pairing(&pairing, i & 1, (1 << size) - 1, i >> 1) << i
        note(active, &self.ending, phase, winners, min(field.loose, 10 + (field.loose & 1)))
        note(active, &self.lasting, phase, count(pairing.sides[0]), count(pairing.sides[1]), stage_of(field))

    cdef void describe_loose_tiles(self, int phase, Active* active) noexcept nogil:
        """Each by who could step on to it: a lone pawn, which frees another tile, and one with company."""
        cdef Field* field = &self.field
        cdef Wide reached[4]
        cdef Wide cells, rest
        cdef Pawn* pawn
        cdef int ways[2]
        cdef int side, i
        for side in range(2):
            reached[2 * side] = reached[2 * side + 1] = 0
            for i in range(field.armies[side].size):
                pawn = &field.armies[side].pawns[i]
                reached[2 * side + (pawn.company != 0)] |= pawn.ends
        rest = (field.armies[0].ends | field.armies[1].ends) & ~field.held
        while rest:
            cells = cells_of_top(self.game, wide_lowest(rest))
            rest &= ~cells
            for side in range(2):
                ways[side] = (cells & reached[2 * side] != 0) + 2 * (cells & reached[2 * side + 1] != 0)
            note(active, &self.loose_tile, phase, ways[0], ways[1], stage_of(field))

    cdef inline int entrants_to(self, int spot, int but) noexcept nogil:
        """The lone pawns of each side, up to two, that lie beside the other half of the tile on a spot."""
        cdef Wide near = self.game.terrain.adjacent[other_half(self.game, spot)] & ~wide_bit(but)
        cdef int mine = wide_count(near & self.field.lone[0]), theirs = wide_count(near & self.field.lone[1])
        return 3 * min(2, mine) + min(2, theirs)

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
        note(
            active, &self.post_doors, wide_count(near & self.field.held & self.field.free),
            self.entrants_to(spot, spot), company_at(self.game, seat, spot),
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
        cdef Wide doors = self.field.held & self.field.free & ~cells_of_top(self.game, start)
        note(
            active, &self.step_doors, wide_count(terrain.adjacent[start] & doors), wide_count(near & doors),
            self.entrants_to(start, start), self.entrants_to(end, start),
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


cdef inline int other_half(Hextwar1 game, int spot) noexcept nogil:
    return wide_lowest(cells_of_top(game, spot) & ~wide_bit(spot))


cdef inline int company_at(Hextwar1 game, int seat, int spot) noexcept nogil:
    cdef Wide other = cells_of_top(game, spot) & ~wide_bit(spot)
    return (other & game.battle.pawns[seat] != 0) + 2 * (other & game.battle.pawns[seat ^ 1] != 0)


cdef inline int by_side(int pawns, int mine) noexcept nogil:
    """How many of some pawns each side has, up to two. The first so many are the mover's."""
    return 3 * min(2, count(pawns & (1 << mine) - 1)) + min(2, count(pawns >> mine))


cdef void survey_field(Hextwar1 game, Field* field) noexcept nogil:
    cdef const Terrain* terrain = &game.terrain
    cdef uint64_t pinned = 0, rest
    cdef Wide pawns
    cdef Army* army
    cdef int side, seat, spot
    field.held, field.free = 0, game.battle.higher[0] & ~all_pawns(game)
    for side in range(2):
        seat, army = game.core.mover ^ side, &field.armies[side]
        pawns, army.size, army.ends, field.lone[side] = game.battle.pawns[seat], 0, 0, 0
        while pawns:
            spot = wide_lowest(pawns)
            pawns &= pawns - 1
            army.pawns[army.size] = Pawn(
                spot, reach(terrain, &game.battle, seat, spot), company_at(game, seat, spot)
            )
            army.ends |= army.pawns[army.size].ends
            field.lone[side] |= <Wide>(army.pawns[army.size].company == 0) << spot
            army.size += 1
            pinned |= terrain.column[spot] & game.battle.tiles
            field.held |= cells_of_top(game, spot)
    rest = pinned if terrain.stacked else 0
    while rest:  # from the top down, since a tile holds down those that it lies on
        pinned |= terrain.below[highest(rest)]
        rest = pinned & bit(highest(rest)) - 1
    field.loose = count(game.battle.tiles & ~pinned)
    field.takeable = count(takeable(terrain, &game.battle, all_pawns(game)))
