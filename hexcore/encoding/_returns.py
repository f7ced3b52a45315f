"""A *return* is a share of first place, scaled so that a sole win is 1 and the seats' returns add up to 0."""

from collections.abc import Collection
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

_Figure = TypeVar("_Figure", float, NDArray[np.float64])


def return_of(share: float, seats: int) -> float:
    return (share * seats - 1) / (seats - 1)


def share_of(returns: _Figure, seats: int) -> _Figure:
    return (returns * (seats - 1) + 1) / seats


def returns_of(winners: Collection[int], seats: int) -> list[float]:
    return [return_of((seat in winners) / len(winners), seats) for seat in range(seats)]
