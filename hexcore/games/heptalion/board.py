"""Heptalion boards: rows of symbols, with dots where there is no square."""

import random
import re

from hexcore.common import quoted, tidy
from hexcore.model import Action, Cell

SYMBOLS = ("cross", "circle", "diamond", "square", "dot", "clover", "plus")
MAX_PLACEMENTS = 128
MAX_SIDE = 128

PUBLISHED_BOARD = (
    ".....0.....",
    "....123....",
    "...04224...",
    "..5440251..",
    ".4346.6555.",
    "1332...1003",
    ".5314.3006.",
    "..0113665..",
    "...61662...",
    "....254....",
    ".....2.....",
)


def read_board(board: object) -> tuple[str, ...]:
    """Equally long rows, from a board's text or a list of its rows. Blank lines are dropped."""
    texts = [board] if isinstance(board, str) else board
    if not isinstance(texts, list | tuple) or not all(isinstance(text, str) for text in texts):
        raise ValueError('a board is a list of rows, such as [".01.", "2345"]')
    lines = _from_cells([line for text in texts for line in text.splitlines()])
    lines = [line for line in lines if tidy(line)]
    rows = list(map(tidy, lines))
    for number, row in enumerate(rows, 1):
        for mark in row:
            if mark not in ".0123456":
                raise ValueError(
                    f"row {number} of the board has {quoted(mark)}; use the digits 0 to 6 and dots"
                )
    width = max(map(len, rows), default=0)
    if max(width, len(rows)) > MAX_SIDE:
        raise ValueError(f"the board is over {MAX_SIDE} squares long or wide; make it smaller")
    if not any(row.strip(".") for row in rows):
        raise ValueError("the board has no squares; write each as a digit from 0 to 6")
    _check_spaces(lines, rows)
    return tuple(row.ljust(width, ".") for row in rows)


def _from_cells(lines: list[str]) -> list[str]:
    """A spreadsheet's rows, with a dot for each empty cell. Any other lines stay as they are."""
    grid = [[tidy(cell) for cell in re.split("[\t,;]", line)] for line in lines if line]
    if not any(len(cells) > 1 for cells in grid) or any(len(cell) > 1 for cells in grid for cell in cells):
        return lines
    used = max((column for cells in grid for column, cell in enumerate(cells, 1) if cell), default=0)
    rows = ["".join(cell or "." for cell in cells[:used]) if any(cells) else "" for cells in grid]
    return [row or "." for row in "\n".join(rows).strip().split("\n")]


def _check_spaces(lines: list[str], rows: list[str]) -> None:
    """Spaces may indent the board or spread it out, but must never be mistakable for a gap."""
    if len(set(map(len, rows))) == 1 and "." in "".join(rows):
        return
    columns = [[at for at, mark in enumerate(line) if tidy(mark)] for line in lines]
    first, second, *_ = [*max(columns, key=len), 0]
    for number, own in enumerate(columns, 1):
        if own != [first + (second - first) * place for place in range(len(own))]:
            raise ValueError(
                f"row {number} of the board has a space that may be a gap; "
                "write a dot where there is no square"
            )


def random_board(rng: random.Random) -> tuple[str, ...]:
    """The published shape or a rectangle, with the symbols in equal numbers as far as they go."""
    shape = rng.choice([PUBLISHED_BOARD, ("0" * rng.randint(5, 8),) * rng.randint(5, 8)])
    symbols = [str(number % len(SYMBOLS)) for number in range(len(squares_of(shape)))]
    rng.shuffle(symbols)
    return tuple(re.sub(r"\d", lambda _: symbols.pop(), row) for row in shape)


def squares_of(rows: tuple[str, ...]) -> dict[Cell, int]:
    """Each square's symbol, by column and row."""
    return {(x, y): int(mark) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark != "."}


def placements_on(rows: tuple[str, ...]) -> list[Action]:
    """A move for each pair of neighbouring squares, sorted by tile."""
    squares = squares_of(rows)
    pairs = [
        sorted([(symbol, (x, y)), (squares[other], other)])
        for (x, y), symbol in squares.items()
        for other in ((x + 1, y), (x, y + 1))
        if other in squares
    ]
    return sorted(Action("place", (low[0], high[0]), (low[1], high[1])) for low, high in pairs)
