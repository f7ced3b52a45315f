"""How two moves differ: the same things are counted after each, and the figures set side by side."""

import math
from collections.abc import Iterator
from statistics import fmean
from typing import NamedTuple

from hexcore import Move
from hexcore.common import counted
from hexcore.native.tallies import Tally
from search.coach._outlook import Exchange, Lookout, Outlook, Prospects, most_points, places_in, winning_tiles

_SLIGHT = 0.1  # a difference in worth that speaks for neither move
_ROOM_ENOUGH = 40  # placements. With more, a seat gains nothing by keeping the table open


class Contrast(NamedTuple):
    topic: str
    words: str  # a clause about the move, which names its rival
    gain: float  # above 0 if it speaks for the move, and below if for the rival
    is_slight: bool  # it would speak for one, were it larger


def contrasts(lookout: Lookout, move: Move, rival: Move) -> list[Contrast]:
    """The weightiest first."""
    theirs = {tally.topic: tally for tally in _tallies(lookout, lookout.after(rival))}
    found = [
        _contrast(own, other, rival)
        for own in _tallies(lookout, lookout.after(move))
        if (other := theirs.get(own.topic)) and other.figure != own.figure
    ]
    return sorted(found, key=lambda contrast: (-abs(contrast.gain), contrast.is_slight))


def _contrast(own: Tally, other: Tally, rival: Move) -> Contrast:
    gain, words = own.worth - other.worth, f"{own.words}, against {other.figure:g} for {rival}"
    is_slight = bool(own.worth or other.worth) and abs(gain) <= _SLIGHT
    return Contrast(own.topic, words, 0 if is_slight else gain, is_slight)


def _tallies(lookout: Lookout, outlook: Outlook) -> Iterator[Tally]:
    rules = lookout.rules
    yield Tally("points", outlook.points, scores_words(outlook.points), outlook.points)
    if rules.counts_hands and lookout.is_listed:
        pips = sum(sum(rules.tiles[tile]) for tile in outlook.kept)
        words = f"keeps {counted(pips, 'pip')} in hand, to be counted if they stay there"
        yield Tally("pips", pips, words, -pips * _lateness(lookout) / 2)
    yield from outlook.tallies
    if not (outlook.is_cut_short or rules.kind_due(lookout.position.layout)):
        for tally in _of_tiles(lookout, outlook):
            yield tally if lookout.prizes_room else tally._replace(worth=0)


def _of_tiles(lookout: Lookout, outlook: Outlook) -> Iterator[Tally]:
    seat = lookout.next.seat
    if lookout.is_listed:
        yield from _of_hand(lookout, lookout.mover, outlook.kept, outlook.own)
    if lookout.next.is_seen:
        yield from _of_hand(lookout, seat, list(lookout.next.chances), outlook.theirs)
    elif lookout.next.chances:
        yield from _of_unseen_hand(lookout, outlook.theirs)
    if outlook.pair is not None:
        whose = f"of seat {seat}" if lookout.next.is_seen else f"that seat {seat} may hold"
        words = f"leaves at most {counted(outlook.pair, 'point')} for two tiles {whose}, laid in a row"
        yield Tally("pair", outlook.pair, words, -outlook.pair / 4)
    if outlook.exchange:
        yield from _of_exchange(lookout, outlook.points, outlook.exchange)
    if outlook.threat:
        yield _of_threat(lookout, outlook.threat)


def scores_words(points: int) -> str:
    verb = "costs" if points < 0 else "scores"
    return f"{verb} {counted(abs(points), 'point')}" if points else "scores nothing"


def _lateness(lookout: Lookout) -> float:
    """From near 0 to 1 as the draws run out, and with them the hope of laying what is held."""
    return 4 / (4 + lookout.position.holdings.yard_sizes[lookout.rules.set_of(lookout.mover)])


