import functools
import itertools
import threading
from collections.abc import Callable
from pathlib import Path

import click

from cli._files import _naming, read_text, write_atomically
from cli._options import Seconds, json_option, seed_option
from cli._terminal import print_json, status_line, stopping_on_interrupt
from cli.main import INTERRUPTED, NOT_FINISHED
from hexcore._squares import MAX_PLACEMENTS
from hexcore.drawing._captions import counted
from search import puzzles
from search.puzzles._grid import COPIES, PAIRS, PLACES, SQUARES, Rows, rows_from

_PROPERTIES = {
    "squares": f"{SQUARES} squares",
    "pairs": f"{PAIRS} neighbouring pairs",
    "symbols": f"each symbol {COPIES} times",
    "tiles": f"each tile in {PLACES} places",
    "connected": "connected",
    "playable": f"playable: {MAX_PLACEMENTS} neighbouring pairs at most",
}


def _read_board(ctx: click.Context, param: click.Parameter, file: str | None) -> Rows | None:
    if file is None:
        return None
    with _naming(file):
        return rows_from(read_text(file))


_board_argument = click.argument("board", required=False, callback=_read_board)
_svg_option = click.option(
    "--svg", metavar="OUT", help="Also draw the answer in this file; - prints the picture alone."
)
_time_option = click.option("--time", type=Seconds(), help="Stop after this long, with the boards so far.")
_out_option = click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Also save each board in this folder, as board-N.txt with the next free N.",
)


@click.group()
def puzzle() -> None:
    """Answer the puzzles in Heptalion's rulebook.

    A BOARD is a text file with a row on each line: 0 to 6 for a square's symbol, and a dot for no square.
    Without one, the published board is used.
    """


@puzzle.command()
@_board_argument
@json_option
@_svg_option
def check(board: Rows | None, as_json: bool, svg: str | None) -> None:
    """Say which properties a board has, and where it fails."""
    _check_outputs(as_json, svg)
    report = puzzles.check(board)
    lines = [*report.board, ""]
    for name, faults in report.faults.items():
        lines += [
            f"{'no ' if faults else 'yes'}  {_PROPERTIES[name]}",
            *(f"       {line}" for line in faults),
        ]
    verdict = f"The board is {'valid' if report.valid else 'not valid'}."
    lines += ["", f"{verdict} Its shape has {_symmetry(report.symmetries)}."]
    _answer(report, lines, as_json, svg)


@puzzle.command()
@_board_argument
@json_option
@_svg_option
def pack(board: Rows | None, as_json: bool, svg: str | None) -> None:
    """Lay as many tiles as fit, and say why no more do."""
    _check_outputs(as_json, svg)
    with status_line() as show:
        show("Packing")
        packing = puzzles.pack(board)
    lines = [f"The most that fit: {counted(packing.tiles, 'tile')}.", packing.reason, ""]
    if packing.moves:
        lines += [" ".join(packing.moves[first : first + 6]) for first in range(0, packing.tiles, 6)] + [""]
    _answer(packing, [*lines, f"Left over: {' '.join(packing.unused) or 'none'}"], as_json, svg)


@puzzle.command()
@_board_argument
@click.option("--count", type=click.IntRange(min=1), default=1, show_default=True, help="How many to find.")
@seed_option
@_time_option
@json_option
@_svg_option
@_out_option
def symbols(
    board: Rows | None,
    count: int,
    seed: int | None,
    time: float | None,
    as_json: bool,
    svg: str | None,
    out: Path | None,
) -> int:
    """Find other valid arrangements of symbols on a board's shape."""
    return _find(functools.partial(puzzles.symbols, board, count, seed, time=time), as_json, svg, out)


@puzzle.command()
@click.option(
    "--count",
    type=click.IntRange(min=1),
    help="How many to find.  [default: all with 8 symmetries; 10 with fewer]",
)
@click.option("--symmetry", type=click.Choice([8, 4, 2, 1]), help="Keep to shapes with so many symmetries.")
@seed_option
@_time_option
@json_option
@_svg_option
@_out_option
def shapes(
    count: int | None,
    symmetry: int | None,
    seed: int | None,
    time: float | None,
    as_json: bool,
    svg: str | None,
    out: Path | None,
) -> int:
    """Find valid boards of other shapes, the most symmetric first."""
    search = functools.partial(puzzles.shapes, count, seed, symmetry=symmetry, time=time)
    return _find(search, as_json, svg, out)


def _find(search: Callable[..., puzzles.Boards], as_json: bool, svg: str | None, out: Path | None) -> int:
    _check_outputs(as_json, svg)
    if out:
        out.mkdir(parents=True, exist_ok=True)
    stop = threading.Event()
    with status_line() as show, stopping_on_interrupt(stop.set):
        show("Searching")
        found = search(progress=lambda number: show(f"Found {counted(number, 'board')}"), until=stop)
    if out:
        _save(found.boards, out)
    _answer(found, _board_lines(found), as_json, svg)
    return INTERRUPTED if stop.is_set() else 0 if found.finished else NOT_FINISHED


def _board_lines(found: puzzles.Boards) -> list[str]:
    if len(found.boards) == 1 and found.finished:  # bare, so that the output is a board file
        return list(found.boards[0])
    lines = []
    for number, (rows, symmetries) in enumerate(zip(found.boards, found.symmetries, strict=True), 1):
        lines += [f"Board {number}, on a shape with {_symmetry(symmetries)}", *rows, ""]
    return [*lines, found.reason]


def _symmetry(symmetries: int) -> str:
    return "no symmetry" if symmetries == 1 else f"{symmetries} symmetries"


def _save(boards: tuple[Rows, ...], folder: Path) -> None:
    paths = (folder / f"board-{number}.txt" for number in itertools.count(1))
    for rows, path in zip(boards, (path for path in paths if not path.exists()), strict=False):
        write_atomically(path, "\n".join(rows) + "\n")


def _check_outputs(as_json: bool, svg: str | None) -> None:
    if as_json and svg == "-":
        raise click.UsageError("--json and --svg - both print; give --svg a file's name")


def _answer(
    answer: puzzles.Boards | puzzles.Packing | puzzles.Report,
    lines: list[str],
    as_json: bool,
    svg: str | None,
) -> None:
    if as_json:
        print_json(answer.as_json())
    else:
        click.echo(answer.svg() if svg == "-" else "\n".join(lines))
    if svg is not None and svg != "-":  # last, so that a bad file name does not lose the answer
        write_atomically(svg, answer.svg() + "\n")
