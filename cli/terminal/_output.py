"""Output, progress and Ctrl-C."""

import csv
import io
import json
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

import click

from hexcore.common import printable


def print_json(value: object) -> None:
    click.echo(json.dumps(value, allow_nan=False))


def print_csv_row(cells: Sequence[object]) -> None:
    row = io.StringIO()
    csv.writer(row, lineterminator="").writerow(
        _as_text(cell) if isinstance(cell, str) else cell for cell in cells
    )
    click.echo(row.getvalue())


def _as_text(cell: str) -> str:
    """An apostrophe keeps a spreadsheet from running it as a formula."""
    return "'" * cell.lstrip().startswith(("=", "+", "-", "@")) + printable(cell)


def print_columns(headers: Sequence[str], rows: Sequence[Sequence[str]], numeric: Sequence[str] = ()) -> None:
    """Cells are plain text, never markup. The columns named in `numeric` are set to the right."""
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    columns = Table(box=None, pad_edge=False)
    for header in headers:
        last = header == headers[-1]
        columns.add_column(Text(header), justify="right" if header in numeric else "left", no_wrap=not last)
    for row in rows:
        columns.add_row(*map(Text, row))
    console = Console(width=None if sys.stdout.isatty() else 1000)
    with console.capture() as captured:
        console.print(columns)
    click.echo("\n".join(line.rstrip() for line in captured.get().splitlines()))


@contextmanager
def status_line() -> Iterator[Callable[[str], None]]:
    """Yields a function that shows progress on standard error, if that is a terminal."""
    if not sys.stderr.isatty():
        yield lambda text: None
        return
    from rich.console import Console
    from rich.text import Text

    with Console(stderr=True).status("") as status:
        yield lambda text: status.update(Text(text))


@contextmanager
def catching_interrupt(interrupted: threading.Event | None = None) -> Iterator[threading.Event]:
    """Yields an event that Ctrl-C sets, in place of raising an exception."""
    event = interrupted or threading.Event()
    before = signal.signal(signal.SIGINT, lambda *_: event.set())
    try:
        yield event
    finally:
        signal.signal(signal.SIGINT, before)
