"""What a network is told of Hextup: each seat's groups, how far its tiles would take it, and what cuts it."""

from libc.stdint cimport uint64_t

from hexcore.games.hextiles.fitting cimport Fits, gather
from hexcore.games.hextup.prospects cimport Prospects, progress_after, survey_groups, survey_runs
from hexcore.games.hextup.reaches cimport SHORTFALLS, Novelty, Reach, Win, find_reach, prepare_novelty
from hexcore.games.hextup.rules cimport Hextup, beside, flood
from hexcore.games.hextup.runs cimport (
    LINK_STATES, NOT_NEEDED, End, Run, Runs, find_runs, link_from, links_outside, opens_gap, promise_of,
    state_of, taken_from
)
from hexcore.native.bits cimport Wide, bit, count, lowest, wide_count, wide_lowest
from hexcore.native.features cimport Active, Features, Group, hands_hidden, note
from hexcore.native.game cimport PLACE, Move, cell_of, end_of, face_of, kind_of
from hexcore.native.table cimport Cell, Table

cdef enum:
    FAR = 6     # values short of the goal, past which all are alike


cdef class HextupFeatures(Features):
    cdef Hextup game
    cdef Group stage, race, group, lacking, reaching, winning, exposed, tile
    cdef Group advance, blocks, half, covers, spends, opens, no_tile
    cdef Group run, run_end, run_links, run_time, link, lays_link, crowds, gap
    cdef Novelty novelty
    cdef Runs runs[2]               # only when sequential
    cdef Prospects prospects[2]     # by side, the mover first, as surveyed
    cdef Reach reaches[2]
    cdef uint64_t hands[2]
    cdef int values[2]              # of one of the side's best groups
    cdef int links_to_draw
    cdef int their_next

    def __cinit__(self, Hextup game):
        self.game = game
        prepare_novelty(game, &self.novelty)
        add = self.of_positions.add
        self.stage = add("stage", yard=22, hidden=2)
        self.race = add("race", mine=FAR, theirs=FAR, my_next=SHORTFALLS + 1, their_next=SHORTFALLS + 1)
        self.group = add("group", side=2, short_by=FAR, size=8, rivals_beside=6)
        self.lacking = add("lacking", side_and_short_by=2 * 4, held=3, in_yard=4, shown_beside=2)
        self.reaching = add("reaching", side=2, short_by=SHORTFALLS, held=5, in_yard=10)
        self.winning = add("winning", side=2, places=6, apart=2, severable=2)
        self.exposed = add("exposed", side_and_short_by=2 * FAR, severing=3, cutting=3, in_yard=4)
        self.tile = add("tile", side=2, short_by=FAR, adds=3, double=2)
        self.run = add("run", side=2, short_by=FAR, with_held=FAR + 1, with_unspent=FAR + 1)
        self.run_end = add("run_end", side_and_short_by=2 * FAR, link=LINK_STATES, corners=4, gaps=3)
        self.run_links = add("run_links", side_and_short_by=2 * FAR, held=FAR, to_draw=FAR, open_ends=3)
        self.run_time = add("run_time", side_and_short_by=2 * FAR, spent=3, open_ends=3, turns=8)
        self.link = add("link", side=2, from_an_end=3, state=LINK_STATES - 1, turns=8)
        add = self.of_moves.add
        self.advance = add("advance", short_by=FAR + 1, gain=6, their_next=SHORTFALLS + 1, stacks=2)
        self.blocks = add("blocks", their_wins=5, left=5, severs=3, hidden=2)
        self.half = add("half", lacked_by=4, my_best=3, their_best=3, their_short_by=FAR)
        self.covers = add("covers", whose=5, short_by=FAR, lacked=2)
        self.spends = add("spends", lacked=2, kept=4, rivals_hold=4, double=2)
        self.opens = add("opens", half=2, laid_neighbours=6, lacked_by=4, short_by=FAR)
        self.no_tile = add("no_tile", kind=1)
        self.lays_link = add("lays_link", needed=3, gain=6, short_by=FAR + 1, to_draw=3)
        self.crowds = add("crowds", side_and_short_by=2 * FAR, corners=3, gaps=3, link=LINK_STATES)
        self.gap = add("gap", side_and_short_by=2 * FAR, gaps=2, link=LINK_STATES, kept=2)

    cdef void look(self, bint as_seen) noexcept nogil:
        """Fills in both sides. As the mover sees it, a hidden hand has every tile that it might hold."""
        cdef Fits fits
        cdef int side, seat
        gather(self.game, 0, ~<uint64_t>0, &fits)
        for side in range(2):
            seat = self.game.core.mover ^ side
            self.hands[side] = self.game.core.hands[seat]
            if side and as_seen and hands_hidden(self.game):
                self.hands[side] |= self.game.yard_tiles(seat)
            if self.game.sequential:
                survey_runs(self.game, self.game.owned[seat], &self.prospects[side])
                self.look_at_runs(side, as_seen)
            else:
                survey_groups(self.game, self.game.owned[seat], &self.prospects[side])
            self.values[side] = values_of_best(self.game, &self.prospects[side])
            find_reach(
                self.game, &self.novelty, &fits, &self.prospects[side],
                <uint64_t>self.game.faces_of(self.hands[side]), &self.reaches[side],
            )

    cdef void look_at_runs(self, int side, bint as_seen) noexcept nogil:
        cdef int seat = self.game.core.mover ^ side
        cdef uint64_t hand = 0 if side and as_seen and hands_hidden(self.game) else self.hands[side]
        cdef uint64_t yard = self.game.yard_tiles(seat) | self.hands[side]
        find_runs(self.game, &self.prospects[side], self.game.owned[seat], hand, yard, &self.runs[side])

    cdef float promise(self) noexcept nogil:
        return self.promise_to(0) - self.promise_to(1) if self.game.sequential else 0

    cdef float promise_to(self, int side) noexcept nogil:
        cdef uint64_t yard = self.game.yard_tiles(self.game.core.mover ^ side)
        return promise_of(self.game, &self.runs[side], self.hands[side], yard)

    cdef inline int short_by(self, int side) noexcept nogil:
        """From 0, for one value short."""
        return min(self.game.goal - self.prospects[side].progress, FAR) - 1

    cdef int next_short_by(self, int side) noexcept nogil:
        """After the side's best move."""
        cdef uint64_t faces = <uint64_t>self.game.faces_of(self.hands[side])
        cdef int short_by = 0
        while short_by < SHORTFALLS and not faces & self.reaches[side].short_by[short_by]:
            short_by += 1
        return short_by

    cdef void describe_position(self, Active* active) noexcept nogil:
        cdef int side
        self.look(False)
        note(active, &self.stage, self.game.core.yard_sizes[self.game.core.mover], hands_hidden(self.game))
        note(
            active, &self.race, self.short_by(0), self.short_by(1), self.next_short_by(0),
            self.next_short_by(1),
        )
        for side in range(2):
            self.describe_groups(side, active)
            self.describe_reach(side, active)
            if self.game.sequential:
                self.describe_runs(side, active)

    cdef void describe_runs(self, int side, Active* active) noexcept nogil:
        cdef uint64_t hand = self.hands[side], yard = self.game.yard_tiles(self.game.core.mover ^ side)
        cdef int i, pips, from_an_end, state, turns = count(hand | yard) // 4
        for i in range(self.runs[side].count):
            self.describe_run(&self.runs[side].each[i], side, hand, yard, active)
        for pips in range(self.game.min_pips, self.game.max_pips):
            from_an_end = min(pips - self.game.min_pips, self.game.max_pips - 1 - pips)
            state = state_of(link_from(self.game, pips), hand, yard)
            note(active, &self.link, side, from_an_end, state, turns)

    cdef void describe_run(
        self, const Run* run, int side, uint64_t hand, uint64_t yard, Active* active
    ) noexcept nogil:
        cdef const End* end
        cdef int i, open_ends = 0, short_by = self.game.goal - count(run.values)
        cdef int kind = FAR * side + short_by - 1, held = links_outside(self.game, run.values, hand)
        cdef int to_draw = links_outside(self.game, run.values, yard)
        for i in range(2):
            end = &run.ends[i]
            open_ends += end.link == NOT_NEEDED or end.corner_count + end.gap_count > 0
            note(active, &self.run_end, kind, end.link, end.corner_count, end.gap_count)
        note(
            active, &self.run, side, short_by - 1, short_by - run.ends[0].held - run.ends[1].held,
            short_by - run.ends[0].unspent - run.ends[1].unspent,
        )
        note(active, &self.run_links, kind, held, to_draw, open_ends)
        note(active, &self.run_time, kind, short_by - held - to_draw, open_ends, count(hand | yard) // 4)

    cdef void describe_groups(self, int side, Active* active) noexcept nogil:
        cdef int values, short_by, pips, seat = self.game.core.mover ^ side
        cdef Wide group, rivals, owned = self.game.owned[seat]
        cdef uint64_t lacking, tiles, yard = self.game.yard_tiles(seat)
        while owned:
            values = flood(&self.game.spots, owned & -owned, owned, &group)
            owned &= ~group
            rivals = beside(&self.game.spots, group) & self.game.owned[seat ^ 1]
            short_by = self.game.goal - count(values)
            note(active, &self.group, side, short_by - 1, wide_count(group) // 2, wide_count(rivals))
            lacking = (1 << self.game.goal) - 1 << self.game.min_pips & ~values if short_by <= 4 else 0
            while lacking:
                pips = lowest(lacking)
                lacking &= lacking - 1
                tiles = self.game.with_pips[pips]
                note(
                    active, &self.lacking, 4 * side + short_by - 1, count(tiles & self.hands[side]),
                    count(tiles & yard), rivals & self.game.spots.showing[pips] != 0,
                )

    cdef void describe_reach(self, int side, Active* active) noexcept nogil:
        cdef Reach* reach = &self.reaches[side]
        cdef int short_by, face, adds, seat = self.game.core.mover ^ side
        cdef uint64_t reaching = 0, tiles = self.hands[side], yard = self.game.yard_tiles(seat)
        cdef uint64_t severing = tiles_of(self.game, reach.severing), rivals = self.hands[side ^ 1]
        for short_by in range(SHORTFALLS):
            reaching |= tiles_of(self.game, reach.short_by[short_by])
            note(active, &self.reaching, side, short_by, count(reaching & tiles), count(reaching & yard))
        note(active, &self.winning, side, reach.win_count, wins_apart(reach), severing & rivals != 0)
        note(
            active, &self.exposed, FAR * side + self.short_by(side), count(severing & rivals),
            count(tiles_of(self.game, reach.cutting) & ~severing & rivals),
            count(severing & self.game.yard_tiles(seat ^ 1)),
        )
        while tiles:
            face = self.game.faces.ways[lowest(tiles)][0]
            adds = count(
                (1 << self.game.faces.first[face] | 1 << self.game.faces.second[face]) & ~self.values[side]
            )
            note(active, &self.tile, side, self.short_by(side), adds, self.game.doubles >> lowest(tiles) & 1)
            tiles &= tiles - 1

    cdef void survey(self) noexcept nogil:
        self.look(True)
        self.their_next = self.next_short_by(1)
        if self.game.sequential:
            self.links_to_draw = links_outside(self.game, 0, self.game.yard_tiles(self.game.core.mover))

    cdef void describe_move(self, Move move, Active* active) noexcept nogil:
        if kind_of(move) != PLACE:
            note(active, &self.no_tile, 0)
            return
        cdef int cell = cell_of(move), other = end_of(self.game.table, move)
        cdef int face = face_of(move), reached = progress_after(self.game, &self.prospects[0], move)
        cdef int severs, short_by = self.game.goal - reached
        cdef bint stacks = self.game.table.cells[cell].shown
        note(
            active, &self.advance, short_by, reached - self.prospects[0].progress + 2, self.their_next, stacks
        )
        severs = self.describe_half(move, 0, cell, self.game.faces.first[face], short_by, active)
        severs = max(
            severs, self.describe_half(move, 1, other, self.game.faces.second[face], short_by, active)
        )
        if self.game.sequential:
            self.describe_effect_on_runs(move, reached, active)
        if self.reaches[1].win_count:
            note(
                active, &self.blocks, self.reaches[1].win_count, wins_left(&self.reaches[1], cell, other),
                severs, hands_hidden(self.game),
            )

    cdef void describe_effect_on_runs(self, Move move, int reached, Active* active) noexcept nogil:
        cdef const Run* run
        cdef int side, i, kind
        cdef uint64_t tile = bit(self.game.tile_of_face[face_of(move)])
        cdef int needed = links_outside(self.game, 0, tile) + links_outside(self.game, self.values[0], tile)
        note(
            active, &self.lays_link, needed, reached - self.prospects[0].progress + 2,
            self.game.goal - reached, self.links_to_draw,
        )
        for side in range(2):
            for i in range(2 * self.runs[side].count):
                run = &self.runs[side].each[i >> 1]
                kind = FAR * side + self.game.goal - count(run.values) - 1
                self.describe_effect_on_end(move, &run.ends[i & 1], kind, active)

    cdef void describe_effect_on_end(
        self, Move move, const End* end, int kind, Active* active
    ) noexcept nogil:
        if end.link == NOT_NEEDED:  # the value that it would want is outside the set
            return
        cdef int face = face_of(move), cell = cell_of(move), other = end_of(self.game.table, move)
        cdef int corners = taken_from(end.corners, end.corner_count, cell, other)
        cdef int gaps = taken_from(end.gaps, end.gap_count, cell, other)
        cdef uint64_t rest = self.hands[0] & ~bit(self.game.tile_of_face[face])
        cdef bint keeps_one = rest & self.game.with_pips[end.wanted] != 0
        if corners or gaps:
            note(active, &self.crowds, kind, corners, gaps, end.link)
        if (self.game.faces.first[face] == end.wanted and opens_gap(self.game, end, cell, other)) or (
            self.game.faces.second[face] == end.wanted and opens_gap(self.game, end, other, cell)
        ):
            note(active, &self.gap, kind, end.gap_count, end.link, keeps_one)

    cdef inline int describe_half(
        self, Move move, int half, int cell, int pips, int short_by, Active* active
    ) noexcept nogil:
        """Returns 1 if it covers a cell of the other seat's best groups, and 2 if a vital one."""
        cdef Cell* under = &self.game.table.cells[cell]
        cdef Wide near = spots_beside(self.game.table, cell)
        cdef int tile = self.game.tile_of_face[face_of(move)], cuts = 0, whose = 0
        cdef int lacked_by = (~self.values[0] >> pips & 1) + 2 * (~self.values[1] >> pips & 1)
        cdef uint64_t tiles = self.game.with_pips[pips]
        note(
            active, &self.half, lacked_by, wide_count(near & self.prospects[0].best),
            wide_count(near & self.prospects[1].best), self.short_by(1),
        )
        note(
            active, &self.spends, lacked_by & 1, count(tiles & self.hands[0] & ~bit(tile)),
            count(tiles & self.hands[1]) >> hands_hidden(self.game), self.game.doubles >> tile & 1,
        )
        if under.shown:
            cuts = <int>(self.prospects[1].best >> under.index & 1)
            cuts += <int>(self.reaches[1].vital >> under.index & 1)
            if self.game.owned[self.game.core.mover] >> under.index & 1:
                whose = <int>(self.prospects[0].best >> under.index & 1)
            else:
                whose = 2 + cuts
            note(active, &self.covers, whose, self.short_by(1), lacked_by & 1)
        else:
            note(active, &self.opens, half, count(under.around), lacked_by, short_by)
        return cuts


cdef inline int values_of_best(Hextup game, Prospects* prospects) noexcept nogil:
    """Of equal groups it takes the same one, however the spots are numbered."""
    cdef Wide spots = prospects.best
    cdef int values = 0
    while spots:
        values = max(values, prospects.values[wide_lowest(spots)])
        spots &= spots - 1
    return values


cdef inline uint64_t tiles_of(Hextup game, uint64_t faces) noexcept nogil:
    cdef uint64_t tiles = 0
    while faces:
        tiles |= bit(game.tile_of_face[lowest(faces)])
        faces &= faces - 1
    return tiles


cdef inline Wide spots_beside(Table* table, int cell) noexcept nogil:
    cdef uint64_t around = table.cells[cell].around
    cdef Wide spots = 0
    while around:
        spots |= <Wide>1 << table.cells[cell + table.steps[lowest(around)]].index
        around &= around - 1
    return spots


cdef inline int wins_left(const Reach* reach, int cell, int other) noexcept nogil:
    """The winning places that a tile on two cells does not take."""
    cdef const Win* win
    cdef int i, left = 0
    for i in range(reach.win_count):
        win = &reach.wins[i]
        left += (win.cell != cell) & (win.cell != other) & (win.other != cell) & (win.other != other)
    return left


cdef inline bint wins_apart(const Reach* reach) noexcept nogil:
    """Whether every winning place leaves another, so that taking one is no defence."""
    cdef int i
    for i in range(reach.win_count):
        if not wins_left(reach, reach.wins[i].cell, reach.wins[i].other):
            return False
    return reach.win_count > 1
