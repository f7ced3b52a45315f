"""What is handed out, and to whom."""

from concurrent.futures import Future
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from typing import Protocol, Self, TypeVar

from hexcore.common import InputError
from hexcore.model import Rules


class DispatchError(InputError):
    """The workers cannot go on. The message is one line."""


def cause_of(error: BaseException) -> str:
    is_worded = isinstance(error, InputError | ChildProcessError)
    return str(error) if is_worded else f"a worker failed: {type(error).__name__}: {error}"


class Timed(Protocol):
    @property
    def seconds(self) -> float: ...


Played = TypeVar("Played", bound=Timed)
_Played_co = TypeVar("_Played_co", bound=Timed, covariant=True)


class Referee(Protocol[_Played_co]):
    def play(self, numbers: range) -> _Played_co: ...


class Work(Protocol[_Played_co]):
    """Games, each of which depends only on its number. It is pickled on its way to a worker."""

    @property
    def games(self) -> int: ...

    @property
    def games_a_round(self) -> int:
        """So many games in a row show the pace of them all."""

    def referee(self) -> AbstractContextManager[Referee[_Played_co]]: ...


@dataclass(frozen=True, eq=False)
class Games:
    """The base of work that is its own referee, and keeps nothing from one batch to the next."""

    rules: Rules
    seed: int
    games: int
    games_a_round = 1

    def referee(self) -> AbstractContextManager[Self]:
        return nullcontext(self)


class Workers(Protocol):
    batch_seconds: float

    def size(self) -> int: ...

    def submit(self, work: Work[Played], numbers: range) -> Future[Played]: ...

    def has_lost(self, error: BaseException) -> bool:
        """Whether the error says only that the workers who had some games went away."""

    def close(self) -> None: ...
