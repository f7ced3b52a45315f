"""A position as plain, immutable data."""

from typing import NamedTuple

from hexcore._geometry import levels
from hexcore._holdings import Holdings
from hexcore._notation import Action, Cell
from hexcore._rules import Rules

PHASES = ("tiles", "pawns", "step", "take")
KIND_OF_PHASE = {"pawns": "pawn", "step": "step", "take": "take"}


class Layout(NamedTuple):
    """What every seat sees."""

    board: tuple[Action, ...]
    scores: tuple[int, ...]
    to_move: int
    owners: tuple[int, ...] = ()
    phase: str = "tiles"
    pawns: tuple[tuple[Cell, ...], ...] = ((), ())
    out: tuple[int, ...] = ()
    discard: int | None = None

    def canonical(self) -> "Layout":
        """The same layout, in an order that tells nothing of how it came about."""
        heights = levels(self.board)
        order = sorted(range(len(self.board)), key=lambda n: (heights[n], self.board[n].cells))
        owners = tuple(self.owners[number] for number in order) if self.owners else ()
        return self._replace(board=tuple(self.board[number] for number in order), owners=owners)


class Position(NamedTuple):
    rules: Rules
    layout: Layout
    holdings: Holdings
    excused: int = 0  # seats that just went out by themselves: a `pass` is ignored for each
    shuffled: bool = False  # the order of the bag comes from a swap, and not from the user

    def seen_by(self, seat: int) -> "Position":
        return Position(self.rules, self.layout, self.holdings.seen_by(self.rules, seat))

    def unknowns(self) -> list[str]:
        """What the position does not list, in words."""
        holdings = self.holdings
        hands = [f"seat {seat}'s hand" for seat, hand in enumerate(holdings.hands) if hand is None]
        return hands + ["the order of the boneyard"] * (None in holdings.yards)
