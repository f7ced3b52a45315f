"""What the coach may say of the groups."""

from collections.abc import Iterator
from typing import NamedTuple

from hexcore.common import counted
from hexcore.native.tallies import Tally


class Progress(NamedTuple):
    """Towards a seat's goal, in values."""

    now: int  # of its best group, or its longest run
    next: int  # the most after one more of its tiles
    tiles: int  # how many of those get so far
    cells: int  # that show its colour


def of_progress(
    seat: int, progress: Progress, is_mover: bool, is_seen: bool, in_runs: bool
) -> Iterator[Tally]:
    now, reach, tiles, cells = progress
    sign, best = 1 if is_mover else -1, "run" if in_runs else "group"
    which = "in its hand" if is_seen else "that it may hold"
    for topic, figure, words, weight in (
        ("now", now, f"with a best {best} of {counted(now, 'value')}", 3),
        ("next", reach, f"able to reach {counted(reach, 'value')} with one tile {which}", 2.5),
        ("cells", cells, f"with {counted(cells, 'cell')} of its colour", 0.5),
    ):
        yield Tally(f"{topic} {seat}", figure, f"leaves seat {seat} {words}", sign * weight * figure)
    if reach > now:
        words = f"leaves seat {seat} {counted(tiles, 'tile')} {which} to reach {reach} values with"
        yield Tally(f"tiles to {reach} {seat}", tiles, words, sign * 2 * tiles**0.5)
