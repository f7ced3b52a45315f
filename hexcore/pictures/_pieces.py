"""Tiles and pawns in SVG."""

from hexcore.model import Cell
from hexcore.pictures import palette
from hexcore.pictures._scene import Tile
from hexcore.pictures.shapes import RADIUS, Grid, Point, circle, element, label, line, pair, polar, polygon

_DIAGONAL, _OTHER_DIAGONAL, _SIDES, _ENDS = (-1 + 1j, 1 - 1j), (-1 - 1j, 1 + 1j), (-1, 1), (-1j, 1j)
_PIP_PAIRS = (_DIAGONAL, _OTHER_DIAGONAL, _SIDES, _ENDS)
_GAP = 1.4  # round each tile, so that neighbours stand apart


def body(grid: Grid, tile: Tile, paint: palette.Paint) -> str:
    """A blank tile. A stacked one is a little smaller, and casts a shadow."""
    outline = grid.outline(tile.cells, _GAP + 1.1 * min(tile.height - 1, 3))
    parts = [polygon(outline, fill=paint.fill, stroke=palette.INK, stroke_width=1.5)]
    if tile.height > 1:
        parts.insert(0, polygon([point + 2 + 3j for point in outline], fill=palette.INK, fill_opacity=0.45))
    if len(tile.cells) == 2:
        start, end = grid.shared_side(*tile.cells)
        trim = (end - start) / 4
        parts.append(line(start + trim, end - trim, stroke=paint.ink, stroke_opacity=0.3))
    return "".join(parts)


def face(grid: Grid, kind: str, tile: Tile, cell: Cell, ink: str) -> str:
    """What a tile shows on one of its cells."""
    centre = grid.centre(cell)
    if kind == "pips":
        return pips(centre, tile.value_on(cell), ink)
    if kind == "symbols":
        return symbol(centre, tile.value_on(cell))
    return "".join(_third(centre, 120 * n, value, kind == "colours") for n, value in enumerate(tile.values))


def pips(centre: Point, value: int, ink: str, scale: float = 1) -> str:
    places = [place for both in _PIP_PAIRS[: value // 2] for place in both] + [0] * (value % 2)
    return element("g", "".join(circle(centre + 8.2 * scale * at, 3.2 * scale) for at in places), fill=ink)


def _third(centre: Point, degrees: float, value: int, coloured: bool) -> str:
    """A third of a Hexomino circle, at one corner of the tile."""
    paint = palette.COLOURS[value] if coloured else palette.CIRCLE
    corner, radius = centre + polar(RADIUS - 2.4, degrees), 19
    start, end = (corner + polar(radius, degrees + turn) for turn in (120, 240))
    sector = f"M{pair(corner)}L{pair(start)}A{radius},{radius} 0 0 1 {pair(end)}Z"
    digit = label(corner + polar(10.5, degrees + 180), value, 13, fill=paint.ink, font_weight="bold")
    return element("path", d=sector, fill=paint.fill) + digit


def symbol(centre: Point, value: int, ink: str | None = None) -> str:
    """One of Heptalion's seven, with the digit that names it in a move."""
    colour = ink or palette.SYMBOL_INKS[value]

    def spokes(first: float, length: float) -> list[Point]:
        return [centre + polar(length, first + 90 * n) for n in range(4)]

    def bars(first: float) -> str:
        ends = spokes(first, 11)
        return "".join(line(ends[n], ends[n + 2], stroke=colour, stroke_width=5) for n in (0, 1))

    match value:
        case 0:
            shape = bars(45)
        case 1:
            shape = circle(centre, 10, fill="none", stroke=colour, stroke_width=4)
        case 2:
            shape = polygon(spokes(0, 13))
        case 3:
            shape = polygon(spokes(45, 14))
        case 4:
            shape = circle(centre, 6)
        case 5:
            leaves = "".join(circle(centre + polar(6.5, 120 * n), 5.6) for n in range(3))
            shape = leaves + polygon([centre - 3j, centre + 3 + 13j, centre - 3 + 13j])
        case _:
            shape = bars(0)
    return element("g", shape, fill=colour) + label(centre - 17 - 16j, value, 9, fill=ink or palette.INK)


def token(centre: Point, seat: int, size: float) -> str:
    """A seat's pawn: round for even seats, and square for odd ones."""
    style: dict[str, str | float] = {
        "fill": palette.SEATS[seat].fill,
        "stroke": palette.INK,
        "stroke_width": 1.2,
    }
    if seat % 2 == 0:
        return circle(centre, size, **style)
    half = 0.9 * size
    x, y = centre.real - half, centre.imag - half
    return element("rect", "", x=x, y=y, width=2 * half, height=2 * half, rx=size / 5, **style)


def held_tile(kind: str, values: tuple[int, ...] | None, owner: int | None) -> tuple[str, list[Point]]:
    """A tile as it lies in a hand, face down without `values`, and its outline."""
    grid = Grid(kind == "symbols")
    cells = ((0, 0), (1, 0)) if kind in ("pips", "symbols") else ((0, 0),)
    tile = Tile(values or (), cells)
    paint = palette.tile_paint(owner) if values else palette.COVER
    faces = [face(grid, kind, tile, cell, paint.ink) for cell in cells if values]
    return body(grid, tile, paint) + "".join(faces), grid.outline(cells)
