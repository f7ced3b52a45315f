"""Files with a game on each line."""

import itertools
from collections.abc import Iterator
from typing import BinaryIO

from hexcore.common import PositionError
from hexcore.formats._json import MAX_BYTES, decode

_MAX_DECODED = 64 * MAX_BYTES


def line_of(stream: BinaryIO, wanted: int) -> str | bytes:
    """A line by its number, from 1. Blank lines do not count."""
    first = stream.readline(MAX_BYTES + 2)
    lines: Iterator[str | bytes] = itertools.chain([first], iter(lambda: stream.readline(MAX_BYTES + 2), b""))
    if b"\0" in first[:4]:  # UTF-16, whose lines do not end on a byte
        lines = iter(decode(first + stream.read(_MAX_DECODED)).split("\n"))
    number = 0
    for number, line in enumerate(filter(lambda line: line.strip(), lines), 1):
        if number == wanted:
            return line
        if len(line) > MAX_BYTES + 1:  # it was cut short, and its rest would count as another game
            raise PositionError(f"line {number} is over 1 MiB; check that it is the right file")
    raise PositionError(f"--game: the file has {number} games; pick one from 1 to {number}")
