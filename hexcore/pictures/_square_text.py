"""A fixed board of squares in characters. No wall parts the halves of a tile."""

from collections import defaultdict

from hexcore.model import Cell
from hexcore.pictures import palette
from hexcore.pictures._canvas import BOLD, DIM, Canvas, Style
from hexcore.pictures._hex_text import MARKED
from hexcore.pictures._scene import Scene

_GLYPHS = "\u00d7○◆■•♣+"
_JOINTS = " ╵╶└╷│┌├╴┘─┴┐┤┬┼"  # by the arms that they have: 1 up, 2 right, 4 down, 8 left
_ASCII_JOINTS = " ++++|++++-+++++"
_SIDES = (  # the neighbour; the corner where the wall starts, from the square's centre; its direction
    ((0, -1), (-2, -1), (1, 0)),
    ((0, 1), (-2, 1), (1, 0)),
    ((-1, 0), (-2, -1), (0, 1)),
    ((1, 0), (2, -1), (0, 1)),
)


class SquareCanvas(Canvas):
    def __init__(self, scene: Scene, ascii_only: bool) -> None:
        super().__init__()
        self._scene, self._ascii_only = scene, ascii_only
        self._shade = ":" if ascii_only else "░"
        self._arms: defaultdict[tuple[int, int], int] = defaultdict(int)
        self._outlined: set[tuple[int, int]] = set()
        top = 2 * min(row for _, row in scene.squares) - 2
        for cell in scene.squares:
            self.put(4 * cell[0], top, str(cell[0]), DIM)
            self.row_labels[2 * cell[1]] = str(cell[1])
            self._draw_square(cell)
        for (x, y), arms in self._arms.items():
            self.put(x, y, (_ASCII_JOINTS if ascii_only else _JOINTS)[arms])
        for x, y in self._outlined:
            self.put(x, y, "#", MARKED)

    @property
    def key(self) -> str:
        names = ", ".join(f"{value} {name}" for value, name in enumerate(self._scene.symbols))
        return f"a cell is column,row; {self._shade * 3} covered; {names}"

    def _draw_square(self, cell: Cell) -> None:
        scene, x, y = self._scene, 4 * cell[0], 2 * cell[1]
        tile, value = scene.tops.get(cell), scene.squares[cell]
        covered = tile is not None and not (scene.move and cell in scene.move.cells)
        if covered:
            self.put(x, y, self._shade * 3, DIM)
        elif self._ascii_only:
            self.put(x, y, str(value), BOLD)
        else:
            ink = palette.SYMBOL_INKS[value]
            self.put(
                x, y, f"{value} {_GLYPHS[value]}", Style(ink=None if ink == palette.INK else ink, bold=True)
            )
        for (right, down), (start_x, start_y), (across, along) in _SIDES:
            wall = [(x + start_x + n * across, y + start_y + n * along) for n in range(5 if across else 3)]
            if tile is None or (cell[0] + right, cell[1] + down) not in tile.cells:
                self._add_wall(wall, bool(across), tile is not None and tile.cells in scene.marked)
            elif covered:
                self.put(x + 2 * right, y + down, self._shade * (len(wall) - 2), DIM)

    def _add_wall(self, wall: list[tuple[int, int]], level: bool, outlined: bool) -> None:
        for place in wall[:-1]:
            self._arms[place] |= 2 if level else 4
        for place in wall[1:]:
            self._arms[place] |= 8 if level else 1
        if outlined:
            self._outlined.update(wall)
