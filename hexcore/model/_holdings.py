"""Where the tiles that are not on the table are, as far as that is known."""

import random
from collections.abc import Iterable
from typing import NamedTuple, TypeVar

from hexcore.model._masks import mask_of, members
from hexcore.model._rules import Rules

_Item = TypeVar("_Item")


class Holdings(NamedTuple):
    hands: tuple[int | None, ...]  # None where only the count is known
    counts: tuple[int, ...]
    yards: tuple[tuple[int, ...] | None, ...]  # one a set, next draw first. None where it is not listed
    yard_sizes: tuple[int, ...]
    unseen: tuple[int, ...]  # of each set, the tiles in those hands and boneyards

    @classmethod
    def listing(cls, hands: tuple[int, ...], yards: tuple[tuple[int, ...], ...]) -> "Holdings":
        counts = tuple(hand.bit_count() for hand in hands)
        return cls(hands, counts, yards, tuple(map(len, yards)), (0,) * len(yards))

    def held_by_unseen(self, seats: Iterable[int]) -> int:
        """How many unseen tiles those seats hold."""
        return sum(self.counts[seat] for seat in seats if self.hands[seat] is None)

    def may_hold(self, rules: Rules, seat: int) -> int:
        hand = self.hands[seat]
        return self.unseen[rules.set_of(seat)] if hand is None else hand

    def deduced(self, rules: Rules) -> "Holdings":
        """The same holdings, with every hand and boneyard listed that can only be one thing."""
        if None not in self.hands and all(
            order is not None or size > 1 for order, size in zip(self.yards, self.yard_sizes, strict=True)
        ):
            return self
        hands, yards, unseen = list(self.hands), list(self.yards), list(self.unseen)
        for seat, count in enumerate(self.counts):
            if hands[seat] is None and count in (0, self.unseen[rules.set_of(seat)].bit_count()):
                hands[seat] = self.unseen[rules.set_of(seat)] if count else 0
                unseen[rules.set_of(seat)] &= ~(hands[seat] or 0)
        for yard, size in enumerate(self.yard_sizes):
            if yards[yard] is None and not size:
                yards[yard] = ()
            elif yards[yard] is None and size == unseen[yard].bit_count() == 1:
                yards[yard], unseen[yard] = tuple(members(unseen[yard])), 0
        return Holdings(tuple(hands), self.counts, tuple(yards), self.yard_sizes, tuple(unseen))

    def seen_by(self, rules: Rules, *viewers: int) -> "Holdings":
        hands, unseen = list(self.hands), list(self.unseen)
        for yard, order in enumerate(self.yards):
            for tile in order or ():
                unseen[yard] |= 1 << tile
        if not rules.options["open_hands"]:
            for seat, hand in enumerate(self.hands):
                if seat not in viewers:
                    unseen[rules.set_of(seat)] |= hand or 0
                    hands[seat] = None
        unlisted = (None,) * len(unseen)
        return Holdings(tuple(hands), self.counts, unlisted, self.yard_sizes, tuple(unseen)).deduced(rules)

    def without(self, rules: Rules, seat: int, tile: int | None) -> "Holdings":
        """After a tile leaves a seat's hand. An unnamed one stays unseen."""
        hands, unseen, gone = self.hands, self.unseen, 0 if tile is None else 1 << tile
        if (hand := hands[seat]) is not None:
            hands = _with(hands, seat, hand & ~gone)
        else:
            unseen = _with(unseen, rules.set_of(seat), unseen[rules.set_of(seat)] & ~gone)
        counts = _with(self.counts, seat, self.counts[seat] - 1)
        return Holdings(hands, counts, self.yards, self.yard_sizes, unseen)

    def after_draw(self, rules: Rules, seat: int, tile: int | None) -> "Holdings":
        """`tile` is None only where an unlisted hand draws from an unlisted boneyard."""
        yard, drawn = rules.set_of(seat), 0 if tile is None else 1 << tile
        hands, yards = self.hands, self.yards
        if (order := yards[yard]) is not None:
            place = order.index(drawn.bit_length() - 1)
            yards = _with(yards, yard, order[:place] + order[place + 1 :])
        if (hand := hands[seat]) is not None:
            hands, unseen = _with(hands, seat, hand | drawn), self.unseen[yard] & ~drawn
        else:
            unseen = self.unseen[yard] | drawn
        counts = _with(self.counts, seat, self.counts[seat] + 1)
        sizes = _with(self.yard_sizes, yard, self.yard_sizes[yard] - 1)
        return Holdings(hands, counts, yards, sizes, _with(self.unseen, yard, unseen))

    def returning(self, tile: int | None, seed: str) -> "Holdings":
        """After a tile is shuffled into the only boneyard."""
        order, grown = self.yards[0], self._replace(yard_sizes=(self.yard_sizes[0] + 1,))
        if tile is None:
            return grown.unlisting()
        if order is None:
            return grown._replace(unseen=(self.unseen[0] | 1 << tile,))
        rng = random.Random(seed)
        return grown._replace(yards=(tuple(sorted(sorted((*order, tile)), key=lambda _: rng.random())),))

    def unlisting(self) -> "Holdings":
        """With the tiles of the only boneyard among the unseen."""
        return self._replace(yards=(None,), unseen=(self.unseen[0] | mask_of(self.yards[0] or ()),))

    def revealing(self, rules: Rules, seat: int, hand: int) -> "Holdings":
        unseen = _with(self.unseen, rules.set_of(seat), self.unseen[rules.set_of(seat)] & ~hand)
        return self._replace(hands=_with(self.hands, seat, hand), unseen=unseen).deduced(rules)


def _with(items: tuple[_Item, ...], index: int, item: _Item) -> tuple[_Item, ...]:
    return (*items[:index], item, *items[index + 1 :])
