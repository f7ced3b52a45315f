"""The part of a position that is in the open."""

from typing import NamedTuple

from hexcore.model._geometry import levels
from hexcore.model._notation import Action, Cell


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


GAME_FIELDS = Layout._fields[3:]  # each is in the files of only some games
