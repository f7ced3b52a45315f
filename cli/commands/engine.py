import sys
from collections.abc import Iterator
from functools import partial

import click

from hexcore.formats import MAX_BYTES


@click.command(short_help="Speak the Universal Game Interface.")
def engine() -> None:
    """Speak the Universal Game Interface on standard input and output.

    It plays games of two seats. A position is one line of JSON: see docs/tournaments.md.
    """
    from search.agents import Engine

    # Bound now, since sys.stdout is standard error while a user's evaluator runs on the other thread.
    Engine(partial(click.echo, file=sys.stdout)).serve(_lines())


def _lines() -> Iterator[str]:
    """Cuts a line short where it is too long to hold a valid position."""
    while line := sys.stdin.buffer.readline(2 * MAX_BYTES):
        yield line.decode("utf-8-sig", errors="replace")
        while line and not line.endswith(b"\n"):
            line = sys.stdin.buffer.readline(MAX_BYTES)
