"""Tables, fitted to the terminal. Names give way; figures never do."""

import shutil
import sys
from collections.abc import Sequence

import click

_GAP = "  "
_SHORTEST_NAME = 16
_CUT = ".."


def print_columns(
    headers: Sequence[str], rows: Sequence[Sequence[str]], numeric: Sequence[str] = (), names: int = 0
) -> None:
    """The columns named in `numeric` are set to the right. The first `names` of them may be shortened.

    A table that is still too wide is printed in parts, each with the names, or else the first column.
    """
    from rich.cells import cell_len

    room = shutil.get_terminal_size().columns if sys.stdout.isatty() else sys.maxsize
    columns = [list(cells) for cells in zip(headers, *rows, strict=True)]

    def width_of(part: list[list[str]]) -> int:
        return sum(max(map(cell_len, cells)) + len(_GAP) for cells in part) - len(_GAP)

    if names and width_of(columns) > room:
        spare = (room - width_of(columns[names:])) // names - len(_GAP)
        columns[:names] = [_shortened(cells, max(spare, _SHORTEST_NAME)) for cells in columns[:names]]
    leading = columns[: names or 1]
    parts = [leading.copy()]
    for cells in columns[len(leading) :]:
        if len(parts[-1]) > len(leading) and width_of([*parts[-1], cells]) > room:
            parts.append(leading.copy())
        parts[-1].append(cells)
    click.echo("\n\n".join(_laid_out(part, numeric) for part in parts))


def _shortened(names: list[str], width: int) -> list[str]:
    """In the middle, since names that begin alike mostly differ at the end. None is made like another."""
    head = (width - len(_CUT)) // 2
    tail = width - len(_CUT) - head
    short = [name if len(name) <= width else name[:head] + _CUT + name[-tail:] for name in names]
    return short if len(set(short)) == len(set(names)) else names


def _laid_out(columns: list[list[str]], numeric: Sequence[str]) -> str:
    from rich.cells import cell_len

    def padded(cells: list[str]) -> list[str]:
        width = max(map(cell_len, cells))
        spaces = [" " * (width - cell_len(cell)) for cell in cells]
        pairs = zip(spaces, cells, strict=True)
        return [space + cell if cells[0] in numeric else cell + space for space, cell in pairs]

    return "\n".join(_GAP.join(row).rstrip() for row in zip(*map(padded, columns), strict=True))
