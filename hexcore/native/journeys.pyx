"""Markov-chain sampling of the histories of one set's tiles that fit all that someone has seen.

Every tile starts in the boneyard, and a history names the tile of each transfer. Two tiles that part at a
transfer can trade journeys until they meet again, and that changes no count that anyone sees:

    a:  boneyard ─ hand ─────── hand ─ table          a:  boneyard ────────── hand ─ table
    b:  boneyard ────────── hand ───── hand     ⇄     b:  boneyard ─ hand ─────────── hand

A history costs a FAULT for each clue that it breaks, and a little for each hint that it goes against. A
first one is built backwards from the present, and mended by trades. Further trades, taken by the rule of
Metropolis, then walk over all the faultless histories, each as often as it is likely.
"""

cimport cython
from libc.math cimport exp
from libc.stdint cimport int64_t, uint8_t, uint64_t
from libc.stdlib cimport calloc, free
from libc.string cimport memset

from hexcore.native.bits cimport bit, lowest, mix, random_below, random_word, take_below
from hexcore.native.game cimport MAX_SEATS, MAX_TILES, Dealer, Game

from hexcore import model

cdef enum:
    YARD = MAX_SEATS, TABLE, ASIDE, PLACES      # as in hexcore/model/_events.py

cdef enum:
    NAT = 256                   # the cost of being e times less likely
    NOWHERE = -1
    TRADES_A_DEAL = 16
    UPHILL_ODDS = 300           # against taking on a fault while mending, which is the way out of a dead end

cdef int64_t FAULT = <int64_t>1 << 32


cdef struct Transfer:
    int64_t costs[MAX_TILES]    # of being each tile, given what the clues say from here on
    int tile
    int next                    # that tile's next transfer, or the number of transfers
    int source, target


cdef struct Trade:
    int64_t cost
    int tiles[2]
    int* links[2]               # what points to each tile's first transfer since they parted,
    int* last_links[2]          # and to its first after they met again
    int places[2]               # where each is then, which is apart if they never did