def _of_hand(lookout: Lookout, seat: int, hand: list[int], prospects: Prospects) -> Iterator[Tally]:
    """The next seat's chances weigh more than the mover's own, since it takes them first."""
    sign = 0.6 if seat == lookout.mover else -1

    def tally(topic: str, figure: int, words: str, worth: float) -> Tally:
        return Tally(f"{topic} {seat}", figure, f"leaves seat {seat} with {words}", sign * worth)

    wins, best, fits = len(winning_tiles(prospects)), most_points(prospects), len(prospects)
    total, places = sum(each.points for each in prospects.values()), places_in(prospects)
    yield tally("wins", wins, f"{counted(wins, 'tile')} that would win at once", 20 * math.sqrt(wins))
    yield tally("best", best, f"a best score of {counted(best, 'point')}", best)
    if len(hand) > 1:
        words = f"tiles whose best scores add up to {counted(total, 'point')}"
        yield tally("total", total, words, total / len(hand) / 2)
    yield tally("fits", fits, f"a place for {counted(fits, 'tile')}", 1.5 * fits)
    needed = min(places, _ROOM_ENOUGH) if seat == lookout.mover else places
    yield tally("places", places, counted(places, "placement"), math.log2(1 + needed) * 2)
    if fits > 1 and seat == lookout.mover:
        fewest = min(each.places for each in prospects.values())
        words = f"{counted(fewest, 'placement')} for its hardest tile that fits"
        yield tally("fewest", fewest, words, -3 / (1 + fewest))
    if lookout.rules.counts_hands:
        stuck = sum(sum(lookout.rules.tiles[tile]) for tile in hand if tile not in prospects)
        words = f"{counted(stuck, 'pip')} on tiles that fit nowhere"
        yield tally("stuck", stuck, words, -stuck * _lateness(lookout) / 2)


def _of_exchange(lookout: Lookout, points: int, exchange: Exchange) -> Iterator[Tally]:
    net, fits, stuck, blocking = exchange._replace(net=points + exchange.net)
    seat = lookout.next.seat
    reply = f"whatever seat {seat} lays next"
    if lookout.rules.has_points:
        words = f"nets at least {counted(net, 'point')} over this move, the reply and a tile now held"
        yield Tally("net", net, words, 1.2 * net)
    words = f"leaves seat {seat} {counted(blocking, 'way')} to take the last place from a tile of this hand"
    yield Tally("blocking", blocking, words, -math.log2(1 + blocking) / 2)
    yield Tally("sure fits", fits, f"keeps a place for {counted(fits, 'tile')} {reply}", 1.2 * fits)
    if lookout.rules.counts_hands:
        words = f"has at most {counted(stuck, 'pip')} on tiles that fit nowhere, {reply}"
        yield Tally("sure stuck", stuck, words, -stuck * _lateness(lookout) / 3)


def _of_threat(lookout: Lookout, threat: Exchange) -> Tally:
    could = f"could follow with a tile that leaves seat {lookout.next.seat}"
    if lookout.rules.counts_hands:
        words = f"{could} with {counted(threat.stuck, 'pip')} on tiles that fit nowhere"
        return Tally("threat", threat.stuck, words, threat.stuck * _lateness(lookout) / 4)
    return Tally(
        "threat", threat.fits, f"{could} a place for {counted(threat.fits, 'tile')}", -threat.fits / 2
    )


def _of_unseen_hand(lookout: Lookout, prospects: Prospects) -> Iterator[Tally]:
    seat, tiles = lookout.next.seat, lookout.next.chances
    share, which = fmean(tiles.values()), f"that seat {seat} may hold"
    wins, best, fits = len(winning_tiles(prospects)), most_points(prospects), len(prospects)
    mean = round(sum(each.points for each in prospects.values()) / len(tiles), 1)
    places = places_in(prospects)
    for topic, figure, words, worth in (
        ("wins", wins, f"leaves a win for {counted(wins, 'tile')} {which}", 20 * math.sqrt(wins * share)),
        ("best", best, f"leaves at most {counted(best, 'point')} for a tile {which}", best * share),
        ("mean", mean, f"leaves the tiles {which} a best score of {mean:g} on average", 1.5 * mean),
        ("fits", fits, f"leaves a place for {counted(fits, 'tile')} {which}", 1.5 * fits * share),
        ("places", places, f"leaves {counted(places, 'placement')} for tiles {which}", math.log2(1 + places)),
    ):
        yield Tally(f"{topic} {seat}", figure, words, -worth)
