"""A plain reading of the puzzles, on the boards' text, that shares no code with the product."""

import itertools
import re
from collections import Counter
from functools import cache
from pathlib import Path

PUBLISHED_FILE = Path(__file__).parents[3] / "benchmarks/baselines/heptalion-board.txt"
PUBLISHED = tuple(PUBLISHED_FILE.read_text().split())
ALL_TILES = [a + b for a in "0123456" for b in "0123456" if a <= b]


def turned(rows):
    return tuple("".join(column) for column in zip(*reversed(rows), strict=True))


def cropped(rows):
    for _ in range(4):
        rows = turned(tuple(itertools.dropwhile(lambda row: not row.strip("."), rows)))
    return rows


def views(rows):
    """The board's text, turned and flipped in all 8 ways."""
    rows, found = cropped(rows), []
    for _ in range(4):
        rows = turned(rows)
        found += ["/".join(rows), "/".join(reversed(rows))]
    return found


def outline(rows):
    return tuple(re.sub("[0-6]", "#", row) for row in rows)


def symmetries(rows):
    return 8 // len(set(views(outline(rows))))


def shape_name(rows):
    return min(views(outline(rows)))


def arrangement_name(rows):
    def renamed(text):
        order = "".join(dict.fromkeys(re.findall("[0-6]", text)))
        return text.translate(str.maketrans(order, "abcdefg"[: len(order)]))

    return min(map(renamed, views(rows)))


def tile_places(rows):
    pairs = (pair for row in (*rows, *turned(rows)) for pair in itertools.pairwise(row))
    return Counter("".join(sorted(pair)) for pair in pairs if "." not in pair)


def is_valid(rows):
    marks = sorted("".join(rows).replace(".", ""))
    return marks == sorted("0123456" * 8) and tile_places(rows) == dict.fromkeys(ALL_TILES, 3)


def marks_of(rows):
    return {(x, y): mark for y, row in enumerate(rows) for x, mark in enumerate(row) if mark != "."}


def is_connected(rows):
    left = set(marks_of(rows))
    stack = [left.pop()]
    while stack:
        x, y = stack.pop()
        near = left & {(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)}
        left -= near
        stack += near
    return not left


def accept_arrangements(boards, given):
    for rows in boards:
        assert is_valid(rows)
        assert outline(rows) == outline(given)
    assert len({arrangement_name(rows) for rows in [given, *boards]}) == len(boards) + 1


def accept_shapes(boards):
    for rows in boards:
        assert is_valid(rows)
        assert is_connected(rows)
    assert len({shape_name(rows) for rows in [PUBLISHED, *boards]}) == len(boards) + 1
    orders = [symmetries(rows) for rows in boards]
    assert orders == sorted(orders, reverse=True)


def accept_layout(moves, rows):
    free, tiles = marks_of(rows), set(ALL_TILES)
    for move in moves:
        tile, *numbers = re.fullmatch(r"(\d\d)@(\d+),(\d+):(\d+),(\d+)", move).groups()
        x, y, other_x, other_y = map(int, numbers)
        assert abs(x - other_x) + abs(y - other_y) == 1
        assert free.pop((x, y), "") + free.pop((other_x, other_y), "") == tile
        assert tile in tiles
        tiles.remove(tile)


def placements(rows):
    """Each as the set of its tile and its two squares, by their names."""
    marks = marks_of(rows)
    return [
        frozenset(["".join(sorted(marks[x, y] + marks[other])), f"{x},{y}", f"{other[0]},{other[1]}"])
        for x, y in marks
        for other in [(x + 1, y), (x, y + 1)]
        if other in marks
    ]


def most_tiles(rows):
    """By trying every layout, so for small boards alone."""

    @cache
    def best(open_places):
        if not open_places:
            return 0
        first, rest = open_places[0], open_places[1:]
        return max(best(rest), 1 + best(tuple(place for place in rest if not place & first)))

    return best(tuple(placements(rows)))


def fully_symmetric_shapes(side):
    """The names of those with the right counts, by trying every way to fill an eighth of a box."""
    rings = [abs(2 * index + 1 - side) for index in range(side)]
    box = [[(min(x, y), max(x, y)) for x in rings] for y in rings]
    sizes = Counter(orbit for row in box for orbit in row)
    small, large = ([orbit for orbit in sizes if sizes[orbit] == size] for size in (4, 8))
    names = set()
    for number in range(8):
        choices = itertools.combinations(large, number), itertools.combinations(small, 14 - 2 * number)
        for eights, fours in itertools.product(*choices):
            chosen = {*eights, *fours}
            rows = ["".join("0" if orbit in chosen else "." for orbit in row) for row in box]
            across = sum(len(run) - 1 for row in rows for run in row.replace(".", " ").split())
            if 2 * across == 84 and is_connected(rows):
                names.add(shape_name(rows))
    return names
