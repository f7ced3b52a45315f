"""Hextwar I and II: lay a battlefield, put pawns on it, then step and take until a seat cannot."""

from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memset

from hexcore.games.hextwar.battle cimport (
    Backwaters, Battle, Terrain, backwaters, ground, leaving_a_take, reach, take, takeable, unmanned
)
from hexcore.games.hextiles.rules cimport Hextiles
from hexcore.native.bits cimport (
    Wide, bit, count, highest, lowest, mix, random_below, wide_bit, wide_count, wide_lowest, wide_nth
)
from hexcore.native.game cimport (
    NO_MOVE, PAWN, STEP, TAKE, Inventory, LaidTile, Move, Spelling, cell_key, cell_of, direction_of, end_of,
    face_of, kind_of, make_move
)
from hexcore.native.table cimport CENTRE, WIDTH, Cell

from hexcore.common import PositionError
from hexcore.games.hextwar._faults import battle_fault, check_pawns
from hexcore.games.hextwar._tallies import Army, of_armies, of_best_takes, of_takes, of_terrain
from hexcore.model import check_table

cdef enum:
    PAWNS = 12
    PAWN_KEY = 1 << 19
    PHASE_KEY = 0x51ED2701


cdef class Hextwar1(Hextiles):
    match_rule = "differ by exactly 1 from"
    prizes_room = False
    stages = ("tiles", "pawns", "battle")

    def __cinit__(self, rules):
        self.keep_own(&self.battle, sizeof(Battle))
        for pips in range(10):
            self.matches[pips] = 5 << pips >> 1

    def check_board(self, layout):
        in_battle = layout.phase in ("step", "take")
        check_table(layout.board, stacks=self.stacks, span=2 * self.tile_count if in_battle else None)
        check_pawns(layout, self.rules.pawns_a_seat)

    def load(self, layout):
        Hextiles.load(self, layout)
        if layout.phase != "tiles":
            survey_terrain(self)
            for seat in range(2):
                for cell in layout.pawns[seat]:
                    toggle_pawn(self, seat, self.table.cells[self.cell_at(cell)].index)
            enter(self, self.rules.phases.index(layout.phase))

    def audit(self, layout, holdings):
        if self.battle.phase == TAKING and not takeable(&self.terrain, &self.battle, all_pawns(self)):
            raise PositionError.at(
                "phase", "it is 'take', but no tile can be taken", "check the phase and the pawns"
            )

    def extras(self):
        cdef int coordinates[2]
        cdef Wide rest
        pawns = [], []
        for seat in range(2):
            rest = self.battle.pawns[seat]
            while rest:
                self.locate(self.spots.cells[wide_lowest(rest)], coordinates)
                pawns[seat].append((coordinates[0], coordinates[1]))
                rest &= rest - 1
        phase = self.rules.phases[self.battle.phase]
        return {"phase": phase, "pawns": tuple([tuple(sorted(own)) for own in pawns])}

    def explain(self, action, layout):
        if layout.phase == "tiles":
            return Hextiles.explain(self, action, layout)
        return battle_fault(action, layout, self.reaches)

    def reaches(self, start, end):
        """Whether the mover's pawn on one laid cell has a route to another."""
        cdef int spot = self.table.cells[self.cell_at(start)].index
        cdef int target = self.table.cells[self.cell_at(end)].index
        return <bint>(reach(&self.terrain, &self.battle, self.core.mover, spot) >> target & 1)

    def stage_of(self, layout, to_draw):
        return layout.phase if layout.phase in self.stages else "battle"

    def tallies(self, mover, hands, are_seen):
        if self.battle.phase == LAYING:
            return of_terrain(climbs_in(self))
        found = list(of_armies(mover, [army_of(self, 0), army_of(self, 1)]))
        if self.battle.phase == POSTING:
            return found + of_terrain(climbs_in(self))
        if self.battle.phase == TAKING:
            found += of_best_takes(mover, armies_after_takes(self))
        return [*found, of_takes(mover, self.core.mover, count(unmanned(&self.terrain, &self.battle)))]

    cdef int lay(self, Move move) noexcept nogil:
        self.lay_numbered(move)
        return 0

    cdef void enact(self, Move move) noexcept nogil:
        cdef int seat = self.core.mover, kind = kind_of(move), end = face_of(move)
        if kind == PAWN:
            toggle_pawn(self, seat, cell_of(move))
            self.core.mover ^= 1
        elif kind == STEP:
            toggle_pawn(self, seat, cell_of(move))
            toggle_pawn(self, seat, end)
            if self.battle.pawns[seat ^ 1] >> end & 1:
                toggle_pawn(self, seat ^ 1, end)
            if self.battle.pawns[seat ^ 1]:
                enter(self, TAKING)
            else:
                self.core.mover ^= 1
        elif kind == TAKE:
            take(&self.terrain, &self.battle, cell_of(move))
            self.core.layout_key ^= self.terrain.keys[cell_of(move)]
            enter(self, STEPPING)
            self.core.mover ^= 1
        else:
            Hextiles.enact(self, move)

    cdef void settle(self) noexcept nogil:
        if self.battle.phase == LAYING and Hextiles.is_over(self):
            self.core.hands[0] = self.core.hands[1] = 0
            survey_terrain(self)
            enter(self, POSTING)
        if self.battle.phase == POSTING:
            if wide_count(all_pawns(self)) == PAWNS or all_pawns(self) == self.battle.higher[0]:
                enter(self, STEPPING)

    cdef int list_placements(self, uint64_t tiles, Move* moves) noexcept nogil:
        cdef Wide ends[PAWNS]
        cdef int starts[PAWNS]
        cdef int i, found = 0
        if self.battle.phase == LAYING:
            return Hextiles.list_placements(self, tiles, moves)
        if self.battle.phase == POSTING:
            return emit(moves, self.battle.higher[0] & ~all_pawns(self), make_move(PAWN, 0, 0, 0), 1)
        if self.battle.phase == TAKING:
            tiles = takeable(&self.terrain, &self.battle, all_pawns(self))
            return emit(moves, tiles, make_move(TAKE, 0, 0, 0), 1)
        for i in range(legal_steps(self, self.core.mover, starts, ends)):
            found += emit(moves + found, ends[i], make_move(STEP, 0, 0, starts[i]), make_move(0, 1, 0, 0))
        return found

    cdef Move random_move(self, uint64_t* rng) noexcept nogil:
        cdef Wide ends[PAWNS]
        cdef int starts[PAWNS]
        cdef int i, rank, total = 0
        if self.battle.phase == LAYING:
            return Hextiles.random_move(self, rng)
        if self.battle.phase == POSTING:
            return make_move(PAWN, 0, 0, any_of(self.battle.higher[0] & ~all_pawns(self), rng))
        if self.battle.phase == TAKING:
            return make_move(TAKE, 0, 0, any_of(takeable(&self.terrain, &self.battle, all_pawns(self)), rng))
        for i in range(legal_steps(self, self.core.mover, starts, ends)):
            total += wide_count(ends[i])
        if not total:
            return NO_MOVE
        i, rank = 0, random_below(rng, total)
        while rank >= wide_count(ends[i]):
            rank -= wide_count(ends[i])
            i += 1
        return make_move(STEP, wide_nth(ends[i], rank), 0, starts[i])

    cdef bint is_over(self) noexcept nogil:
        cdef Wide ends, pawns = self.battle.pawns[self.core.mover]
        cdef int spot
        if self.battle.phase != STEPPING:
            return False
        while pawns:
            spot = wide_lowest(pawns)
            pawns &= pawns - 1
            ends = reach(&self.terrain, &self.battle, self.core.mover, spot)
            if ends and leaving_a_take(&self.terrain, &self.battle, self.core.mover, spot, ends):
                return False
        return True

    cdef int winners(self) noexcept nogil:
        return 2 >> self.core.mover

    cdef void spell(self, Move move, Spelling* spelling) noexcept nogil:
        cdef int kind = kind_of(move), turned
        cdef Move laid
        if kind == PAWN or kind == STEP:
            spelling.cell_count = 1 + (kind == STEP)
            self.locate(self.spots.cells[cell_of(move)], spelling.cells[0])
            if kind == STEP:
                self.locate(self.spots.cells[face_of(move)], spelling.cells[1])
        elif kind == TAKE:
            laid = self.laid_moves[cell_of(move)]
            turned = 2 <= direction_of(laid) <= 4
            spelling.cell_count = 2
            self.locate(cell_of(laid), spelling.cells[turned])
            self.locate(end_of(self.table, laid), spelling.cells[1 - turned])
        else:
            Hextiles.spell(self, move, spelling)

    cdef uint32_t move_key(self, Move move) noexcept nogil:
        """Spots and tiles are numbered as they were loaded, so a battle's moves are named by their cells."""
        cdef int kind = kind_of(move)
        cdef uint64_t key
        if kind == TAKE:
            key = self.terrain.keys[cell_of(move)]
        elif kind == PAWN or kind == STEP:
            key = cell_key(self, self.spots.cells[cell_of(move)], 0)
            key ^= cell_key(self, self.spots.cells[face_of(move)], 1) if kind == STEP else 0
        else:
            return Hextiles.move_key(self, move)
        return make_move(kind, 0, 0, 0) | key >> 37

    cdef void annotate(self, Inventory* inventory) noexcept nogil:
        cdef LaidTile* row
        cdef int tile, half, cell, spot
        if self.battle.phase == LAYING:
            return
        inventory.marks = 1 << self.battle.phase - POSTING
        for tile in range(self.core.laid):
            row = &inventory.rows[self.tile_of_face[face_of(self.laid_moves[tile])]]
            if not self.battle.tiles >> tile & 1:
                memset(row, 0, sizeof(LaidTile))
            for half in range(2 if row.height else 0):
                cell = row.cells[half][0] - self.origin[0] + (row.cells[half][1] - self.origin[1]) * WIDTH
                spot = self.table.cells[CENTRE + cell].index
                row.marks[half] = self.battle.pawns[0] >> spot & 1 | (self.battle.pawns[1] >> spot & 1) << 1
                row.marks[half] *= highest(self.terrain.column[spot] & self.battle.tiles) == tile

    cdef uint64_t key(self) noexcept nogil:
        """Of the backwaters, it takes only how many tiles are dead and what stranded pawns can do."""
        if self.battle.phase < STEPPING:
            return Hextiles.key(self)
        cdef const Backwaters* idle = backwaters(&self.terrain, &self.battle)
        cdef uint64_t key = self.core.layout_key ^ idle.key, summary = count(idle.dead)
        cdef Wide pawns = idle.lone & all_pawns(self)
        cdef int spot, seat
        while pawns:
            spot = wide_lowest(pawns)
            pawns &= pawns - 1
            seat = self.battle.pawns[1] >> spot & 1
            key ^= cell_key(self, self.spots.cells[spot], PAWN_KEY | seat)
            summary |= 256 << seat
            if self.terrain.adjacent[spot] & self.battle.higher[0] & ~all_pawns(self):
                summary |= 1024 << seat
        return mix(key ^ self.salt ^ mix(2 * summary + self.core.mover))

    cdef int list_hopeful(self, int target, Move* moves, int* others) noexcept nogil:
        """One dead tile is as good to take as another, and one stranded pawn as good to move."""
        cdef int i, kept = 0, found = self.list_moves(moves)
        cdef bint is_idle, has_idle = False
        if self.battle.phase < STEPPING or found < 2:
            return found
        cdef const Backwaters* idle = backwaters(&self.terrain, &self.battle)
        cdef Wide idlers = idle.lone if self.battle.phase == STEPPING else <Wide>idle.dead
        for i in range(found):
            moves[kept], is_idle = moves[i], idlers >> cell_of(moves[i]) & 1
            kept += not (is_idle and has_idle)
            has_idle |= is_idle
        return kept

    cdef int plies_left(self) noexcept nogil:
        if self.battle.phase == LAYING:
            return Hextiles.plies_left(self) + PAWNS + 2 * self.tile_count
        return 2 * count(self.battle.tiles)


