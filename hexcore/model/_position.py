"""A position as plain, immutable data."""

from typing import NamedTuple

from hexcore.model._holdings import Holdings
from hexcore.model._layout import Layout
from hexcore.model._rules import Note, Rules


class Position(NamedTuple):
    rules: Rules
    layout: Layout
    holdings: Holdings
    excused: int = 0  # seats that just went out by themselves: a `pass` is ignored for each
    shuffled: int = 0  # swaps so far: after one, the order of the bag is ours and not the user's

    def seen_by(self, *seats: int) -> "Position":
        return Position(self.rules, self.layout, self.holdings.seen_by(self.rules, *seats))

    def hands(self) -> list[list[str] | int]:
        """Each seat's tiles, or their count where they are unknown."""
        pairs = zip(self.holdings.hands, self.holdings.counts, strict=True)
        return [count if hand is None else self.rules.names_of(hand) for hand, count in pairs]

    def draws_after(self, kind: str) -> bool:
        """Whether the mover draws a tile after a move of this kind."""
        yard = self.rules.set_of(self.layout.to_move)
        return kind in ("place", "swap", "draw") and self.holdings.yard_sizes[yard] > 0

    def notes(self) -> list[Note]:
        return self.rules.notes(self.layout, self.holdings.yard_sizes[0])

    def seat_notes(self, seat: int) -> list[Note]:
        to_draw = self.holdings.yard_sizes[self.rules.set_of(seat)]
        return self.rules.seat_notes(self.layout, seat, self.holdings.counts[seat], to_draw)

    def unknown_hands(self) -> list[str]:
        return [f"seat {seat}'s hand" for seat, hand in enumerate(self.holdings.hands) if hand is None]

    def unknowns(self) -> list[str]:
        """What the position does not list, in words."""
        return self.unknown_hands() + [f"the order of the {self.rules.yard_name}"] * (
            None in self.holdings.yards
        )
