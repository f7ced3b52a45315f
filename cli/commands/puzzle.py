import functools
import itertools
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from cli.commands._numbers import Seconds, Whole
from cli.commands._options import json_option, seed_option
from cli.commands._picture_options import svg_option
from cli.files import naming, protect_input, read_text, write_atomically
from cli.status import INTERRUPTED, NOT_FINISHED
from cli.terminal import catching_interrupt, print_json, status_line
from hexcore.common import counted
from hexcore.games.heptalion.board import MAX_PLACEMENTS
from search import puzzles
from search.puzzles.grid import COPIES, PAIRS, PLACES, SQUARES, Rows, rows_from

_BOARD_FILE = "hexsolve.board_file"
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
    ctx.meta[_BOARD_FILE] = file
    with naming(file):
        return rows_from(read_text(file))


_board_argument = click.argument("board", required=False, callback=_read_board)


def _board_search(search: Callable[..., puzzles.Boards]) -> Callable[..., int]:
    """Makes a command of a search for boards, which is passed `seed`, `time`, `progress` and `until`."""

    @seed_option
    @click.option("--time", type=Seconds(), help="Stop after this long, with the boards so far.")
    @json_option
    @svg_option
    @click.option(
        "--out",
        type=click.Path(file_okay=False, path_type=Path),
        metavar="DIR",
        help="Also save each board in this folder, as board-N.txt with the next free N.",
    )
    @functools.wraps(search)
    def command(as_json: bool, svg_file: str | None, out: Path | None, **others: Any) -> int:
        _check_outputs(as_json, svg_file)
        if out:
            out.mkdir(parents=True, exist_ok=True)
        with status_line() as show, catching_interrupt() as stop:
            show("Searching")
            found = search(progress=lambda n: show(f"Found {counted(n, 'board')}"), until=stop, **others)
        if out:
            _save(found.boards, out)
        _answer(found, _board_lines(found), as_json, svg_file)
        return INTERRUPTED if stop.is_set() else 0 if found.finished else NOT_FINISHED

    return command


@click.group()
def puzzle() -> None:
    """Answer the puzzles in Heptalion's rulebook.

    A BOARD is a text file with a row on each line: 0 to 6 for a square's symbol, and a dot for no square.
    Without one, the published board is used.
    """


@puzzle.command()
@_board_argument
@json_option
@svg_option
def check(board: Rows | None, as_json: bool, svg_file: str | None) -> None:
    """Say which properties a board has, and where it fails."""
    _check_outputs(as_json, svg_file)
    report = puzzles.check(board)
    lines = [*report.board, ""]
    for name, faults in report.faults.items():
        lines += [
            f"{'no ' if faults else 'yes'}  {_PROPERTIES[name]}",
            *(f"       {line}" for line in faults),
        ]
    verdict = f"The board is {'valid' if report.valid else 'not valid'}."
    lines += ["", f"{verdict} Its shape has {_symmetry(report.symmetries)}."]
    _answer(report, lines, as_json, svg_file)


@puzzle.command()
@_board_argument
@json_option
@svg_option
def pack(board: Rows | None, as_json: bool, svg_file: str | None) -> None:
    """Lay as many tiles as fit, and say why no more do."""
    _check_outputs(as_json, svg_file)
    with status_line() as show:
        show("Packing")
        packing = puzzles.pack(board)
    lines = [f"The most that fit: {counted(packing.tiles, 'tile')}.", packing.reason, ""]
    if packing.moves:
        lines += [" ".join(packing.moves[first : first + 6]) for first in range(0, packing.tiles, 6)] + [""]
    _answer(packing, [*lines, f"Left over: {' '.join(packing.unused) or 'none'}"], as_json, svg_file)


@puzzle.command()
@_board_argument
@click.option("--count", type=Whole(min=1), default=1, show_default=True, help="How many to find.")
@_board_search
def symbols(**options: Any) -> puzzles.Boards:
    """Find other valid arrangements of symbols on a board's shape."""
    return puzzles.symbols(**options)


@puzzle.command()
@click.option(
    "--count",
    type=Whole(min=1),
    help="How many to find.  [default: all with 8 symmetries; 10 with fewer]",
)
@click.option("--symmetry", type=click.Choice([8, 4, 2, 1]), help="Keep to shapes with so many symmetries.")
@_board_search
def shapes(**options: Any) -> puzzles.Boards:
    """Find valid boards of other shapes, the most symmetric first."""
    return puzzles.shapes(**options)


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


def _check_outputs(as_json: bool, svg_file: str | None) -> None:
    if as_json and svg_file == "-":
        raise click.UsageError("--json and --svg - both print; give --svg a file's name")
    protect_input(svg_file or "", click.get_current_context().meta.get(_BOARD_FILE, ""), "board")


def _answer(
    answer: puzzles.Boards | puzzles.Packing | puzzles.Report,
    lines: list[str],
    as_json: bool,
    svg_file: str | None,
) -> None:
    if as_json:
        print_json(answer.as_json())
    else:
        click.echo(answer.svg() if svg_file == "-" else "\n".join(lines))
    if svg_file is not None and svg_file != "-":  # last, so that a bad file name does not lose the answer
        write_atomically(svg_file, answer.svg() + "\n")
