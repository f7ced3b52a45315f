"""Output, progress and Ctrl-C."""

import csv
import io
import json
import re
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

import click

from hexcore.common import printable

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")  # but for tabs and newlines
# Where the separator is a semicolon or a tab, our quotes do not hold, so a cell may start inside ours.
_BEFORE_FORMULA = re.compile(r'(?<![^;\t\n])(?=(?:[^\S\t\n]|")*[-+=@])')


def print_json(value: object) -> None:
    click.echo(json.dumps(value, allow_nan=False))


def print_csv_row(cells: Sequence[object]) -> None:
    row = io.StringIO()
    csv.writer(row, lineterminator="\n").writerow(
        _as_text(cell) if isinstance(cell, str) else cell for cell in cells
    )
    click.echo(row.getvalue(), nl=False)


def _as_text(cell: str) -> str:
    """An apostrophe keeps a spreadsheet from running it as a formula."""
    cell = _CONTROL.sub(lambda match: printable(match[0]), re.sub(r"\r\n?", "\n", cell))
    return _BEFORE_FORMULA.sub("'", cell)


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
