"""Boards and layouts in SVG."""

import math
import textwrap
from collections.abc import Sequence

from hexcore.common import counted
from hexcore.games.heptalion.board import SYMBOLS, squares_of
from hexcore.model import Cell
from hexcore.pictures import Tile, body, palette, symbol
from hexcore.pictures.shapes import SIDE, Box, Grid, Point, document, element, label, moved, polygon
from search.puzzles.grid import Rows, to_corner

Pair = tuple[Cell, ...]

_GRID = Grid(square=True)
_WIDEST = 1000  # pixels; a larger picture is scaled down
_BOARDS_ACROSS = 6


def layout(rows: Rows, tiles: Sequence[Pair]) -> str:
    """Tiles on their board."""
    squares = squares_of(rows)
    covered = [cell for cells in tiles for cell in cells]
    content = _squares({cell: squares[cell] for cell in squares if cell not in covered})
    content += "".join(body(_GRID, Tile((), cells), palette.COVER) for cells in tiles)
    content += "".join(symbol(_GRID.centre(cell), squares[cell], palette.WHITE) for cell in covered)
    return _page(content, _corners(list(squares)), f"{counted(len(tiles), 'tile')} on a Heptalion board")


def marked(rows: Rows, pairs: Sequence[Pair]) -> str:
    """A board, with a line round each pair of squares."""
    squares = squares_of(rows)
    marks = "".join(polygon(_GRID.outline(cells, 2)) for cells in pairs)
    content = _squares(squares) + element("g", marks, fill="none", stroke=palette.MARK, stroke_width=3)
    return _page(content, _corners(list(squares)), "A Heptalion board")


def sheet(boards: Sequence[Rows]) -> str:
    """Boards in rows, each in the middle of a frame, and numbered from 1 if there are several."""
    drawn = [
        dict(zip(to_corner(squares), squares.values(), strict=True)) for squares in map(squares_of, boards)
    ]
    across = len(drawn) if len(drawn) <= 4 else min(_BOARDS_ACROSS, math.ceil(math.sqrt(len(drawn))))
    frame_width = max(x for squares in drawn for x, _ in squares) + 2
    content, corners, top = [], [], 0
    for first in range(0, len(drawn), across):
        shelf = drawn[first : first + across]
        frame_height = max(y for squares in shelf for _, y in squares) + 2
        for column, squares in enumerate(shelf):
            spare = complex(
                frame_width - max(x for x, _ in squares), frame_height - max(y for _, y in squares)
            )
            at = SIDE * (complex(column * frame_width, top) + spare / 2)
            content.append(moved(_squares(squares), at))
            corners += [at + corner for corner in _corners(list(squares))]
            if len(drawn) > 1:
                under = SIDE * complex((column + 0.5) * frame_width, top + frame_height + 0.1)
                content.append(label(under, first + column + 1, 0.8 * SIDE))
                corners.append(under + 0.3j * SIDE)
        top += frame_height + 1
    return _page("".join(content), corners, counted(len(boards), "valid Heptalion board"))


def notice(words: str) -> str:
    """A picture of a sentence, for an answer that has no board."""
    lines = textwrap.wrap(words, 60)
    content = "".join(label(24j * number, line, 16, "start") for number, line in enumerate(lines))
    return _page(content, [0, complex(520, 24 * (len(lines) - 1))], words)


def _squares(squares: dict[Cell, int]) -> str:
    return "".join(
        element("use", href=f"#{SYMBOLS[value]}", x=x * SIDE, y=y * SIDE) for (x, y), value in squares.items()
    )


def _corners(cells: Sequence[Cell]) -> list[Point]:
    return [corner for cell in cells for corner in _GRID.corners(cell)]


def _page(content: str, extent: Sequence[Point], description: str) -> str:
    box = Box.round(extent, SIDE / 2)
    blank = polygon(_GRID.corners((0, 0)), fill=palette.WHITE, stroke=palette.FAINT_INK, stroke_width=1.5)
    stamps = "".join(element("g", blank + symbol(0, value), id=name) for value, name in enumerate(SYMBOLS))
    paper = element(  # darker than the squares, so that holes show
        "rect", x=box.corner.real, y=box.corner.imag, width=box.width, height=box.height, fill=palette.GRID
    )
    scale = min(1, _WIDEST / box.width)
    size = {"width": box.width * scale, "height": box.height * scale}
    return document(element("defs", stamps) + paper + content, box, description, fill=palette.INK, **size)
