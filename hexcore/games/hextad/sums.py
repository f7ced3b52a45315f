"""Corners and their sums, for pictures and messages."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from hexcore.common import PositionError
from hexcore.model import Action, Cell, Corner, Layout, Scoring, cell_text, neighbours, pips_after, top_view

Pips = Mapping[Cell, int]


def sums_made(layout: Layout, placement: Action) -> Scoring:
    pips, corners, sums = pips_after(layout, placement), [], []
    for cells in sorted({tuple(sorted(cells)) for cells in _corners_at(placement.cells, pips)}):
        low, middle, high = sorted(pips[cell] for cell in cells)
        if low + middle == high:
            corners.append(Corner(cells, high))
            sums.append(f"{low}+{middle}={high}")
    counted = frozenset(cell for corner in corners for cell in corner.cells)
    return Scoring(", ".join(sums), counted=counted, corners=tuple(corners))


def audit_corners(layout: Layout, other_cure: str) -> None:
    """Raises PositionError unless each is a sum."""
    pips = {cell: top.value for cell, top in top_view(layout.board).items()}
    if fault := _invalid_corner(pips, pips):
        raise PositionError.at("board", fault, f"check those tiles, or {other_cure}")


def corner_fault(placement: Action, touching: Sequence[Pips]) -> str | None:
    """Given the pips of each half's neighbours."""
    pips = {**touching[0], **touching[1], **dict(zip(placement.cells, placement.values, strict=True))}
    fault = _invalid_corner(placement.cells, pips)
    return fault and f"every corner must be a sum, but {fault}"


def _invalid_corner(cells: Iterable[Cell], pips: Pips) -> str | None:
    for corner in _corners_at(cells, pips):
        low, middle, high = sorted(pips[cell] for cell in corner)
        if low + middle != high:
            first, second, third = map(cell_text, corner)
            return f"at the corner of {first}, {second} and {third}, {low} + {middle} is not {high}"
    return None


def _corners_at(cells: Iterable[Cell], pips: Pips) -> Iterator[tuple[Cell, ...]]:
    for cell in cells:
        ring = neighbours(cell)
        corners = ((cell, ring[side], ring[(side + 1) % 6]) for side in range(6))
        yield from (corner for corner in corners if all(each in pips for each in corner))
