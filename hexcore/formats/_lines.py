"""Files with a game on each line."""

import codecs
import itertools
from collections.abc import Iterator
from typing import BinaryIO

from hexcore.common import PositionError
from hexcore.formats._json import MAX_BYTES, decode

_MAX_DECODED = 64 * MAX_BYTES


def lines_of(stream: BinaryIO) -> Iterator[str | bytes]:
    """Those that are not blank, as they arrive. One that is over 1 MiB is cut short, but is still over."""
    first = stream.readline(MAX_BYTES + 2 + len(codecs.BOM_UTF8))
    if b"\0" in first[:4]:  # UTF-16, whose lines do not end on a byte
        yield from filter(str.strip, decode(first + stream.read(_MAX_DECODED)).split("\n"))
        return
    is_a_start, rest = True, iter(lambda: stream.readline(MAX_BYTES + 2), b"")
    for piece in itertools.chain([first.removeprefix(codecs.BOM_UTF8)], rest):
        if is_a_start and piece.strip():
            yield piece
        is_a_start = piece.endswith(b"\n")


def line_of(stream: BinaryIO, wanted: int) -> str | bytes:
    """A line by its number, from 1. Blank lines do not count."""
    number = 0
    for number, line in enumerate(lines_of(stream), 1):
        if number == wanted:
            return line
        if len(line) > MAX_BYTES + 1:
            raise PositionError(f"line {number} is over 1 MiB; check that it is the right file")
    raise PositionError(f"--game: the file has {number} games; pick one from 1 to {number}")
