"""What a network is told of Heptalion: each tile's places, and how they stand in each other's way.

A place is *safe* if no other seat can spoil it.
"""

from libc.stdint cimport uint64_t

from hexcore.games.heptalion.rules cimport TILES, Heptalion
from hexcore.native.bits cimport Wide, lowest, wide_count, wide_lowest
from hexcore.native.features cimport Active, Features, Group, hands_hidden, note, turns_until
from hexcore.native.game cimport MAX_SEATS, PLACE, Move, cell_of, face_of, kind_of


cdef struct Conflicts:
    Wide places[MAX_SEATS]      # free, by the seat that holds their tile
    Wide threatened             # by another seat
    Wide lone                   # the last place of their tile


cdef class HeptalionFeatures(Features):
    cdef Heptalion game
    cdef Group tile, threat, hand, lead, unseen, spent, losses, hit, no_tile
    cdef Conflicts conflicts    # as surveyed

    def __cinit__(self, Heptalion game):
        self.game = game
        seats = game.seats
        add = self.of_positions.add
        self.tile = add("tile", waits=seats, places=6, safe=3, least_threats=5)
        self.threat = add("threat", waits=seats, spoils=6, kills=3, kills_own=3)
        self.hand = add("hand", waits=seats, tiles=15, safe=12)
        self.lead = add("lead", tiles=11, safe=13)
        self.unseen = add("unseen", laid=7)
        add = self.of_moves.add
        self.spent = add("spent", places=6, safe=3, threats=5, tiles_left=4)
        self.losses = add("losses", own=6, theirs=7, tiles_left=4)
        self.hit = add("hit", theirs=2, lost=3, kept=5, kept_safe=2)
        self.no_tile = add("no_tile", kind=1)

    cdef void describe_position(self, Active* active) noexcept nogil:
        cdef int seat, tiles, safe, tile_lead = 0, safe_lead = 0, most_tiles = 0, most_safe = 0
        cdef uint64_t hand
        cdef Wide places
        self.survey()
        for seat in range(self.game.seats):
            hand, tiles, safe = self.game.core.hands[seat], 0, 0
            while hand:
                places = self.game.open.free & self.game.of_tile[lowest(hand)]
                hand &= hand - 1
                if places:
                    tiles += 1
                    safe += places & ~self.conflicts.threatened != 0
                    self.describe_tile(seat, places, active)
            note(active, &self.hand, turns_until(self.game, seat), tiles, safe)
            if seat == self.game.core.mover:
                tile_lead, safe_lead = tiles, safe
            else:
                most_tiles, most_safe = max(most_tiles, tiles), max(most_safe, safe)
        note(active, &self.lead, tile_lead - most_tiles + 5, safe_lead - most_safe + 6)
        if hands_hidden(self.game):
            note(active, &self.unseen, self.game.core.laid // 4)

    cdef void describe_tile(self, int seat, Wide places, Active* active) noexcept nogil:
        cdef Wide spoiled, rest = places, own = self.conflicts.places[seat] & ~places
        cdef Wide theirs = self.rivals_of(seat), lone = self.conflicts.lone, safe = ~self.conflicts.threatened
        cdef int least_threats = 128, waits = turns_until(self.game, seat), harm, most_harm = 0
        while rest:
            spoiled = self.game.excludes[wide_lowest(rest)]
            rest &= rest - 1
            least_threats = min(least_threats, wide_count(spoiled & theirs))
            harm = wide_count(spoiled & theirs & lone) << 16 | wide_count(spoiled & theirs) << 8
            most_harm = max(most_harm, harm | 255 - wide_count(spoiled & own & lone))
        note(active, &self.tile, waits, wide_count(places) - 1, wide_count(places & safe), least_threats)
        note(active, &self.threat, waits, most_harm >> 8 & 255, most_harm >> 16, 255 - (most_harm & 255))

    cdef inline Wide rivals_of(self, int seat) noexcept nogil:
        cdef Wide places = 0
        cdef int other
        for other in range(self.game.seats):
            places |= self.conflicts.places[other] if other != seat else 0
        return places

    cdef void survey(self) noexcept nogil:
        cdef Conflicts* conflicts = &self.conflicts
        cdef Wide places, spoiled
        cdef int seat, tile
        conflicts.threatened = conflicts.lone = 0
        for seat in range(self.game.seats):
            conflicts.places[seat] = self.game.open.free & self.game.open.held[seat]
            places, spoiled = conflicts.places[seat], 0
            while places:
                spoiled |= self.game.excludes[wide_lowest(places)]
                places &= places - 1
            conflicts.threatened |= spoiled & ~conflicts.places[seat]
        for tile in range(TILES):
            places = self.game.open.free & self.game.of_tile[tile]
            conflicts.lone |= 0 if places & (places - 1) else places

    cdef void describe_move(self, Move move, Active* active) noexcept nogil:
        if kind_of(move) != PLACE:
            note(active, &self.no_tile, 0)
            return
        cdef Wide free = self.game.open.free, safe = ~self.conflicts.threatened
        cdef Wide own = self.conflicts.places[self.game.core.mover]
        cdef Wide theirs = self.rivals_of(self.game.core.mover)
        cdef Wide places = free & self.game.of_tile[face_of(move)]
        cdef Wide lost = self.game.excludes[cell_of(move)] & (own | theirs) & ~places, rest = lost
        cdef int tiles_left = (TILES - self.game.core.laid - 8) // 5, threats = wide_count(lost & theirs)
        note(active, &self.spent, wide_count(places) - 1, wide_count(places & safe), threats, tiles_left)
        note(active, &self.losses, wide_count(lost & own), threats, tiles_left)
        while rest:
            places = free & self.game.of_tile[face_of(self.game.moves[wide_lowest(rest)])]
            rest &= ~places
            note(
                active, &self.hit, places & theirs != 0, wide_count(places & lost) - 1,
                wide_count(places & ~lost), places & ~lost & safe != 0,
            )