cdef class Hextwar2(Hextwar1):
    def __cinit__(self, rules):
        self.stacks = self.terrain.stacked = True


cdef inline int any_of(Wide members, uint64_t* rng) noexcept nogil:
    return wide_nth(members, random_below(rng, wide_count(members)))


cdef inline int emit(Move* moves, Wide members, Move base, Move unit) noexcept nogil:
    cdef int found = 0
    while members:
        moves[found] = base + unit * wide_lowest(members)
        members &= members - 1
        found += 1
    return found


cdef inline void toggle_pawn(Hextwar1 game, int seat, int spot) noexcept nogil:
    game.battle.pawns[seat] ^= wide_bit(spot)
    game.core.layout_key ^= cell_key(game, game.spots.cells[spot], PAWN_KEY | seat)


cdef inline void enter(Hextwar1 game, int phase) noexcept nogil:
    game.core.layout_key ^= <uint64_t>PHASE_KEY * game.battle.phase ^ <uint64_t>PHASE_KEY * phase
    game.battle.phase = phase


cdef int legal_steps(Hextwar1 game, int seat, int* starts, Wide* ends) noexcept nogil:
    """Fills in where each of a seat's pawns stands and may go, and returns their number."""
    cdef Wide pawns = game.battle.pawns[seat]
    cdef bint plenty = count(takeable(&game.terrain, &game.battle, all_pawns(game))) > 1
    cdef int found = 0
    while pawns:
        starts[found] = wide_lowest(pawns)
        pawns &= pawns - 1
        ends[found] = reach(&game.terrain, &game.battle, seat, starts[found])
        if not plenty:
            ends[found] = leaving_a_take(&game.terrain, &game.battle, seat, starts[found], ends[found])
        found += 1
    return found


