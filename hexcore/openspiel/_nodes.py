"""The game tree in which every draw is a chance node. Nodes never change, so clones share them."""

from typing import Self

from hexcore.common import MoveError
from hexcore.encoding import actions_for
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
    player: int
    actions: list[int]  # in rising order. Those of chance are equally likely
    events: tuple[Event, ...]
    origin: Position | None = None  # where the events start, if not before the deal
    position: Position | None = None  # at the latest decision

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

    def __init__(self, position: Position, events: tuple[Event, ...], origin: Position | None) -> None:
        self.rules, self.position, self.events, self.origin = position.rules, position, events, origin
        self.actions = actions_for(position.rules).legal(position)
        self.player = position.layout.to_move if self.actions else TERMINAL

    def _after(self, action: int) -> Node:
        position, seat = self.position, self.player
        move = actions_for(self.rules).text(action, position.layout)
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
            return Draw(position, events, self.origin)
        after = advance(position, move)[0]
        return Turn(after, events + exits(after, position.layout.out), self.origin)


class Draw(Node):
    """The last event was a move, and its seat has yet to draw."""

    player = CHANCE
    position: Position

    def __init__(self, position: Position, events: tuple[Event, ...], origin: Position | None) -> None:
        self.rules, self.position, self.events, self.origin = position.rules, position, events, origin
        yard = self.rules.set_of(position.layout.to_move)
        self.actions = members(undrawn(position.holdings, yard))

    def _after(self, action: int) -> Node:
        move = self.events[-1]
        events = (*self.events, drawing(self.rules, move.seat, action))
        if move.target == ASIDE:
            events += (Event(move.seat, "", None, move.tile, ASIDE, YARD, ""),)
        return Turn(advance(self.position, f"{move.text}+{self.rules.names[action]}")[0], events, self.origin)


class Dealing(Node):
    """The deal is under way."""

    player = CHANCE

    def __init__(self, deal: Deal) -> None:
        self.rules, self.events, self.actions = deal.rules, deal.events, deal.outcomes()

    def _after(self, action: int) -> Node:
        deal: Deal = self.rules.deal(self.rules, self.events).after(action)
        if (dealt := deal.position()) is None:
            return Dealing(deal)
        position = settled(dealt)
        return Turn(position, deal.events + exits(position, ()), None)


def before_the_deal(rules: Rules) -> Dealing:
    return Dealing(rules.deal(rules))


def turn_at(position: Position) -> Turn:
    """The root of the tree from a position that lists every hand. Its boneyards lose their order."""
    holdings = position.holdings
    unseen = tuple(undrawn(holdings, yard) for yard in range(position.rules.set_count))
    unordered = holdings._replace(yards=(None,) * len(unseen), unseen=unseen).deduced(position.rules)
    origin = Position(position.rules, position.layout, unordered)
    return Turn(origin, (), origin)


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
