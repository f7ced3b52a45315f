from libc.stdint cimport uint64_t

from hexcore.games.hextiles.rules cimport Hextiles, all_held
from hexcore.native.bits cimport bit, count
from hexcore.native.features cimport Active, Features, Group, Holders, hands_hidden
from hexcore.native.game cimport MAX_TILES, Move, Snapshot
from hexcore.native.table cimport MAX_RIM

cdef enum:
    HANDS_HIDDEN, HANDS_OPEN, ALL_DRAWN, LAST_TILES, PHASES


cdef struct Offers:
    uint64_t tiles                  # those that could score
    uint64_t best[MAX_TILES]        # points << 32 | the lower cell of the place << 16 | its other cell


cdef class OfferFeatures(Features):
    cdef Hextiles game
    cdef int grain                  # the points that one step of a coarse axis stands for

    cdef Group stage, held, tile, offer, leading, rivals, left_over
    cdef Group laid, scored, passed_up, disturbs, no_tile, kept_pips, reply, follow_up, answer

    cdef Holders holders            # these as surveyed
    cdef Offers offers
    cdef uint64_t offered_at[MAX_RIM]
    cdef uint64_t best_tiles[2]     # those with the best offers, of the mover's and of the others
    cdef int own_best, their_best, phase
    cdef Snapshot surveyed

    cdef void find_offers(self, uint64_t tiles, Offers* offers) noexcept nogil
    cdef void find_offers_round(self, Move move, int points, uint64_t tiles, Offers* offers) noexcept nogil
    cdef void describe_layout(self, const Holders* holders, Offers* offers, Active* active) noexcept nogil
    cdef void describe_place(self, Move move, int points, Active* active) noexcept nogil
    cdef void describe_sequel(self, Move move, Active* active) noexcept nogil
    cdef void describe_offers(self, const Holders* holders, Offers* offers, Active* active) noexcept nogil


cdef inline int phase_of(Hextiles game) noexcept nogil:
    if game.core.yard_sizes[0]:
        return HANDS_HIDDEN if hands_hidden(game) else HANDS_OPEN
    return ALL_DRAWN if count(all_held(game)) > 6 else LAST_TILES


cdef inline void add_offer(Offers* offers, int tile, int points, int cell, int other) noexcept nogil:
    """Of places with equal points it keeps the last on the table, whatever order they come in."""
    cdef uint64_t offer = <uint64_t>points << 32 | <uint64_t>min(cell, other) << 16 | max(cell, other)
    offers.best[tile] = max(offers.best[tile], offer)
    offers.tiles |= bit(tile)


cdef inline int points_of(const Offers* offers, int tile) noexcept nogil:
    return offers.best[tile] >> 32


cdef inline int coarse(int points, int grain) noexcept nogil:
    """0 for no points, then a step for each grain, and past 12 of those a step for each three."""
    cdef int steps = (points + grain - 1) // grain
    return steps if steps <= 12 else 12 + (steps - 10) // 3
