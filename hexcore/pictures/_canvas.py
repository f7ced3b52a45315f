"""A grid of styled characters."""

from functools import cache
from itertools import groupby
from typing import NamedTuple

_CUBE = (0, 95, 135, 175, 215, 255)  # the levels of red, green and blue in a 256-colour terminal


class Screen(NamedTuple):
    """What a terminal can show. Without a size, a picture takes the room that it likes."""

    colour: bool = False
    ascii_only: bool = False
    columns: int | None = None
    lines: int | None = None


class Style(NamedTuple):
    fill: str | None = None
    ink: str | None = None
    bold: bool = False
    dim: bool = False

    def on(self, words: str, screen: Screen) -> str:
        codes = ["1"] * self.bold + ["2"] * self.dim
        codes += [f"{layer};5;{_nearest(rgb)}" for layer, rgb in ((48, self.fill), (38, self.ink)) if rgb]
        return f"\x1b[{';'.join(codes)}m{words}\x1b[0m" if codes and screen.colour else words


PLAIN, DIM, BOLD = Style(), Style(dim=True), Style(bold=True)


@cache
def _nearest(rgb: str) -> int:
    red, green, blue = (min(range(6), key=lambda n: abs(_CUBE[n] - part)) for part in bytes.fromhex(rgb[1:]))
    return 16 + 36 * red + 6 * green + blue


class Canvas:
    def __init__(self) -> None:
        self._rows: dict[int, dict[int, tuple[str, Style]]] = {}
        self.row_labels: dict[int, str] = {}

    def put(self, x: int, y: int, words: str, style: Style = PLAIN) -> None:
        """Centres the words on x, or just right of it."""
        row = self._rows.setdefault(y, {})
        for place, mark in enumerate(words, x - (len(words) - 1) // 2):
            row[place] = mark, style

    def fits(self, columns: int | None, lines: int | None) -> bool:
        narrow = columns is None or self._gutter + len(self._columns) <= columns
        return narrow and (lines is None or max(self._rows) - min(self._rows) < lines)

    def lines(self, screen: Screen) -> list[str]:
        """A picture that is too wide is cut into strips, as wrapped lines would scramble it."""
        columns, gutter = self._columns, self._gutter
        width = max(screen.columns - gutter, 10) if screen.columns else len(columns)
        lines = []
        for start in range(0, len(columns), width):
            strip = columns[start : start + width]
            used = [y for y, row in self._rows.items() if any(x in strip for x in row)]
            if start:
                lines += ["", DIM.on("Further right:", screen)]
            for y in range(min(used, default=0), max(used, default=-1) + 1):
                label = self.row_labels.get(y, "").rjust(gutter - 2).ljust(gutter)
                margin = DIM.on(label, screen) if y in self.row_labels else label
                lines.append((margin + self._line(y, strip, screen)).rstrip())
        return lines

    def _line(self, y: int, strip: range, screen: Screen) -> str:
        marks = [self._rows.get(y, {}).get(x, (" ", PLAIN)) for x in strip]
        runs = groupby(marks, key=lambda mark: mark[1])
        return "".join(style.on("".join(mark for mark, _ in run), screen) for style, run in runs)

    @property
    def _columns(self) -> range:
        return range(min(map(min, self._rows.values())), max(map(max, self._rows.values())) + 1)

    @property
    def _gutter(self) -> int:
        return max((len(label) + 2 for label in self.row_labels.values()), default=0)
