"""Reads `NAME[:key=value,...]`."""

import math
import re
import shlex
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from hexcore.common import (
    prefixing,
    printable,
    quoted,
    read_count,
    read_number,
    read_positive,
    read_truth,
    suggestion,
)
from search.agents._turn import Clock
from search.evaluation import EvaluatorChoice
from search.levels import TOP_LEVEL, read_level
from search.searcher import SEARCHERS
from search.settings import SETTING_NAMES, read_setting

LIMITS = ("time", "nodes", "depth")
UGI_OPTION = "option."

_OUTSIDE_KEYS = ("startup", "log", "history")
_SEARCH_KEYS = (*LIMITS, "threads", "memory", "evaluator", "infer", *SETTING_NAMES)
_DECIDED_BY_LEVEL = (*LIMITS, "infer", *SETTING_NAMES)
_KEYS = {
    **dict.fromkeys(("random", "greedy", "lookahead"), ()),
    **dict.fromkeys(SEARCHERS, _SEARCH_KEYS),
    "auto": (*_SEARCH_KEYS, "level"),
    "python": ("path", "name", "time", *_OUTSIDE_KEYS),
    "ugi": ("cmd", *LIMITS, *_OUTSIDE_KEYS),
    "openspiel": (),  # the bot checks its own
}
_REQUIRED = {"python": ("path", "name"), "ugi": ("cmd",)}
_NEXT_KEY = r",\s*[\w. -]+="
# A value runs up to the next key, except that a command may hide one in quotes.
_PAIR = re.compile(
    rf"""\s*(?:(cmd)\s*=((?:'[^']*'|"(?:\\.|[^"\\])*"|\\.|(?!{_NEXT_KEY}).)*+)"""
    rf"|([\w. -]+)=((?:(?!{_NEXT_KEY}).)*+)),?",
    re.IGNORECASE | re.DOTALL,
)


@dataclass(frozen=True)
class Spec:
    kind: str
    options: dict[str, Any]
    label: str
    # What its options name, as a run read it at its start.
    evaluator: EvaluatorChoice | None = None
    file_digest: str | None = None

    @property
    def is_outside(self) -> bool:
        """Whether it is someone else's code, in a process of its own."""
        return self.kind in _REQUIRED

    @property
    def gets_history(self) -> bool:
        """Whether it is given its seat's record, and not only its view."""
        if self.is_outside:
            return bool(self.options.get("history", False))
        return self.kind in SEARCHERS and not self.is_held_back

    @property
    def is_held_back(self) -> bool:
        """Whether it plays at a level below the full engine's."""
        return self.kind == "auto" and self.options.get("level", TOP_LEVEL) < TOP_LEVEL

    @property
    def time(self) -> float | None:
        """For each move."""
        return float(self.options["time"]) if "time" in self.options else None

    @property
    def clock(self) -> Clock | None:
        """At the start of a game."""
        return Clock(*self.options["tc"]) if "tc" in self.options else None

    def picked(self, *keys: str) -> dict[str, Any]:
        return {key: self.options[key] for key in keys if key in self.options}


def parse_spec(text: str) -> Spec:
    """Raises ValueError."""
    if not isinstance(text, str):
        raise ValueError("an agent is text, such as 'greedy' or 'python:path=FILE,name=FUNCTION'")
    name, _, rest = text.strip().partition(":")
    kind = name.strip().lower()
    if kind not in _KEYS:
        raise ValueError(f"{quoted(name)} is not an agent; {suggestion(kind, _KEYS)}")
    typed = _split(rest)
    label = typed.pop("label", text.strip())
    options: dict[str, Any] = {key: _read(kind, key, value) for key, value in typed.items()}
    for key in _REQUIRED.get(kind, ()):
        if key not in options:
            raise ValueError(f"{key}= is missing, and a {kind} agent needs it")
    if "level" in options and (clashes := [key for key in _DECIDED_BY_LEVEL if key in options]):
        raise ValueError(f"a level decides how it thinks, so leave out level= or {clashes[0]}=")
    return Spec(kind, options, printable(label))


def _split(text: str) -> dict[str, str]:
    pairs: dict[str, str] = {}
    while text := text.strip():
        match = _PAIR.match(text)
        if not match:
            raise ValueError(f"{quoted(text)} has no value; write KEY=VALUE")
        key, value = (part.strip() for part in match.groups() if part is not None)
        key = UGI_OPTION + key[len(UGI_OPTION) :] if key.lower().startswith(UGI_OPTION) else key.lower()
        if key in pairs:
            raise ValueError(f"{key}= is given twice; keep one")
        if not (value := value.removesuffix(",")):
            raise ValueError(f"{key}= has no value; give it one")
        pairs[key], text = value, text[match.end() :]
    return pairs


def _read(kind: str, key: str, value: str) -> object:
    if kind == "ugi" and key.startswith(UGI_OPTION):
        return printable(value)
    if kind == "openspiel" and key != "tc":
        return value
    if key not in (keys := (*_KEYS[kind], "tc", "label")):
        raise ValueError(f"{quoted(key)} is not a key of {kind}; {suggestion(key, keys)}")
    if key in SETTING_NAMES:
        return read_setting(key, value)[1]
    with prefixing(key):
        return _READERS.get(key, str)(value)


def _read_clock(text: str) -> list[float]:
    base, plus, rest = text.partition("+")
    increment = read_number(rest) if plus else 0.0
    if not 0 <= increment < math.inf:
        raise ValueError(f"{quoted(rest)} is no increment; write seconds, as in 10+0.1")
    return [read_positive(base), increment]


_READERS: dict[str, Callable[[str], object]] = {
    **dict.fromkeys(("time", "memory", "startup"), read_positive),
    **dict.fromkeys(("nodes", "depth", "threads"), read_count),
    **dict.fromkeys(("history", "infer"), read_truth),
    "cmd": shlex.split,
    "level": read_level,
    "tc": _read_clock,
}
