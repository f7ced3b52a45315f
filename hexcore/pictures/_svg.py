"""Whole SVG pictures: the table alone, one tile, and the sheet with captions and hands."""

import textwrap

from hexcore.model import Position, Rules
from hexcore.pictures import _captions as captions
from hexcore.pictures import palette
from hexcore.pictures._pieces import held_tile, token
from hexcore.pictures._scene import Scene
from hexcore.pictures._table_svg import table_svg
from hexcore.pictures.shapes import Box, document, element, label, moved

_MIN_WIDTH, _PADDING = 560, 16
_HAND_SCALE = 0.68
_LETTER_WIDTH = 0.56  # of the font's size, on the generous side


def board_svg(position: Position, move: str | None = None, *, margin_cells: int = 2, title: str = "") -> str:
    """The table alone. Each cell has one `polygon.cell`, with `data-cell="q,r"` and no transform.

    With a `title` and no move it asks nothing of the rules, so the table need not be legal.
    """
    content, box = table_svg(Scene(position, move), margin_cells)
    return document(content, box, title or captions.description(position))


def tile_svg(rules: Rules, values: tuple[int, ...], seat: int = 0) -> str:
    """One tile as in a hand, with its values in the order given."""
    content, outline = held_tile(rules.face, tuple(values), rules.colour_of(seat))
    return document(content, Box.round(outline, 1), captions.tile_description(rules, tuple(values)))


def sheet_svg(
    position: Position, move: str | None = None, *, hands: bool = True, comment: str | None = None
) -> str:
    scene = Scene(position, move)
    table, box = table_svg(scene, 1)
    sheet = _Sheet(max(box.width, _MIN_WIDTH))
    sheet.write(captions.heading(position), 18, font_weight="bold")
    if scene.move:
        sheet.write(captions.move_caption(scene), 15, fill=palette.MARK, font_weight="bold")
    sheet.add(moved(table, (sheet.width - box.width) / 2 + 6j - box.corner), box.height + 14)
    for seat in captions.seats(position):
        sheet.add(token(8 + 10j, seat.number, 7), 0)
        words = ", ".join([f"Seat {seat.number}" + " to move" * seat.to_move, *seat.facts])
        sheet.write(words, 14, indent=22, font_weight="bold" if seat.to_move else "normal")
        if hands:
            sheet.deal(scene.face, seat.hand, position.rules.colour_of(seat.number))
    for note in captions.notes(position, comment):
        sheet.write(note, 13, fill=palette.FAINT_INK)
    return sheet.finished(captions.description(position))


class _Sheet:
    """A page that is filled from the top."""

    def __init__(self, width: float) -> None:
        self.width, self._height = width, 0.0
        self._parts: list[str] = []

    def add(self, content: str, height: float) -> None:
        self._parts.append(moved(content, self._height * 1j))
        self._height += height

    def write(self, words: str, size: float, indent: float = 0, **style: str) -> None:
        for row in textwrap.wrap(words, int((self.width - indent) / (size * _LETTER_WIDTH))):
            self.add(label(indent + 0.7j * size, row, size, "start", **style), 1.5 * size)

    def deal(self, face: str, hand: list[str] | int, owner: int | None) -> None:
        values = [None] * hand if isinstance(hand, int) else [tuple(map(int, name)) for name in hand]
        tiles = [held_tile(face, tile, owner) for tile in values]
        if not tiles:
            return
        box = Box.round(tiles[0][1], 3)
        across = int(self.width / (box.width * _HAND_SCALE))
        for first in range(0, len(tiles), across):
            row = [
                moved(tile, n * box.width - box.corner) for n, (tile, _) in enumerate(tiles[first:][:across])
            ]
            self.add(moved("".join(row), 0, _HAND_SCALE), box.height * _HAND_SCALE)
        self._height += 6

    def finished(self, description: str) -> str:
        box = Box.round([0, complex(self.width, self._height)], _PADDING)
        size = {"width": box.width, "height": box.height}
        paper = element("rect", "", x=-_PADDING, y=-_PADDING, fill=palette.PAPER, **size)
        return document(paper + "".join(self._parts), box, description, fill=palette.INK, **size)
