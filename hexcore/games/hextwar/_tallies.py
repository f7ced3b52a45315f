"""What the coach may say of a battlefield."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from hexcore.common import counted
from hexcore.native.tallies import Tally

_FEW_TAKES = 5  # with more to come, a step can still change who has the last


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
    for seat, sign in ((1 - mover, -1), (mover, 0.6)):  # the other seat steps first
        pawns, steps, trapped, sheltered, _, ground = armies[seat]
        exposed = armies[1 - seat].targets
        for topic, figure, words, worth in (
            ("pawns", pawns, counted(pawns, "pawn"), 6 * pawns),
            ("exposed", exposed, f"{counted(exposed, 'pawn')} open to capture", -2 * exposed),
            ("trapped", trapped, counted(trapped, "trapped pawn"), -2.5 * trapped),
            ("sheltered", sheltered, f"{counted(sheltered, 'pawn')} with a step on the same tile", sheltered),
            ("steps", steps, counted(steps, "step"), _room(steps)),
            ("ground", ground, f"{counted(ground, 'free cell')} to walk to", 0.15 * ground),
        ):
            yield Tally(f"{topic} {seat}", figure, f"leaves seat {seat} with {words}", sign * worth)


def of_best_takes(mover: int, enemies: Sequence[Army]) -> Iterator[Tally]:
    """After a step, what the take that completes the turn can do. Each figure may need another take."""
    steps, trapped = min(army.steps for army in enemies), max(army.trapped for army in enemies)
    exposed, can = min(army.targets for army in enemies), "can be followed by a take that leaves seat"
    yield Tally("take steps", steps, f"{can} {1 - mover} with {counted(steps, 'step')}", -_room(steps))
    yield Tally("take traps", trapped, f"{can} {1 - mover} with {counted(trapped, 'trapped pawn')}", trapped)
    words = f"{can} {mover} with {counted(exposed, 'pawn')} open to capture"
    yield Tally("take shields", exposed, words, -2.5 * exposed)


def _room(steps: int) -> float:
    """Each step matters more as they run out."""
    return 3 * math.sqrt(steps)


def of_takes(mover: int, taker: int, unmanned: int) -> Tally:
    """The seats take in turn, and one that finds nothing to take has lost."""
    shares = {taker: (unmanned + 1) // 2, 1 - taker: unmanned // 2}
    has_last = (taker == mover) == (unmanned % 2 == 1)
    turns = (
        f"in turn, {counted(shares[mover], 'take')} for seat {mover} and {shares[1 - mover]} for the other"
    )
    words = f"leaves {counted(unmanned, 'tile')} without a pawn ({turns})"
    return Tally("takes", unmanned, words, 3 * has_last if unmanned <= _FEW_TAKES else 0)
