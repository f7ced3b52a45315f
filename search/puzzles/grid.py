"""Sets of squares: their neighbours, parts and symmetries."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence

from hexcore import PositionError
from hexcore.games.heptalion.board import PUBLISHED_BOARD, SYMBOLS, read_board
from hexcore.model import Cell

Rows = tuple[str, ...]
Board = str | Sequence[str]
Shape = frozenset[Cell]
Motion = Callable[[int, int], Cell]

# What a valid board has.
COPIES = 8  # of each symbol
PLACES = 3  # for each tile
TILES = tuple((low, high) for low in range(len(SYMBOLS)) for high in range(low, len(SYMBOLS)))
SQUARES = COPIES * len(SYMBOLS)
PAIRS = PLACES * len(TILES)

MOTIONS: dict[str, Motion] = {
    "none": lambda x, y: (x, y),
    "quarter turn": lambda x, y: (-y, x),
    "half turn": lambda x, y: (-x, -y),
    "three-quarter turn": lambda x, y: (y, -x),
    "left-right": lambda x, y: (-x, y),
    "up-down": lambda x, y: (x, -y),
    "diagonal": lambda x, y: (y, x),
    "other diagonal": lambda x, y: (-y, -x),
}


def rows_from(board: Board | None) -> Rows:
    try:
        return PUBLISHED_BOARD if board is None else read_board(board)
    except ValueError as error:
        raise PositionError(str(error)) from None


def rows_of(squares: Mapping[Cell, object], width: int = 0, height: int = 0) -> Rows:
    """A board's text, at least `width` by `height`."""
    width = max(width, 1 + max(x for x, _ in squares))
    height = max(height, 1 + max(y for _, y in squares))
    return tuple("".join(str(squares.get((x, y), ".")) for x in range(width)) for y in range(height))


def neighbours(cell: Cell, shape: Collection[Cell]) -> list[Cell]:
    x, y = cell
    return [other for other in ((x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)) if other in shape]


def parts(shape: Collection[Cell]) -> list[list[Cell]]:
    """The connected parts, each starting at its first square in reading order."""
    unseen, found = set(shape), []
    for start in sorted(shape, key=reading_order):
        if start in unseen:
            unseen.remove(start)
            part = [start]
            for cell in part:
                beside = neighbours(cell, unseen)
                unseen.difference_update(beside)
                part += beside
            found.append(part)
    return found


def reading_order(cell: Cell) -> Cell:
    return cell[1], cell[0]


def to_corner(cells: Collection[Cell]) -> list[Cell]:
    """The same cells, slid up and left as far as they go."""
    left, top = min(x for x, _ in cells), min(y for _, y in cells)
    return [(x - left, y - top) for x, y in cells]


def symmetries(shape: Collection[Cell]) -> int:
    """How many of the square's 8 turns and reflections leave the shape as it is."""
    images = [frozenset(image) for image in _images(shape)]
    return images.count(images[0])


def shape_key(shape: Collection[Cell]) -> tuple[Cell, ...]:
    """Equal for shapes that are alike under rotation or reflection."""
    return min(tuple(sorted(image)) for image in _images(shape))


def arrangement_key(squares: Mapping[Cell, int]) -> bytes:
    """Equal for boards of one shape that are alike under rotation, reflection or renaming symbols."""
    keys = []
    for image in _images(squares):
        names: dict[int, int] = {}
        cells, symbols = zip(*sorted(zip(image, squares.values(), strict=True)), strict=True)
        keys.append((cells, bytes(names.setdefault(symbol, len(names)) for symbol in symbols)))
    return min(keys)[1]


def _images(cells: Collection[Cell]) -> Iterator[list[Cell]]:
    return (to_corner([motion(*cell) for cell in cells]) for motion in MOTIONS.values())
