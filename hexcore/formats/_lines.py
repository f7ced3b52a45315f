"""Files with a game on each line."""

import codecs
import io
import json
import re
from collections.abc import Iterator
from typing import Any, BinaryIO

from hexcore.common import PositionError, counted
from hexcore.formats._json import MAX_BYTES

_NO_GAME = re.compile(r"\s*($|#|//|```)")  # a blank line, a comment or a fence


def lines_of(stream: BinaryIO) -> Iterator[str | bytes]:
    """Those that may be games, as they arrive. One that is over 1 MiB is cut short, but is still over."""
    source: Any = stream if hasattr(stream, "peek") else io.BufferedReader(stream)
    encoding = json.detect_encoding(source.peek(4)[:4])
    if encoding == "utf-8-sig":
        source.read(len(codecs.BOM_UTF8))
    keeps_bytes = encoding.startswith("utf-8")  # for the reader of positions to decode
    is_a_start = True
    with io.TextIOWrapper(source, "latin-1" if keeps_bytes else encoding, errors="replace") as text:
        while piece := text.readline(MAX_BYTES + 2):
            if is_a_start and not _NO_GAME.match(piece):
                yield piece.encode("latin-1") if keeps_bytes else piece
            is_a_start = piece.endswith("\n")


def line_of(stream: BinaryIO, wanted: int) -> str | bytes:
    """A game by its number, from 1."""
    number = 0
    for number, line in enumerate(lines_of(stream), 1):
        if number == wanted:
            return line
        if len(line) > MAX_BYTES + 1:
            raise PositionError(f"line {number} is over 1 MiB; check that it is the right file")
        if not _marks_of(line).lstrip("\ufeff\xef\xbb\xbf \t").startswith("{"):
            raise PositionError(
                f"--game: line {number} is no game, so it is not clear which is number {wanted}; "
                "remove it, and keep each game whole on a line"
            )
    if not number:
        raise PositionError("the file is empty; give it one position on each line")
    raise PositionError(f"--game: the file has {counted(number, 'game')}; pick one from 1 to {number}")


def _marks_of(line: str | bytes) -> str:
    """Good enough to find ASCII in."""
    return line if isinstance(line, str) else line.decode("latin-1")