cdef int climbs_in(Hextwar1 game) noexcept:
    """The pairs of neighbouring cells that a pawn could climb between, on the whole layout."""
    cdef int spot, near, pips, found = 0
    cdef Wide higher
    for spot in range(game.table.rim.spots):
        pips = game.spots.pips[spot] + 1 if game.spots.pips[spot] < game.max_pips else game.min_pips
        higher = game.spots.adjacent[spot] & game.spots.showing[pips] & wide_bit(game.table.rim.spots) - 1
        while higher:
            near = wide_lowest(higher)
            higher &= higher - 1
            found += -1 <= height_of(game, near) - height_of(game, spot) <= 1
    return found


cdef int height_of(Hextwar1 game, int spot) noexcept:
    cdef int tile, height = 0, cell = game.spots.cells[spot]
    for tile in range(game.core.laid):
        height += cell == cell_of(game.laid_moves[tile]) or cell == end_of(game.table, game.laid_moves[tile])
    return height


cdef object army_of(Hextwar1 game, int seat):
    cdef Wide ends[PAWNS]
    cdef int starts[PAWNS]
    cdef Wide reached = 0
    cdef int i, tile, steps = 0, trapped = 0, sheltered = 0, pawns = legal_steps(game, seat, starts, ends)
    for i in range(pawns):
        tile = highest(game.terrain.column[starts[i]] & game.battle.tiles)
        steps += wide_count(ends[i])
        trapped += ends[i] == 0
        sheltered += ends[i] & game.terrain.footprint[tile] != 0
        reached |= ends[i]
    targets = wide_count(reached & game.battle.pawns[seat ^ 1])
    cells = wide_count(ground(&game.terrain, &game.battle, seat))
    return Army(pawns, steps, trapped, sheltered, targets, cells)


