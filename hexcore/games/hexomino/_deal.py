"""Hexomino's deal, outcome by outcome."""

from typing import Self

from hexcore.games.hexomino._tiles import opening_rank
from hexcore.model import TABLE, Action, Deal, Event, Layout, mask_of, members


class HexominoDeal(Deal):
    """First the hands; then the best tile in them opens by itself, and is replaced if any is left."""

    def receiver(self) -> int:
        opened = self.events and self.events[-1].target == TABLE
        return self.events[-1].seat if opened else super().receiver()

    def after(self, outcome: int) -> Self:
        deal = super().after(outcome)
        return deal._opened() if deal.dealt() == self._in_hands() else deal

    def layout(self) -> Layout | None:
        rules = self.rules
        if self.dealt() < min(self._in_hands() + 1, len(rules.tiles)):
            return None
        opening = next(event for event in reversed(self.events) if event.target == TABLE)
        values = rules.tiles[opening.tile or 0]
        points = rules.opening_points(values)
        scores = tuple(points * (seat == opening.seat) for seat in range(rules.seats))
        return Layout((_in_the_middle(values),), scores, (opening.seat + 1) % rules.seats)

    def _in_hands(self) -> int:
        return self.rules.seats * int(self.rules.options["hand_size"])

    def _opened(self) -> Self:
        tiles, hands = self.rules.tiles, self.hands()
        ranks = list(map(opening_rank, tiles))
        best = max(members(sum(hands)), key=ranks.__getitem__)
        better = mask_of(tile for tile, rank in enumerate(ranks) if rank > ranks[best])
        opener = next(seat for seat, hand in enumerate(hands) if hand >> best & 1)
        return self.then(
            *(Event(seat, "", None, lacking=better) for seat in range(self.rules.seats)),
            Event(opener, str(_in_the_middle(tiles[best])), None, best, opener, TABLE),
        )


def _in_the_middle(values: tuple[int, ...]) -> Action:
    return Action("place", values, ((0, 0),))
