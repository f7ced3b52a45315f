"""SVG elements, and where cells lie. Only presentation attributes are used, so a strict CSP allows them."""

import math
from collections.abc import Iterable, Sequence
from html import escape
from typing import NamedTuple

from hexcore.model import Cell

Point = complex  # x + y*1j, with y downwards

RADIUS = 30.0  # from a hexagon's centre to a corner
SIDE = 50.0  # of a square


class Grid(NamedTuple):
    """Places cells relative to `origin`, as renderers lose precision far from zero."""

    square: bool
    origin: Cell = (0, 0)

    def centre(self, cell: Cell) -> Point:
        q, r = cell[0] - self.origin[0], cell[1] - self.origin[1]
        return complex(q, r) * SIDE if self.square else complex(math.sqrt(3) * (q + r / 2), 1.5 * r) * RADIUS

    def corners(self, cell: Cell) -> list[Point]:
        """Clockwise, and a hexagon's from the top."""
        if self.square:
            return [self.centre(cell) + polar(SIDE / math.sqrt(2), 45 + 90 * n) for n in range(4)]
        return [self.centre(cell) + polar(RADIUS, 60 * n) for n in range(6)]

    def outline(self, cells: Sequence[Cell], inset: float = 0) -> list[Point]:
        """The border of one cell, or of two neighbours together."""
        points = self.corners(cells[0])
        if len(cells) == 2:
            points = self._far_side(*cells) + self._far_side(*reversed(cells))
        return [_inset(points[n - 2], points[n - 1], points[n], inset) for n in range(len(points))]

    def shared_side(self, cell: Cell, other: Cell) -> list[Point]:
        return sorted(self.corners(cell), key=lambda corner: abs(corner - self.centre(other)))[:2]

    def _far_side(self, cell: Cell, other: Cell) -> list[Point]:
        corners, shared = self.corners(cell), self.shared_side(cell, other)
        start = next(n for n, corner in enumerate(corners) if corner in shared and corners[n - 1] in shared)
        return (corners[start:] + corners[:start])[:-1]


def _inset(before: Point, corner: Point, after: Point, distance: float) -> Point:
    first, second = (1j * side / abs(side) for side in (corner - before, after - corner))
    return corner + distance * (first + second) / (1 + (first * second.conjugate()).real)


def polar(length: float, degrees: float) -> Point:
    """Clockwise from straight up."""
    return length * complex(math.sin(math.radians(degrees)), -math.cos(math.radians(degrees)))


class Box(NamedTuple):
    corner: Point
    width: float
    height: float

    @classmethod
    def round(cls, points: Iterable[Point], padding: float) -> "Box":
        xs, ys = zip(*((point.real, point.imag) for point in points), strict=True)
        corner = complex(min(xs) - padding, min(ys) - padding)
        return cls(corner, max(xs) + padding - corner.real, max(ys) + padding - corner.imag)


def element(name: str, content: str = "", **attributes: str | float) -> str:
    """`content` is markup. In an attribute's name, `_` stands for `-`, and is dropped at the end."""
    pairs = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{escape(value) if isinstance(value, str) else _short(value)}"'
        for key, value in attributes.items()
    )
    return f"<{name}{pairs}>{content}</{name}>" if content else f"<{name}{pairs}/>"


def document(content: str, box: Box, description: str, **attributes: str | float) -> str:
    return element(
        "svg",
        content,
        xmlns="http://www.w3.org/2000/svg",
        viewBox=" ".join(map(_short, (box.corner.real, box.corner.imag, box.width, box.height))),
        role="img",
        aria_label=description,
        font_family="Helvetica, Arial, sans-serif",
        stroke_linejoin="round",
        stroke_linecap="round",
        **attributes,
    )


def moved(content: str, by: Point, scale: float = 1) -> str:
    return element("g", content, transform=f"translate({pair(by)}) scale({_short(scale)})")


def polygon(points: Iterable[Point], **attributes: str | float) -> str:
    return element("polygon", "", **attributes, points=" ".join(map(pair, points)))


def circle(centre: Point, radius: float, **attributes: str | float) -> str:
    return element("circle", "", cx=centre.real, cy=centre.imag, r=radius, **attributes)


def line(start: Point, end: Point, **attributes: str | float) -> str:
    return element("path", "", d=f"M{pair(start)}L{pair(end)}", **attributes)


def label(at: Point, words: object, size: float, anchor: str = "middle", **attributes: str | float) -> str:
    """Text whose digits are centred on the height of `at`."""
    y = at.imag + 0.36 * size
    return element(
        "text", escape(str(words)), x=at.real, y=y, font_size=size, text_anchor=anchor, **attributes
    )


def pair(point: Point) -> str:
    return f"{_short(point.real)},{_short(point.imag)}"


def _short(number: float) -> str:
    return f"{round(number, 2) + 0.0:g}"
