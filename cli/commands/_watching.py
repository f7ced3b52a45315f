"""What the commands that play many games share."""

import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING

import click

from cli.commands._numbers import Whole
from cli.terminal import catching_interrupt, print_columns

if TYPE_CHECKING:
    from search.tournament.wording import Section

_Show = Callable[[int, int, str], None]  # the games played, those planned, and a few words

jobs_option = click.option(
    "--jobs", type=Whole(1, 1024), default=1, show_default=True, help="Local processes."
)
scheduler_option = click.option(
    "--scheduler", metavar="ADDRESS", help="Play on the workers of this Dask scheduler."
)


def warn(warning: str) -> None:
    click.echo(f"Warning: {warning}", err=True)


def print_report(heading: str, sections: "list[Section]", notes: list[str]) -> None:
    click.echo(heading)
    for section in sections:
        click.echo(f"\n{section.title}")
        print_columns(section.headers, section.rows, section.headers[section.names :], section.names)
    if notes:
        click.echo("\n" + "\n".join(notes))


@contextmanager
def watching() -> Iterator[tuple[_Show, threading.Event]]:
    """Once play has begun, Ctrl-C ends it with a report. Before that, it just ends the command."""
    stop, playing = threading.Event(), False
    with _progress_bar() as draw, ExitStack() as stack:

        def show(played: int, planned: int, words: str) -> None:
            nonlocal playing
            if not playing:
                stack.enter_context(catching_interrupt(stop))
                playing = True
            draw(played, planned, words)

        yield show, stop


@contextmanager
def _progress_bar() -> Iterator[_Show]:
    if not sys.stderr.isatty():
        yield lambda played, planned, words: None
        return
    from rich import progress
    from rich.console import Console

    columns = progress.BarColumn(), progress.MofNCompleteColumn(), progress.TimeRemainingColumn()
    summary = progress.TextColumn("{task.description}", markup=False)
    with progress.Progress(*columns, summary, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("", total=None)
        yield lambda played, planned, words: bar.update(
            task, completed=played, total=planned, description=words
        )
