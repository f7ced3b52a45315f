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
        keys = [(level, laid.cells) for level, laid in zip(levels(self.board), self.board, strict=True)]
        board = tuple(laid for _, laid in sorted(zip(keys, self.board, strict=True)))
        owners = tuple(owner for _, owner in sorted(zip(keys, self.owners, strict=False)))
        return self._replace(board=board, owners=owners)


GAME_FIELDS = Layout._fields[3:]  # each is in the files of only some games
