"""Heptalion boards: rows of symbols, with dots where there is no square."""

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
    """Equally long rows, from a board's text or a list of its rows. Spaces and blank lines are dropped."""
    texts = [board] if isinstance(board, str) else board
    if not isinstance(texts, list | tuple) or not all(isinstance(text, str) for text in texts):
        raise ValueError('a board is a list of rows, such as [".01.", "2345"]')
    lines = [line for text in texts for line in text.splitlines()]
    rows = [row for row in map(tidy, lines) if row]
    for number, row in enumerate(rows, 1):
        for mark in row:
            if mark not in ".0123456":
                raise ValueError(
                    f"row {number} of the board has {quoted(mark)}; use the digits 0 to 6 and dots"
                )
    width = max(map(len, rows), default=0)
    indents = {len(line) - len(line.lstrip()) for line in lines if tidy(line)}
    if len(indents) > 1 and any(len(row) < width for row in rows):
        raise ValueError("the board's rows are indented unevenly; write a dot where there is no square")
    if max(width, len(rows)) > MAX_SIDE:
        raise ValueError(f"the board is over {MAX_SIDE} squares long or wide; make it smaller")
    if not any(row.strip(".") for row in rows):
        raise ValueError("the board has no squares; write each as a digit from 0 to 6")
    return tuple(row.ljust(width, ".") for row in rows)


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