@cython.final
cdef class Journeys:
    cdef Transfer* transfers
    cdef int* loose             # the transfers at which a trade may start; first the unseen ones
    cdef int transfer_count, loose_count, unseen_count, tile_count
    cdef int firsts[MAX_TILES]
    cdef uint8_t starts[MAX_TILES]
    cdef uint64_t now[PLACES]   # the tiles in each place
    cdef uint64_t unseen, rng
    cdef int64_t cost

    def __cinit__(self, clues, places, uint64_t unseen, uint64_t seed):
        """`places` has where each tile is now. Those of the `unseen` tiles need only be right in number."""
        transfers = [clue for clue in clues if type(clue) is model.Transfer]
        self.transfer_count, self.tile_count = len(transfers), len(places)
        self.transfers = <Transfer*>calloc(len(transfers) + 1, sizeof(Transfer))
        self.loose = <int*>calloc(len(transfers) + 1, sizeof(int))
        if not (self.transfers and self.loose):
            raise MemoryError
        self.unseen, self.rng = unseen, mix(seed)
        for tile, place in enumerate(places):
            self.starts[tile], self.firsts[tile] = place, self.transfer_count
            self.now[<int>place] |= bit(tile)
        for is_seen in (False, True):
            self.unseen_count = self.loose_count
            for number, (source, target, tile, _) in enumerate(transfers):
                if (tile is not None) == is_seen and source != ASIDE and target != TABLE:
                    self.loose[self.loose_count] = number
                    self.loose_count += 1
        self.note_urgencies(clues)
        self.build_backwards(clues)

    def __dealloc__(self):
        free(self.transfers)
        free(self.loose)

    def mend(self, long most_trades):
        """Returns whether the history is now faultless."""
        cdef Trade trade
        cdef int64_t faults
        cdef int start
        with nogil:
            while self.cost >= FAULT and self.loose_count and most_trades > 0:
                most_trades -= 1
                start = self.loose[random_below(&self.rng, self.loose_count)]
                if self.weigh(start, random_below(&self.rng, self.tile_count), &trade):
                    faults = trade.cost + FAULT // 2 >> 32
                    if faults <= 0 or faults == 1 and not random_below(&self.rng, UPHILL_ODDS):
                        self.make(&trade)
        return self.cost < FAULT

    def forget_start(self):
        """Walks far enough that it no longer matters how the first history was found."""
        self.walk(8 * self.unseen_count * self.tile_count, &self.rng)

    def tiles(self):
        """That of each transfer."""
        return [self.transfers[i].tile for i in range(self.transfer_count)]

    def hands(self):
        return tuple([self.now[seat] for seat in range(MAX_SEATS)])

    def tally(self, int deals):
        """How often the walk comes to each tuple of hands."""
        counts = {}
        for _ in range(deals):
            self.walk(2 * TRADES_A_DEAL, &self.rng)
            hands = self.hands()
            counts[hands] = counts.get(hands, 0) + 1
        return counts

    def shares(self, int deals):
        """By seat and tile, the share of the walk's deals in which the seat holds the tile."""
        cdef int held[MAX_SEATS][MAX_TILES]
        cdef int seat, tile
        cdef uint64_t tiles
        memset(held, 0, sizeof(held))
        with nogil:
            for _ in range(deals):
                self.walk(2 * TRADES_A_DEAL, &self.rng)
                for seat in range(MAX_SEATS):
                    tiles = self.now[seat] & self.unseen
                    while tiles:
                        held[seat][lowest(tiles)] += 1
                        tiles &= tiles - 1
        return [
            [held[seat][tile] / <double>deals for tile in range(self.tile_count)] for seat in range(MAX_SEATS)
        ]

    cdef note_urgencies(self, clues):
        """For now, a cost says how soon, going backwards, a tile that stayed put would break a clue."""
        cdef int barred[PLACES][MAX_TILES]      # the last moment at which a tile could not be there
        cdef Transfer* transfer = self.transfers
        cdef int tile, place, moment = 0
        cdef uint64_t tiles
        memset(barred, 0, sizeof(barred))
        for clue in clues:
            moment += 1
            if type(clue) is model.Lack:
                place, tiles = clue[:2]
                for tile in range(self.tile_count):
                    barred[place][tile] = moment if tiles >> tile & 1 else barred[place][tile]
            elif type(clue) is model.Transfer:
                transfer.source, transfer.target = clue[:2]
                transfer.tile = NOWHERE if clue[2] is None else clue[2]
                for tile in range(self.tile_count):
                    transfer.costs[tile] = barred[transfer.target][tile] - barred[transfer.source][tile]
                for place in range(PLACES if transfer.tile != NOWHERE else 0):
                    barred[place][transfer.tile] = 0 if place == transfer.target else moment
                transfer += 1

    cdef build_backwards(self, clues):
        cdef int64_t ahead[PLACES][MAX_TILES]   # the cost of staying in a place from here to the present
        cdef Transfer* transfer
        cdef int tile, seat, seen, number = self.transfer_count
        cdef uint64_t tiles
        memset(ahead, 0, sizeof(ahead))
        for clue in reversed(clues):
            if type(clue) is model.Lack:
                seat, tiles = clue[:2]
                for tile in range(self.tile_count):
                    ahead[seat][tile] += FAULT * (tiles >> tile & 1)
            elif type(clue) is model.Hint:
                seat = clue[0]
                for tile, cost in enumerate(clue[1]):
                    ahead[seat][tile] += <int64_t>(NAT * <double>cost)
            else:
                number -= 1
                transfer = &self.transfers[number]
                seen = transfer.tile
                transfer.tile = self.most_urgent(transfer)
                for tile in range(self.tile_count):
                    transfer.costs[tile] = ahead[transfer.target][tile] - ahead[transfer.source][tile]
                    transfer.costs[tile] += FAULT if seen != NOWHERE and tile != seen else 0
                tile = transfer.tile
                self.cost += transfer.costs[tile]
                self.starts[tile] = transfer.source
                transfer.next, self.firsts[tile] = self.firsts[tile], number

    cdef int most_urgent(self, const Transfer* transfer) except -1:
        """The tile to take back over a transfer."""
        cdef int tile, chosen = NOWHERE
        cdef int64_t urgency, most = 0
        if transfer.tile != NOWHERE and self.starts[transfer.tile] == transfer.target:
            return transfer.tile
        for tile in range(self.tile_count):
            urgency = transfer.costs[tile] * 1024 + random_below(&self.rng, 1024)
            if self.starts[tile] == transfer.target and (chosen == NOWHERE or urgency > most):
                chosen, most = tile, urgency
        if chosen == NOWHERE:
            raise ValueError("the transfers do not lead to where the tiles are")
        return chosen

    cdef inline int late_transfer(self, uint64_t* word) noexcept nogil:
        """An unseen one, more often late than early, since those say more of the present."""
        cdef int first = take_below(word, self.unseen_count)
        return self.loose[max(first, take_below(word, self.unseen_count))]

    cdef void walk(self, int trades, uint64_t* rng) noexcept nogil:
        """One trade in eight is made with a second, since three tiles may be able to move only together."""
        cdef Trade trade, second
        cdef uint64_t word
        cdef int start, other_start, tile
        for _ in range(trades if self.unseen_count else 0):
            word = random_word(rng)
            start = self.late_transfer(&word)
            if not self.weigh(start, take_below(&word, self.tile_count), &trade):
                continue
            if take_below(&word, 8):
                if is_taken(trade.cost, rng):
                    self.make(&trade)
                continue
            self.make(&trade)
            other_start, tile = self.late_transfer(&word), trade.tiles[0]
            if self.weigh(other_start, tile, &second) and is_taken(trade.cost + second.cost, rng):
                self.make(&second)
            else:
                self.weigh(start, tile, &trade)
                self.make(&trade)

    cdef inline bint weigh(self, int start, int other, Trade* trade) noexcept nogil:
        """Prepares the trade that gives a transfer another tile, and returns whether there is one."""
        cdef Transfer* transfer = &self.transfers[start]
        cdef int i, source = transfer.source
        trade.tiles[0], trade.tiles[1], trade.cost = transfer.tile, other, 0
        for i in range(1, -1, -1):
            trade.places[i], trade.links[i] = self.starts[trade.tiles[i]], &self.firsts[trade.tiles[i]]
            while trade.links[i][0] < start:
                trade.places[i] = self.transfers[trade.links[i][0]].target
                trade.links[i] = &self.transfers[trade.links[i][0]].next
            trade.last_links[i] = trade.links[i]
            if trade.places[i] != source or other == transfer.tile:
                return False
        while True:
            i = trade.last_links[1][0] < trade.last_links[0][0]
            if trade.last_links[i][0] == self.transfer_count:
                return self.unseen >> trade.tiles[0] & self.unseen >> other & 1
            transfer = &self.transfers[trade.last_links[i][0]]
            if transfer.target == TABLE:
                return False
            trade.cost += transfer.costs[trade.tiles[1 - i]] - transfer.costs[trade.tiles[i]]
            trade.places[i], trade.last_links[i] = transfer.target, &transfer.next
            if trade.places[0] == trade.places[1]:
                return True

    cdef inline void make(self, const Trade* trade) noexcept nogil:
        cdef int[2] heads = [trade.links[0][0], trade.links[1][0]]
        cdef int[2] tails = [trade.last_links[0][0], trade.last_links[1][0]]
        cdef int* ends[2]
        cdef int i, number
        for i in range(2):  # this tile takes over the other's transfers, from its head up to its tail
            ends[i], number = trade.links[i], heads[1 - i]
            while number != tails[1 - i]:
                self.transfers[number].tile = trade.tiles[i]
                ends[i], number = &self.transfers[number].next, self.transfers[number].next
        for i in range(2):
            trade.links[i][0] = heads[1 - i]
            ends[i][0] = tails[i]
            self.now[trade.places[i]] ^= bit(trade.tiles[0]) | bit(trade.tiles[1])  # twice, if they met
        self.cost += trade.cost


cdef inline bint is_taken(int64_t cost, uint64_t* rng) noexcept nogil:
    return cost <= 0 or cost < FAULT // 2 and (random_word(rng) >> 40) < exp(-cost / <double>NAT) * (1 << 24)


@cython.final
cdef class JourneyDealer(Dealer):
    """Deals as faultless journeys end. It has some for each set, or None for one with no unseen hand."""

    cdef Journeys first, second

    def __init__(self, Journeys first, Journeys second=None):
        self.first, self.second = first, second

    cdef void deal(self, Game game, uint64_t* rng) noexcept nogil:
        cdef const uint64_t* now
        cdef int seat
        if self.first is not None:
            self.first.walk(TRADES_A_DEAL, rng)
        if self.second is not None:
            self.second.walk(TRADES_A_DEAL, rng)
        for seat in range(game.seats):
            if game.hidden.counts[seat]:
                now = &self.second.now[0] if seat & game.own_sets else &self.first.now[0]
                game.core.hands[seat] = now[seat]
