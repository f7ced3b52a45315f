"""A deal as a series of chance outcomes, for those who must see or choose each one."""

from typing import Self

from hexcore.model._events import YARD, Event, drawing
from hexcore.model._holdings import Holdings
from hexcore.model._layout import Layout
from hexcore.model._masks import mask_of, members
from hexcore.model._position import Position
from hexcore.model._rules import Rules


class Deal:
    """Hands are dealt a tile at a time, round the table from seat 0. A game adds how it opens."""

    def __init__(self, rules: Rules, events: tuple[Event, ...] = ()) -> None:
        self.rules, self.events = rules, events

    def outcomes(self) -> list[int]:
        """What may come next, all equally likely: tiles, or seats numbered on from the last tile."""
        return members(self.left(self.rules.set_of(self.receiver())))

    def after(self, outcome: int) -> Self:
        return self.then(drawing(self.rules, self.receiver(), outcome))

    def layout(self) -> Layout | None:
        """None until the deal is done."""
        raise NotImplementedError

    def position(self) -> Position | None:
        """None until the deal is done. No boneyard has an order."""
        if (layout := self.layout()) is None:
            return None
        rules, hands = self.rules, self.hands()
        unseen = tuple(map(self.left, range(rules.set_count)))
        counts, sizes = tuple(map(int.bit_count, hands)), tuple(map(int.bit_count, unseen))
        holdings = Holdings(hands, counts, (None,) * len(unseen), sizes, unseen).deduced(rules)
        return Position(rules, rules.first_layout(layout, hands), holdings)

    def then(self, *events: Event) -> Self:
        return type(self)(self.rules, self.events + events)

    def receiver(self) -> int:
        return self.dealt() % self.rules.seats

    def dealt(self) -> int:
        return sum(event.target < YARD for event in self.events)

    def left(self, yard: int) -> int:
        events = (event for event in self.events if self.rules.set_of(event.seat) == yard)
        drawn = (event.tile for event in events if event.source == YARD and event.tile is not None)
        return self.rules.whole_set & ~mask_of(drawn)

    def hands(self) -> tuple[int, ...]:
        hands = [0] * self.rules.seats
        for event in self.events:
            if event.tile is not None and (holder := min(event.source, event.target)) < YARD:
                hands[holder] ^= 1 << event.tile
        return tuple(hands)
