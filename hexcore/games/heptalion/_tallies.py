"""What the coach may say of the moves left. Spare and safe are the solver's words."""

from collections.abc import Iterator
from typing import NamedTuple

from hexcore.common import counted
from hexcore.native.tallies import Tally


class Reserve(NamedTuple):
    """Of some tiles, how many have such a place."""

    safe: int  # no tile of another hand can spoil it
    spare: int  # it clashes with no other tile's


def of_reserve(seat: int, reserve: Reserve, is_mover: bool) -> Iterator[Tally]:
    for kind, figure, meaning, weight in (
        ("safe", reserve.safe, "that no other seat can spoil", 1.5),
        ("spare", reserve.spare, "clear of every other tile's places", 1),
    ):
        words = f"leaves seat {seat} with {counted(figure, f'{kind} move')} {meaning}"
        yield Tally(f"{kind} {seat}", figure, words, weight * (figure if is_mover else -figure))


def of_others(fitting: int) -> Tally:
    """With more than one other seat. Together their hands are known, even if each is hidden."""
    words = f"leaves the other seats {counted(fitting, 'tile')} with a place"
    return Tally("others", fitting, words, -0.8 * fitting)


def of_seats(left: int, has_mover: bool) -> Tally:
    return Tally("seats", left, f"leaves {left} seats in the game", -4 * left if has_mover else -20)
