"""What the coach may say of a battlefield."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from hexcore.common import counted
from hexcore.native.tallies import Tally


class Army(NamedTuple):
    """What a seat's pawns could do, were it to step now."""

    pawns: int
    steps: int
    trapped: int  # pawns with no step
    sheltered: int  # pawns with a step along their own tile, which nobody can take from under them
    targets: int  # enemy pawns that it could capture
    ground: int  # free cells that they could walk to, in any number of turns


def of_terrain(climbs: int) -> list[Tally]:
    """Either seat may come to use a climb, so it favours neither."""
    return [Tally("climbs", climbs, f"leaves {counted(climbs, 'climb')} on the table for the battle")]


def of_armies(mover: int, armies: Sequence[Army]) -> Iterator[Tally]:
    for seat, sign in ((1 - mover, -1), (mover, 1)):
        pawns, steps, trapped, sheltered, _, ground = armies[seat]
        exposed = armies[1 - seat].targets
        for topic, figure, words, weight in (
            ("pawns", pawns, counted(pawns, "pawn"), 6),
            ("exposed", exposed, f"{counted(exposed, 'pawn')} open to capture", -2),
            ("trapped", trapped, counted(trapped, "trapped pawn"), -2),
            ("sheltered", sheltered, f"{counted(sheltered, 'pawn')} with a step on the same tile", 1),
            ("steps", steps, counted(steps, "step"), 0.4),
            ("ground", ground, f"{counted(ground, 'free cell')} to walk to", 0.15),
        ):
            yield Tally(f"{topic} {seat}", figure, f"leaves seat {seat} with {words}", sign * weight * figure)


def of_takes(mover: int, taker: int, unmanned: int) -> Tally:
    """The seats take in turn, and one that finds nothing to take has lost. That tells as the tiles run out."""
    shares = {taker: (unmanned + 1) // 2, 1 - taker: unmanned // 2}
    has_last = (taker == mover) == (unmanned % 2 == 1)
    words = (
        f"leaves {counted(unmanned, 'tile')} without a pawn "
        f"({counted(shares[mover], 'take')} for seat {mover} and {shares[1 - mover]} for seat {1 - mover}, "
        f"so seat {1 - mover if has_last else mover} would run out first)"
    )
    return Tally("takes", unmanned, words, has_last * 16 / (2 + unmanned))
