"""The deal as chance nodes: one for each tile, and one for the seat that drew the opening double."""

from hexcore._holdings import Holdings
from hexcore._notation import Action
from hexcore._play import settled
from hexcore._position import Layout, Position
from hexcore._rules import Rules, mask_of, members
from hexcore.openspiel._events import TABLE, YARD, Event
from hexcore.openspiel._nodes import CHANCE, Node, Turn, drawing, exits

_HEXOMINO_HAND = 5


class Deal(Node):
    """Hands are dealt a tile at a time, round the table from seat 0."""

    player = CHANCE

    def __init__(self, rules: Rules, events: tuple[Event, ...] = ()) -> None:
        self.rules, self.events = rules, events
        self.actions = self._outcomes()

    def _outcomes(self) -> list[int]:
        return members(self._left(self.rules.set_of(self._receiver())))

    def _receiver(self) -> int:
        return self._dealt() % self.rules.seats

    def _dealt(self) -> int:
        return sum(event.target < YARD for event in self.events)

    def _left(self, yard: int) -> int:
        events = (event for event in self.events if self.rules.set_of(event.seat) == yard)
        drawn = (event.tile for event in events if event.source == YARD and event.tile is not None)
        return self.rules.whole_set & ~mask_of(drawn)

    def _then(self, *events: Event) -> "Deal":
        return type(self)(self.rules, self.events + events)

    def _dealing(self, tile: int) -> "Deal":
        return self._then(drawing(self.rules, self._receiver(), tile))

    def _hands(self) -> tuple[int, ...]:
        hands = [0] * self.rules.seats
        for event in self.events:
            if event.tile is not None and (holder := min(event.source, event.target)) < YARD:
                hands[holder] ^= 1 << event.tile
        return tuple(hands)

    def _first_turn(self, layout: Layout) -> Turn:
        hands, unseen = self._hands(), tuple(map(self._left, range(self.rules.set_count)))
        counts, sizes = tuple(map(int.bit_count, hands)), tuple(map(int.bit_count, unseen))
        holdings = Holdings(hands, counts, (None,) * len(unseen), sizes, unseen).deduced(self.rules)
        position = settled(Position(self.rules, layout, holdings))
        return Turn(position, self.events + exits(position, ()), None)


class HextilesDeal(Deal):
    """First the opener, then its double, then the hands."""

    def _outcomes(self) -> list[int]:
        tiles = self.rules.tiles
        if not self.events:
            return [len(tiles) + seat for seat in range(self.rules.seats)]
        if len(self.events) == 1:
            return [tile for tile, (low, high) in enumerate(tiles) if low == high]
        return super()._outcomes()

    def _after(self, action: int) -> Node:
        rules = self.rules
        if not self.events:
            return self._then(Event(action - len(rules.tiles), "opens", action))
        opener = self.events[0].seat
        if len(self.events) == 1:
            return self._then(Event(opener, str(self._opening(action)), action, action, YARD, TABLE))
        deal = self._dealing(action)
        if deal._dealt() < rules.seats * rules.options["pool_size"]:
            return deal
        owners = (opener,) if "owners" in rules.native.extra_fields else ()
        return deal._first_turn(
            Layout((self._opening(self.events[1].tile or 0),), (0, 0), 1 - opener, owners)
        )

    def _opening(self, tile: int) -> Action:
        return Action("place", self.rules.tiles[tile], ((0, 0), (1, 0)))


class HexominoDeal(Deal):
    """First the hands; then the best tile in them opens by itself, and is replaced."""

    def _receiver(self) -> int:
        return self.events[-1].seat if self._has_opened() else super()._receiver()

    def _has_opened(self) -> bool:
        return bool(self.events) and self.events[-1].target == TABLE

    def _after(self, action: int) -> Node:
        rules, deal = self.rules, self._dealing(action)
        if not self._has_opened():
            return deal if deal._dealt() < rules.seats * _HEXOMINO_HAND else self._opened(deal)
        opener, values = self.events[-1].seat, rules.tiles[self.events[-1].tile or 0]
        points = sum(values) + 5 * (len(set(values)) == 1) if rules.options["side"] == "numbers" else 0
        scores = tuple(points * (seat == opener) for seat in range(rules.seats))
        return deal._first_turn(Layout((self._opening(values),), scores, (opener + 1) % rules.seats))

    def _opened(self, deal: Deal) -> Deal:
        tiles, hands = self.rules.tiles, deal._hands()
        ranks = [(low == high, low + middle + high, high, middle) for low, middle, high in tiles]
        best = max(members(sum(hands)), key=ranks.__getitem__)
        better = mask_of(tile for tile, rank in enumerate(ranks) if rank > ranks[best])
        opener = next(seat for seat, hand in enumerate(hands) if hand >> best & 1)
        return deal._then(
            *(Event(seat, "", None, lacking=better) for seat in range(self.rules.seats)),
            Event(opener, str(self._opening(tiles[best])), None, best, opener, TABLE),
        )

    @staticmethod
    def _opening(values: tuple[int, ...]) -> Action:
        return Action("place", values, ((0, 0),))


class HeptalionDeal(Deal):
    """All the tiles, but for one that three seats cannot share."""

    def _after(self, action: int) -> Node:
        rules, deal = self.rules, self._dealing(action)
        if len(rules.tiles) - deal._dealt() > len(rules.tiles) % rules.seats:
            return deal
        discard = deal.actions[0] if deal.actions else None
        if discard is not None:
            deal = deal._then(Event(0, f"discard {rules.names[discard]}", None, discard, YARD, TABLE))
        return deal._first_turn(Layout((), (0,) * rules.seats, 0, discard=discard))


def before_the_deal(rules: Rules) -> Deal:
    return {"hexomino": HexominoDeal, "heptalion": HeptalionDeal}.get(rules.game, HextilesDeal)(rules)
