"""Connected shapes of 56 squares and 84 pairs that have a given symmetry.

Such a shape is a union of orbits: the sets of squares that the symmetry maps on to each other. A set of
squares is one integer here, with a bit for each square of a box and an empty column between its rows.
"""

import math
import random
from collections.abc import Iterator
from functools import cache

from search.puzzles.grid import MOTIONS, PAIRS, SQUARES, Shape, shape_key, symmetries, to_corner

# An eighth of a connected, fully symmetric shape holds a path from its axis to its diagonal and out to its
# furthest square. Each step of its reach thus costs a square with 4 or 8 images, which allows 14 steps.
_WIDEST = 2 * (SQUARES // 4) + 1
_STRIDE = _WIDEST + 1
_PERIMETER = 4 * SQUARES - 2 * PAIRS
_WALK_BOX = 15
_WALK_STEPS = 3000

# The motions that generate each kind of symmetry, by the number of symmetries that it has.
_FULL = ("left-right", "diagonal")
_KINDS: dict[int, list[tuple[str, ...]]] = {
    4: [("quarter turn",), ("left-right", "up-down"), ("diagonal", "other diagonal")],
    2: [("half turn",), ("left-right",), ("diagonal",)],
    1: [()],
}


@cache
def fully_symmetric() -> tuple[Shape, ...]:
    """Every shape with all 8 symmetries, about a square or about a corner, the smallest box first."""
    masks = [mask for side in (_WIDEST, _WIDEST - 1) for mask in _unions(side) if not _error(mask)]
    shapes = [_shape(mask) for mask in masks if _is_connected(mask)]
    return tuple(sorted(shapes, key=lambda shape: (max(shape)[0], shape_key(shape))))


def random_shape(symmetry: int, rng: random.Random) -> Shape | None:
    """A shape with just so many symmetries, if one random walk over unions of orbits meets one."""
    orbits = _orbits(_WALK_BOX - rng.randrange(2), _WALK_BOX - rng.randrange(2), rng.choice(_KINDS[symmetry]))
    if not orbits:
        return None
    mask = 0
    for orbit in orbits:  # start from a disc
        if mask.bit_count() < SQUARES:
            mask |= orbit
    for step in range(_WALK_STEPS):
        changed = mask ^ rng.choice(orbits)
        rise = (_error(changed) - _error(mask)) / symmetry
        if changed and rng.random() < math.exp(-rise) and _is_connected(changed):
            mask = changed
            disc_forgotten = step >= _WALK_STEPS // (2 * symmetry)
            if disc_forgotten and not _error(mask) and symmetries(_shape(mask)) == symmetry:
                return _shape(mask)
    return None


@cache
def _orbits(width: int, height: int, generators: tuple[str, ...]) -> list[int]:
    """The orbits of a box, from its middle outwards; none if the box itself lacks the symmetry."""
    # Coordinates are doubled, so that the middle is 0,0 whether it is a square, a side or a corner.
    bits = {
        (2 * x + 1 - width, 2 * y + 1 - height): 1 << (y * _STRIDE + x)
        for y in range(height)
        for x in range(width)
    }
    orbits = []
    for cell in sorted(bits, key=lambda cell: math.hypot(*cell)):
        orbit = [cell]
        for member in orbit:
            orbit += {MOTIONS[name](*member) for name in generators}.difference(orbit)
        if not all(member in bits for member in orbit):
            return []
        orbits.append(sum(bits[member] for member in orbit))
    return list(dict.fromkeys(orbits))


def _unions(side: int) -> Iterator[int]:
    """Once each, the unions of neighbouring orbits that have 56 squares and one on a diagonal.

    A connected shape must cross its diagonals. This is Redelmeier's way of listing polyominoes.
    """
    orbits = _orbits(side, side, _FULL)
    beside = {orbit: [other for other in orbits if other & _spread(orbit)] for orbit in orbits}

    def grow(mask: int, untried: list[int], reached: int) -> Iterator[int]:
        while untried:
            orbit = untried.pop()
            size = (mask | orbit).bit_count()
            if size == SQUARES:
                yield mask | orbit
            elif size < SQUARES:
                fresh = [other for other in beside[orbit] if not other & reached]
                yield from grow(mask | orbit, untried + fresh, reached | sum(fresh))

    diagonal, reached = sum(1 << (step * _STRIDE + step) for step in range(side)), 0
    for orbit in orbits:
        if orbit & diagonal:
            reached |= orbit
            yield from grow(0, [orbit], reached)


def _error(mask: int) -> int:
    """How far the area and the perimeter are from a valid board's. Together they fix the number of pairs."""
    area = mask.bit_count()
    pairs = (mask & mask >> 1).bit_count() + (mask & mask >> _STRIDE).bit_count()
    return abs(area - SQUARES) + abs(4 * area - 2 * pairs - _PERIMETER)


def _spread(mask: int) -> int:
    return mask | mask << 1 | mask >> 1 | mask << _STRIDE | mask >> _STRIDE


def _is_connected(mask: int) -> bool:
    part = mask & -mask
    while (grown := _spread(part) & mask) != part:
        part = grown
    return part == mask


def _shape(mask: int) -> Shape:
    cells = [(index % _STRIDE, index // _STRIDE) for index in range(mask.bit_length()) if mask >> index & 1]
    return frozenset(to_corner(cells))
