"""What a search is asked, which nobody rewrites."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Protocol, TypeVar

from hexcore.inference import PossibleDeal
from hexcore.model import Position
from search.settings import Settings


class Limits(NamedTuple):
    time: float | None = None
    nodes: int | None = None
    depth: int | None = None
    longest: float | None = None  # the seconds that a close choice may take in all


class _HasCode(Protocol):
    @property
    def code(self) -> int: ...


_Row = TypeVar("_Row", bound=_HasCode)


@dataclass(frozen=True)
class Request:
    position: Position
    settings: Settings
    limits: Limits
    moves: Sequence[int]  # those to choose among
    asked: Sequence[int] = ()  # those that get a row wherever they rank
    shown: int = 1  # the rows that the caller wants
    ranked: int = 1  # if more than those: the rows that a first look must give, to order the moves
    deals: Sequence[PossibleDeal] = ()  # all there are, if they are few
    ruled_out: int = 0  # the unseen tiles that the next seat is thought not to hold

    @cached_property
    def hidden(self) -> bool:
        return bool(self.position.unknowns())

    @property
    def top(self) -> int:
        return max(self.shown, self.ranked)

    @property
    def compares(self) -> bool:
        """Whether the caller wants figures to compare, and not just a move."""
        return self.shown > 1 or bool(self.asked)

    def rows_of(self, moves: Sequence[_Row], top: int | None = None) -> list[_Row]:
        """The first few, and any others that were asked for."""
        top = top or self.top
        return [*moves[:top], *(move for move in moves[top:] if move.code in self.asked)]

    def wanted(self, order: list[int]) -> list[int]:
        """The same for codes."""
        return order[: self.top] + [code for code in order[self.top :] if code in self.asked]
