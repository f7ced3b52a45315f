"""Strict JSON, from text as editors save it."""

import json
import math
import re
from typing import Any

from hexcore.common import PositionError, quoted
from hexcore.formats._cures import PICK_A_LINE, cure_for

MAX_BYTES = 1 << 20
_MAX_DEPTH = 32
_STRING_OR_BRACKET = re.compile(r'"(?:[^"\\]++|\\.)*+"?|[][{}]', re.DOTALL)


def decode(data: str | bytes) -> str:
    """Text from UTF-8, UTF-16 or UTF-32, with or without a BOM, or else from Windows-1252."""
    if isinstance(data, str):
        return data.lstrip("\ufeff")
    encoding = json.detect_encoding(data)
    for attempt in (encoding, "cp1252") if encoding == "utf-8" else (encoding,):
        try:
            return data.decode(attempt).lstrip("\ufeff")
        except UnicodeDecodeError:
            continue
    raise PositionError("this is not text; save the file as UTF-8")


def read_object(data: str | bytes) -> dict[str, Any]:
    if len(data.encode(errors="replace") if isinstance(data, str) else data) > MAX_BYTES:
        start = data if isinstance(data, str) else data.decode(json.detect_encoding(data), "replace")
        has_lines = re.search(r"\}\s*\n\s*\{", start)
        raise PositionError(
            PICK_A_LINE if has_lines else "a position may be 1 MiB at most; shorten its comment or meta"
        )
    text = decode(data)
    if not text.strip():
        raise PositionError("the file is empty; `hexsolve new` prints a position to start from")
    _check_depth(text)
    try:
        value = json.loads(
            text,
            object_pairs_hook=unique_keys,
            parse_constant=_finite,
            parse_float=_finite,
            parse_int=_integer,
        )
    except json.JSONDecodeError as error:
        raise PositionError(
            f"broken JSON at line {error.lineno}, column {error.colno}: {cure_for(error)}"
        ) from None
    if not isinstance(value, dict):
        raise PositionError('a position is a JSON object; write {"game": ..., "hands": ...}')
    return value


def _check_depth(text: str) -> None:
    depth = 0
    for token in _STRING_OR_BRACKET.finditer(text):
        depth += (token[0] in "[{") - (token[0] in "]}")
        if depth > _MAX_DEPTH:
            raise PositionError(f"the JSON is nested over {_MAX_DEPTH} levels deep; flatten it")


def unique_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """A hook for `json.loads`, which would drop the first of two in silence."""
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found:
            raise PositionError(f"the key {quoted(key)} is repeated; keep one")
        found[key] = value
    return found


def _finite(text: str) -> float:
    if not math.isfinite(number := float(text)):
        raise PositionError(f"{quoted(text)} is not a number in JSON; write a finite one")
    return number


def _integer(text: str) -> int:
    if len(text) > 1000:
        raise PositionError(f"the number {quoted(text)} is too long; shorten it, or put it in quotes")
    return int(text)
