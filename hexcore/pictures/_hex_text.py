r"""The hexagonal table in characters, at two sizes. No wall parts the halves of a tile.

      / \   / \
     /   \ /   \        / \ / \
    |  3     5  |      | 3   5 |
     \   / \   /        \ / \ /
      \ /   \ /
"""

from collections.abc import Iterator

from hexcore.model import DIRECTIONS, Cell, cell_text
from hexcore.pictures import palette
from hexcore.pictures._canvas import DIM, Canvas, Style
from hexcore.pictures._scene import Scene

ROOMY, COMPACT = 2, 1  # the characters in a slanting wall
BRACKETS = ("()", "[]")  # round the pips of a seat's tile or pawn
MARKED = Style(ink=palette.SEATS[2].fill, bold=True)

_WAVES = Style(ink=palette.COLOURS[5].fill)
_BOX_WALLS = str.maketrans("/\\|", "\u2571\u2572\u2502")


class HexCanvas(Canvas):
    def __init__(self, scene: Scene, size: int, ascii_only: bool) -> None:
        super().__init__()
        self._scene, self._size, self._ascii_only = scene, size, ascii_only
        self._room = 2 * size + 1  # inside a hexagon's widest row
        cells = scene.cells(1)
        self._whole = size == ROOMY and all(len(cell_text(cell)) <= self._room for cell in cells)
        self._cut = any(len(str(q)) > self._room for q, _ in cells)
        for cell in cells:
            if cell in scene.tops:
                self._draw_laid(cell)
            else:
                self._draw_empty(cell)
            if not self._whole:
                label = cell_text(cell) if self._cut else f"r={cell[1]}"
                self.row_labels.setdefault(self._centre(cell)[1], label)
        for group in scene.marked:
            for cell in group:
                for x, y, _, beyond in self._walls(cell):
                    if beyond not in group:
                        self.put(x, y, "=" if (cell, beyond) in scene.scoring.sides else "#", MARKED)

    @property
    def key(self) -> str:
        """How to read the coordinates."""
        if self._cut:
            return "each row starts at the q,r on its left, and empty cells show the end of q"
        return "empty cells show q,r" if self._whole else "empty cells show q, and r is on the left"

    def _centre(self, cell: Cell) -> tuple[int, int]:
        return (2 * cell[0] + cell[1]) * (self._size + 1), cell[1] * (self._size + 1)

    def _walls(self, cell: Cell) -> Iterator[tuple[int, int, str, Cell]]:
        """Each character round a cell: its place, its shape, and the cell beyond it."""
        (x, y), reach = self._centre(cell), self._size + 1
        for q, r in DIRECTIONS:
            beyond, right = (cell[0] + q, cell[1] + r), 1 if 2 * q + r > 0 else -1
            for step in range(1, reach) if r else [0]:
                shape = "|" if not r else "/" if right == r else "\\"
                yield x + right * (reach - step), y + r * step, shape, beyond

    def _draw_empty(self, cell: Cell) -> None:
        x, y = self._centre(cell)
        words = cell_text(cell) if self._whole else f"{cell[0]},"[: self._room]
        if self._cut:
            words = "'" + str(cell[0])[-2:]
        in_area = cell in self._scene.scoring.area
        if in_area:
            for row in range(-self._size, self._size + 1):
                self.put(x, y + row, "~" * (self._room - 2 * abs(row)), _WAVES)
        self.put(x, y, words, Style(palette.AREA, palette.INK) if in_area else DIM)

    def _draw_laid(self, cell: Cell) -> None:
        scene, (x, y) = self._scene, self._centre(cell)
        tile = scene.tops[cell]
        for wall_x, wall_y, shape, beyond in self._walls(cell):
            if scene.tops.get(beyond) is not tile:
                self.put(wall_x, wall_y, shape if self._ascii_only else shape.translate(_BOX_WALLS))
        if len(tile.values) == 3:
            low = y + self._size - 1
            for place, value in zip(((x, y - 1), (x + 1, low), (x - 1, low)), tile.values, strict=True):
                self.put(*place, str(value), Style(*palette.COLOURS[value], bold=True))
            return
        if cell in scene.scoring.counted:
            self.put(x, y + 1, "+", MARKED)
        if tile.height > 1:
            self.put(x, y - 1, f"^{tile.height}" if self._size == ROOMY else str(tile.height))
        value, seat = tile.value_on(cell), scene.pawns.get(cell, tile.owner)
        if seat is not None:
            words, paint = str(value).join(BRACKETS[seat]), palette.SEATS[seat]
        elif scene.pawns or value >= len(palette.COLOURS):  # in a battle, colour is kept for the pawns
            words, paint = f" {value} ", palette.tile_paint(None, tile.height)
        else:
            words, paint = f" {value} ", palette.COLOURS[value]
        self.put(x, y, words, Style(*paint, bold=True))
        for right in (-1, 1):  # halves in one row join into a bar of colour
            if scene.tops.get((cell[0] + right, cell[1])) is tile:
                for step in range(2, self._size + 2):
                    self.put(x + right * step, y, " ", Style(*paint, bold=True))
