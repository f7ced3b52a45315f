"""Reading and writing the user's files."""

import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

import click

import hexcore
from hexcore.common import replace_text
from hexcore.formats import MAX_BYTES, decode, line_of, lines_of


def read_state(file: str, ply: int | None = None, line: int | None = None) -> hexcore.State:
    with _opened(file) as stream:
        return state_from(stream.read(MAX_BYTES + 1) if line is None else line_of(stream, line), ply, file)


def lines_in(file: str) -> Iterator[str | bytes]:
    """Those of a JSON Lines file."""
    with _opened(file) as stream:
        lines = lines_of(stream)
        first = next(lines, None)
        if first is None:
            raise hexcore.PositionError("the file is empty; give it one position on each line")
        if first.strip() in ("{", "[", b"{", b"["):
            raise hexcore.PositionError(
                "--all needs a whole position on each line, and the first has only a bracket"
            )
        yield first
        yield from lines


def state_from(text: str | bytes, ply: int | None, source: str) -> hexcore.State:
    state = hexcore.loads(text)
    if ply is not None and ply > (played := len(state.history)):
        raise hexcore.PositionError(f"--ply: the record has {played} moves; pick one from 0 to {played}")
    state = state if ply is None else state.up_to(ply)
    warn_of(state.warnings(), source)
    return state


def warn_of(warnings: Iterable[str], file: str) -> None:
    for warning in warnings:
        click.echo(f"Warning: {_name_of(file)}: {warning}", err=True)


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
        raise click.ClickException(f"{_name_of(file)}: {error}") from None


def _name_of(file: str) -> str:
    return "standard input" if file == "-" else file
