"""Sets of tiles, as bit masks."""

from collections.abc import Iterable


def members(tiles: int) -> list[int]:
    found = []
    while tiles:
        lowest = tiles & -tiles
        found.append(lowest.bit_length() - 1)
        tiles ^= lowest
    return found


def mask_of(numbers: Iterable[int]) -> int:
    return sum(1 << number for number in numbers)
