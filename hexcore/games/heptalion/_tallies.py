"""What the coach may say of the moves left. Spare and safe are the solver's words."""

from collections.abc import Iterator
from typing import NamedTuple

from hexcore.common import counted
from hexcore.native.tallies import Tally


class Reserve(NamedTuple):
    """What a hand has left to play."""

    safe: int  # tiles with a place that no tile of another hand can spoil
    spare: int  # tiles with a place that clashes with no other tile's
    safe_places: int
    at_risk: int  # tiles that one move from another hand could leave with no place


def of_reserve(seat: int, reserve: Reserve, is_mover: bool) -> Iterator[Tally]:
    safe, spare, places, at_risk = reserve
    for topic, figure, words, weight in (
        (
            "safe",
            safe,
            f"{counted(safe, 'safe move')} (tiles with a place that no other seat can spoil)",
            1.5,
        ),
        ("spare", spare, f"{counted(spare, 'spare move')} (tiles with a place that no other tile needs)", 1),
        ("safe places", places, f"{counted(places, 'placement')} that no other seat can spoil", 0.4),
    ):
        worth = weight * (figure if is_mover else -figure)
        yield Tally(f"{topic} {seat}", figure, f"leaves seat {seat} with {words}", worth)
    if is_mover:  # the others move first, so only its own risk is pressing
        words = f"leaves seat {seat} with {counted(at_risk, 'tile')} that one reply could shut out"
        yield Tally("at risk", at_risk, words, -0.6 * at_risk)


def of_others(fitting: int) -> Tally:
    """With more than one other seat. Together their hands are known, even if each is hidden."""
    words = f"leaves the other seats {counted(fitting, 'tile')} with a place"
    return Tally("others", fitting, words, -0.8 * fitting)


def of_seats(left: int, has_mover: bool) -> Tally:
    return Tally("seats", left, f"leaves {left} seats in the game", -4 * left if has_mover else -20)
