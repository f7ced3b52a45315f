"""Random journeys for the tiles of one set, which fit all that a seat has seen.

A path is an integer with one bit for each moment, at `moment * PLACES + place`. Event n happens between
moments n and n + 1. Two tiles that meet can trade paths until they meet again, and that changes no count
that anyone sees. Paths are drawn backwards from the present, and then traded until none breaks a bar.
"""

import random
from collections.abc import Sequence
from typing import NamedTuple

from hexcore.model import PLACES

_MIXING = 20  # trades tried for each tile once the paths fit, to even out the bias of mending them
_NOISE = 0.05  # the share of mending trades made at random, which is the way out of a dead end


class Transfer(NamedTuple):
    moment: int
    source: int
    target: int
    tile: int | None  # None if it was not seen


def bit(moment: int, place: int) -> int:
    return 1 << moment * PLACES + place


def anywhere_but(moment: int, place: int) -> int:
    return bit(moment + 1, 0) - bit(moment, 0) - bit(moment, place)


def place_at(path: int, moment: int) -> int:
    return (path >> moment * PLACES & (1 << PLACES) - 1).bit_length() - 1


def draw_paths(
    ends: Sequence[int], transfers: Sequence[Transfer], barred: Sequence[int], now: int, rng: random.Random
) -> list[int]:
    """A path for each tile that has none of its `barred` bits, given that there are such paths.

    `ends` is a first guess at where each tile is now, with the right number in each place.
    """
    paths = _backwards(ends, transfers, barred, now, rng)
    if transfers or _faulty(paths, barred):
        while faulty := _faulty(paths, barred):
            _mend(rng.choice(faulty), paths, barred, rng)
        _mix(paths, barred, now, rng)
    return paths


def _backwards(
    ends: Sequence[int], transfers: Sequence[Transfer], barred: Sequence[int], now: int, rng: random.Random
) -> list[int]:
    """Undoes each transfer. An unseen one takes back the tile that would soonest break a bar by staying."""
    places, always = list(ends), sum(bit(moment, 0) for moment in range(now + 1))
    paths = [always << place for place in places]
    for moment, source, target, tile in reversed(transfers):
        before = always & bit(moment + 1, 0) - 1
        staying, going = before << target, before << source
        if tile is None or places[tile] != target:
            urgencies = [
                ((bars & staying).bit_length() - (bars & going).bit_length(), rng.random(), other)
                for other, bars in enumerate(barred)
                if places[other] == target
            ]
            tile = max(urgencies)[-1]
        paths[tile] ^= staying | going
        places[tile] = source
    return paths


def _faulty(paths: list[int], barred: Sequence[int]) -> list[int]:
    return [tile for tile, path in enumerate(paths) if path & barred[tile]]


def _mend(tile: int, paths: list[int], barred: Sequence[int], rng: random.Random) -> None:
    """Trades away a tile's first or last fault, so as to leave the fewest tiles faulty."""
    faults = paths[tile] & barred[tile]
    moment = ((faults if rng.getrandbits(1) else faults & -faults).bit_length() - 1) // PLACES
    trades = []
    for other, (path, bars) in enumerate(zip(paths, barred, strict=True)):
        if change := _trade(paths[tile], path, moment):
            harm = (
                bool((paths[tile] ^ change) & barred[tile]) + bool((path ^ change) & bars) - bool(path & bars)
            )
            trades.append((harm, rng.random(), other, change))
    *_, other, change = rng.choice(trades) if rng.random() < _NOISE else min(trades)
    paths[tile] ^= change
    paths[other] ^= change


def _mix(paths: list[int], barred: Sequence[int], now: int, rng: random.Random) -> None:
    tries, tiles = _MIXING * len(paths), range(len(paths))
    moments = rng.choices(range(now + 1), k=tries)
    for tile, other, moment in zip(
        rng.choices(tiles, k=tries), rng.choices(tiles, k=tries), moments, strict=True
    ):
        change = _trade(paths[tile], paths[other], moment)
        if not ((paths[tile] ^ change) & barred[tile] or (paths[other] ^ change) & barred[other]):
            paths[tile] ^= change
            paths[other] ^= change


def _trade(path: int, other: int, moment: int) -> int:
    """The bits to flip in both, to trade the stretch round a moment in which they are apart."""
    meetings, start = path & other, moment * PLACES
    later = meetings >> start
    if later & (1 << PLACES) - 1:
        return 0
    parted = 1 << (meetings & (1 << start) - 1).bit_length()
    return (path ^ other) & ((later & -later) << start) - parted
