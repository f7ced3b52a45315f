"""The game tree in which every draw is a chance node. Nodes never change, so clones share them."""

from typing import Self

from hexcore.common import MoveError
from hexcore.encoding import Encoding, encoding_for
from hexcore.model import (
    ASIDE,
    TABLE,
    YARD,
    Deal,
    Event,
    Holdings,
    Position,
    Rules,
    drawing,
    mask_of,
    members,
    parse_move,
)
from hexcore.native import bridge, game_at
from hexcore.play import advance, settled

CHANCE, TERMINAL = -1, -4  # as OpenSpiel numbers them


class Node:
    rules: Rules
    encoding_name = "planes"  # the release's pickles have none
    player: int
    actions: list[int]  # in rising order. Those of chance are equally likely
    events: tuple[Event, ...]
    origin: Position | None = None  # where the events start, if not before the deal
    position: Position | None = None  # at the latest decision

    @property
    def encoding(self) -> Encoding:
        return encoding_for(self.rules, self.encoding_name)

    def child(self, action: int) -> "Node":
        if action not in self.actions:
            raise MoveError(f"action {action} is illegal here; choose one of legal_actions()")
        return self._after(action)

    def _after(self, action: int) -> "Node":
        raise NotImplementedError

    def __deepcopy__(self, memo: object) -> Self:
        return self


class Turn(Node):
    """A seat is to move, or the game is over. All hands are listed, and no boneyard has an order."""

    position: Position

    def __init__(
        self, position: Position, events: tuple[Event, ...], origin: Position | None, encoding: str
    ) -> None:
        self.rules, self.position, self.events, self.origin = position.rules, position, events, origin
        self.encoding_name = encoding
        self.actions = self.encoding.legal(position)
        self.player = position.layout.to_move if self.actions else TERMINAL

    def _after(self, action: int) -> Node:
        position, seat = self.position, self.player
        move = self.encoding.text(action, position)
        kind, values, _ = parse_move(move)[0]
        tile = self.rules.tile_number(values) if values else None
        if kind == "place":
            event = Event(seat, move, action, tile, seat, TABLE)
        elif kind == "swap":
            event = Event(seat, move, action, tile, seat, ASIDE, "swap", placeable(position))
        else:
            event = Event(seat, move, action, lacking=placeable(position) if kind in ("draw", "pass") else 0)
        events = (*self.events, event)
        if position.draws_after(kind):
            return Draw(self, events)
        after = advance(position, move)[0]
        return Turn(after, events + exits(after, position.layout.out), self.origin, self.encoding_name)


class Draw(Node):
    """The last event was a move, and its seat has yet to draw."""

    player = CHANCE
    position: Position

    def __init__(self, turn: Turn, events: tuple[Event, ...]) -> None:
        self.rules, self.position, self.origin = turn.rules, turn.position, turn.origin
        self.encoding_name, self.events = turn.encoding_name, events
        self.actions = members(undrawn(turn.position.holdings, self.rules.set_of(turn.player)))

    def _after(self, action: int) -> Node:
        move = self.events[-1]
        events = (*self.events, drawing(self.rules, move.seat, action))
        if move.target == ASIDE:
            events += (Event(move.seat, "", None, move.tile, ASIDE, YARD, ""),)
        after = advance(self.position, f"{move.text}+{self.rules.names[action]}")[0]
        return Turn(after, events, self.origin, self.encoding_name)


class Dealing(Node):
    """The deal is under way."""

    player = CHANCE

    def __init__(self, deal: Deal, encoding: str) -> None:
        self.encoding_name = encoding
        self.rules, self.events, self.actions = deal.rules, deal.events, deal.outcomes()

    def _after(self, action: int) -> Node:
        deal: Deal = self.rules.deal(self.rules, self.events).after(action)
        if (dealt := deal.position()) is None:
            return Dealing(deal, self.encoding_name)
        position = settled(dealt)
        return Turn(position, deal.events + exits(position, ()), None, self.encoding_name)


def before_the_deal(rules: Rules, encoding: str) -> Dealing:
    return Dealing(rules.deal(rules), encoding)


def turn_at(position: Position, encoding: str) -> Turn:
    """The root of the tree from a position that lists every hand. Its boneyards lose their order."""
    holdings = position.holdings
    unseen = tuple(undrawn(holdings, yard) for yard in range(position.rules.set_count))
    unordered = holdings._replace(yards=(None,) * len(unseen), unseen=unseen).deduced(position.rules)
    origin = Position(position.rules, position.layout, unordered)
    return Turn(origin, (), origin, encoding)


def undrawn(holdings: Holdings, yard: int) -> int:
    """The tiles of a boneyard, where every hand is listed."""
    return holdings.unseen[yard] | mask_of(holdings.yards[yard] or ())


def placeable(position: Position) -> int:
    return bridge.placeable(game_at(position), position.rules.whole_set)


def exits(position: Position, already_out: tuple[int, ...]) -> tuple[Event, ...]:
    """An event for each seat that has just gone out."""
    if position.layout.out == already_out:
        return ()
    seats = (seat for seat in position.layout.out if seat not in already_out)
    return tuple(Event(seat, "out", None, lacking=placeable(position)) for seat in seats)
