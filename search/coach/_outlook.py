"""What a move leaves on the table, found by trying every tile. It sees only the position given."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from hexcore import Move
from hexcore.common import counted
from hexcore.model import Position, mask_of, members, parse_move
from hexcore.native import borrowed_game, bridge
from hexcore.native.game import Game
from hexcore.native.tallies import Tally
from hexcore.play import advance, legal_moves
from search.coach.prospects import best_pair, best_placements, play_any, try_replies
from search.results import Chances

_MOST_PAIRS = 1_000_000  # of a reply and a move after it, so that the largest hands still answer at once


class Prospect(NamedTuple):
    """The best that a tile can do."""

    wins: bool
    points: int
    move: str  # empty unless it scores
    places: int

    @property
    def words(self) -> str:
        return f"{self.move}, for {counted(self.points, 'point')}"


Prospects = Mapping[int, Prospect]  # of the tiles that fit


class NextSeat(NamedTuple):
    seat: int
    names: Sequence[str]
    chances: Mapping[int, float]  # of each tile that it may hold
    is_seen: bool

    def likeliest(self, tiles: Sequence[int]) -> int:
        return max(tiles, key=self.chances.__getitem__)

    def highest(self, prospects: Prospects) -> int | None:
        """The likeliest of the tiles that score most, if any scores."""
        most = most_points(prospects)
        return (
            self.likeliest([tile for tile in prospects if prospects[tile].points == most]) if most else None
        )

    def holding(self, tile: int) -> str:
        if self.is_seen:
            return f"seat {self.seat} holds {self.names[tile]}"
        return f"the chance that seat {self.seat} holds {self.names[tile]} is {percent(self.chances[tile])}"


class Exchange(NamedTuple):
    """What replies can do to a hand. The first three figures are each the worst that any one does."""

    net: int  # the hand's best score, less the reply's
    fits: int  # tiles
    stuck: int  # the pips on those that do not fit
    blocking: int  # replies that take a tile's last place


class Outlook(NamedTuple):
    """The table after a move, before any draw."""

    move: Move
    points: int
    kept: list[int]  # the tiles left in the mover's hand, if that is listed
    ends: bool
    wins: bool
    is_cut_short: bool  # it ends the game while tiles still fit
    own: Prospects
    theirs: Prospects  # the next seat's
    captures: Sequence[str] = ()  # the next seat's replies that capture a pawn
    tallies: Sequence[Tally] = ()  # the game's own
    pair: int | None = None  # the most that two of the next seat's tiles could score in a row
    exchange: Exchange | None = None  # for the mover's hand, if both are seen
    threat: Exchange | None = None  # for the next seat's, were the mover to go again


class Lookout:
    """Looks one move ahead from a position, as some seat sees it. `hands` is as an analysis has it."""

    def __init__(self, position: Position, hands: Sequence[Chances | None]) -> None:
        self.position, self.rules, self.mover = position, position.rules, position.layout.to_move
        self.next = _next_seat(position, hands)
        self.is_listed = position.holdings.hands[self.mover] is not None
        self._hand = list(members(position.holdings.hands[self.mover] or 0))
        game = borrowed_game(position)
        self.prizes_room = game.prizes_room
        self.own, self.theirs = self._prospects(game, self._hand)
        self._outlooks: dict[Move, Outlook] = {}

    def after(self, move: Move) -> Outlook:
        """Of a legal move."""
        if move not in self._outlooks:
            self._outlooks[move] = self._after(move)
        return self._outlooks[move]

    def _after(self, move: Move) -> Outlook:
        tile = self.rules.tile_number(move.values) if move.values else None
        kept = [each for each in self._hand if each != tile]
        is_battle = self.rules.kind_due(self.position.layout)
        captures = self._captures_after(move) if is_battle else []
        game = borrowed_game(self.position)
        if is_battle:
            points, code = 0, bridge.find(game, parse_move(move)[0])
            assert code is not None
            bridge.play_for_record(game, code)
        else:
            points = play_any(game, move, tile if move.kind == "place" else None) or 0
        own, theirs = self._prospects(game, kept)
        if bridge.is_over(game):
            is_settled = not (self.rules.has_points and self.position.unknowns())
            wins = is_settled and bridge.result(game)[1] == [self.mover]
            return Outlook(move, points, kept, True, wins, bool(own or theirs), {}, {})
        outlook = Outlook(
            move, points, kept, False, False, False, own, theirs, captures, self._tallies(game, tile)
        )
        hand, replying = mask_of(kept), mask_of(self.next.chances)
        if self.rules.has_points and len(self.next.chances) > 1 and places_in(theirs) ** 2 <= _MOST_PAIRS:
            outlook = outlook._replace(pair=best_pair(game, replying))
        if self.next.is_seen and kept and places_in(own) * places_in(theirs) <= _MOST_PAIRS:
            exchange, threat = _exchange(game, hand, replying), _exchange(game, replying, hand)
            outlook = outlook._replace(exchange=exchange, threat=threat)
        return outlook

    def _prospects(self, game: Game, hand: list[int]) -> tuple[Prospects, Prospects]:
        own, theirs = (
            {tile: Prospect(*best) for tile, best in best_placements(game, seat, mask_of(tiles)).items()}
            for seat, tiles in ((self.mover, hand), (self.next.seat, list(self.next.chances)))
        )
        return own, theirs

    def _tallies(self, game: Game, given_up: int | None) -> list[Tally]:
        """The native game has dealt itself a draw, so it is told the hands."""
        holdings = self.position.holdings
        hands = [holdings.may_hold(self.rules, seat) for seat in range(self.rules.seats)]
        if self.next.chances:
            hands[self.next.seat] = mask_of(self.next.chances)
        if given_up is not None:
            for seat in range(self.rules.seats):
                if self.rules.set_of(seat) == self.rules.set_of(self.mover):
                    hands[seat] &= ~(1 << given_up)
        return game.tallies(self.mover, hands, [hand is not None for hand in holdings.hands])

    def _captures_after(self, move: Move) -> list[str]:
        after = advance(self.position, move, False)[0]
        replies = [] if after.layout.to_move == self.mover else legal_moves(after)
        return [reply for reply in replies if self.rules.captured(after.layout, parse_move(reply)[0])]


def percent(estimate: float) -> str:
    return "under 1%" if estimate < 0.005 else "over 99%" if estimate >= 0.995 else f"{estimate:.0%}"


def most_points(prospects: Prospects) -> int:
    return max((each.points for each in prospects.values()), default=0)


def places_in(prospects: Prospects) -> int:
    return sum(each.places for each in prospects.values())


def winning_tiles(prospects: Prospects) -> list[int]:
    return [tile for tile, each in prospects.items() if each.wins]


def points_along(position: Position, line: Sequence[Move]) -> list[int]:
    if not position.rules.has_points:
        return [0] * len(line)
    game, tile_number = borrowed_game(position), position.rules.tile_number
    return [
        play_any(game, move, tile_number(move.values) if move.kind == "place" else None) or 0 for move in line
    ]


def _exchange(game: Game, hand: int, replying: int) -> Exchange | None:
    figures = try_replies(game, replying, hand)
    return Exchange(*figures) if figures else None


def _next_seat(position: Position, hands: Sequence[Chances | None]) -> NextSeat:
    rules, layout = position.rules, position.layout
    later = ((layout.to_move + step) % rules.seats for step in range(1, rules.seats))
    seat = next(seat for seat in later if seat not in layout.out)
    if (hand := position.holdings.hands[seat]) is not None:
        return NextSeat(seat, rules.names, dict.fromkeys(members(hand), 1.0), is_seen=True)
    named = (hands[seat] if hands else None) or {}
    chances = {tile: named[name] for tile, name in enumerate(rules.names) if named.get(name)}
    return NextSeat(seat, rules.names, chances, is_seen=False)
