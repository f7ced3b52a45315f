"""Reading and writing the user's files."""

import functools
import itertools
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO

import click

import hexcore
from cli._numbers import Whole
from hexcore._disk import replace_text
from hexcore._json import MAX_BYTES, decode

_MAX_DECODED = 64 * MAX_BYTES


def position_argument(command: Callable[..., Any]) -> Callable[..., Any]:
    """Gives a command FILE, --ply and --game, and passes it the `state` that they pick."""

    @click.argument("file")
    @click.option("--ply", type=Whole(min=0), help="Use a record's position after this many moves.")
    @click.option("--game", "line", type=Whole(min=1), help="Use this line of games.jsonl, from 1.")
    @functools.wraps(command)
    def with_state(file: str, ply: int | None, line: int | None, **others: Any) -> Any:
        with naming(file):
            return command(state=read_state(file, ply, line), **others)

    return with_state


def read_state(file: str, ply: int | None = None, line: int | None = None) -> hexcore.State:
    with _opened(file) as stream:
        state = hexcore.loads(stream.read(MAX_BYTES + 1) if line is None else line_of(stream, line))
    if ply is not None:
        played = len(state.history)
        if ply > played:
            raise hexcore.PositionError(f"--ply: the record has {played} moves; pick one from 0 to {played}")
        for _ in range(played - ply):
            state.undo()
    return state


def read_text(file: str) -> str:
    """A small text file, in whichever encoding an editor saved it."""
    with _opened(file) as stream, naming(file):
        data = stream.read(MAX_BYTES + 1)
        if len(data) > MAX_BYTES:
            raise hexcore.PositionError("the file is over 1 MiB; check that it is the right one")
        return decode(data)


def write_atomically(file: str | Path, text: str) -> None:
    """Replaces a file in one step, through any link. A device or a pipe is written to instead."""
    if os.path.exists(file) and not os.path.isfile(file):
        Path(file).write_text(text, encoding="utf-8")
        return
    target = Path(file).resolve()
    try:
        replace_text(target, text, draft=target.with_name(f".{target.name}.{os.getpid()}.tmp"))
    except OSError as error:
        raise click.ClickException(f"{file}: cannot write it: {error.strerror}") from None


def protect_input(svg_file: str, source: str, what: str) -> None:
    if os.path.isfile(svg_file) and os.path.isfile(source) and os.path.samefile(svg_file, source):
        raise click.UsageError(f"--svg: {svg_file} is the {what} itself; name another file")


@contextmanager
def _opened(file: str) -> Iterator[BinaryIO]:
    if file == "-" and sys.stdin is None:
        raise click.ClickException("standard input is closed; give a file's name")
    if file == "-":
        yield sys.stdin.buffer
    else:
        with open(file, "rb") as stream:
            yield stream


@contextmanager
def naming(file: str) -> Iterator[None]:
    try:
        yield
    except (hexcore.PositionError, hexcore.MoveError, hexcore.UnknownTilesError) as error:
        raise click.ClickException(f"{'standard input' if file == '-' else file}: {error}") from None


def line_of(stream: BinaryIO, wanted: int) -> str | bytes:
    first = stream.readline(MAX_BYTES + 2)
    lines: Iterator[str | bytes] = itertools.chain([first], iter(lambda: stream.readline(MAX_BYTES + 2), b""))
    if b"\0" in first[:4]:  # UTF-16, whose lines do not end on a byte
        lines = iter(decode(first + stream.read(_MAX_DECODED)).split("\n"))
    number = 0
    for number, line in enumerate(filter(lambda line: line.strip(), lines), 1):
        if number == wanted:
            return line
        if len(line) > MAX_BYTES + 1:  # it was cut short, and its rest would count as another game
            raise hexcore.PositionError(f"line {number} is over 1 MiB; check that it is the right file")
    raise hexcore.PositionError(f"--game: the file has {number} games; pick one from 1 to {number}")