cdef list armies_after_takes(Hextwar1 game):
    """The other seat's, after each take that the mover has."""
    cdef Battle before = game.battle
    cdef uint64_t tiles = takeable(&game.terrain, &game.battle, all_pawns(game))
    armies = []
    while tiles:
        take(&game.terrain, &game.battle, lowest(tiles))
        tiles &= tiles - 1
        armies.append(army_of(game, game.core.mover ^ 1))
        game.battle = before
    return armies


cdef void survey_terrain(Hextwar1 game) noexcept nogil:
    """Turns the finished layout into a battlefield."""
    cdef Terrain* terrain = &game.terrain
    cdef Battle* battle = &game.battle
    cdef Wide laid = wide_bit(game.table.rim.spots) - 1
    cdef uint64_t levels[16]
    cdef uint64_t column
    cdef int spot, tile, half, i, cell, direction, pips
    cdef Cell* near
    for i in range(16):
        levels[i] = 0
    for spot in range(game.table.rim.spots):
        pips = game.spots.pips[spot] + 1 if game.spots.pips[spot] < game.max_pips else game.min_pips
        terrain.adjacent[spot] = game.spots.adjacent[spot] & laid
        terrain.climbs[spot] = terrain.adjacent[spot] & game.spots.showing[pips]
        terrain.column[spot] = 0
    for tile in range(game.core.laid):
        cell, direction = cell_of(game.laid_moves[tile]), direction_of(game.laid_moves[tile])
        terrain.footprint[tile] = terrain.above[tile] = terrain.below[tile] = 0
        terrain.level[tile], terrain.keys[tile] = game.laid_levels[tile], game.tile_key(tile)
        for half in range(2):
            spot = game.table.cells[cell + half * game.table.steps[direction]].index
            if terrain.column[spot]:
                terrain.below[tile] |= bit(highest(terrain.column[spot]))
                terrain.above[highest(terrain.column[spot])] |= bit(tile)
            terrain.column[spot] |= bit(tile)
            terrain.footprint[tile] |= wide_bit(spot)
        levels[terrain.level[tile]] |= bit(tile)
        battle.higher[terrain.level[tile]] |= terrain.footprint[tile]
        battle.covered |= terrain.below[tile]
    for tile in range(game.core.laid):
        cell, direction = cell_of(game.laid_moves[tile]), direction_of(game.laid_moves[tile])
        terrain.flanking[tile] = 0
        terrain.touching[tile] = terrain.column[game.table.cells[cell].index]
        terrain.touching[tile] |= terrain.column[game.table.cells[cell + game.table.steps[direction]].index]
        terrain.touching[tile] ^= bit(tile)
        for i in range(8):
            near = &game.table.cells[cell + game.table.rings[direction].offsets[i]]
            column = terrain.column[near.index] & levels[terrain.level[tile]] if near.shown else 0
            terrain.flanking[tile] |= column
            terrain.touching[tile] |= terrain.column[near.index] if near.shown else 0
            battle.edged |= <uint64_t>(column == 0) << tile
    battle.tiles = bit(game.core.laid) - 1
