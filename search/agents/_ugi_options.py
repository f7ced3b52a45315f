"""Checks the options chosen for a program against those that it lists."""

import re
from collections.abc import Iterable, Mapping

from hexcore.common import quoted, read_integer, suggestion

_OPTION = re.compile(r"option\s+name\s+(.+?)\s+type\s+(\w+)(.*)")
_REFUSAL = re.compile(
    r"(info\s+string\s+)?(error|no such|unknown|unrecogni[sz]ed|invalid|unsupported)\b", re.I
)


class Offer:
    """The options in a program's greeting. Names and choices are the same in any case."""

    def __init__(self, greeting: Iterable[str]) -> None:
        matches = [match for match in map(_OPTION.match, greeting) if match]
        self._options = {match[1].lower(): match for match in matches}

    def __contains__(self, name: str) -> bool:
        return name.lower() in self._options

    def check(self, chosen: Mapping[str, str]) -> None:
        """Raises ValueError."""
        for name, value in chosen.items():
            if name not in self:
                cure = suggestion(name, self._options) if self._options else "it lists none"
                raise ValueError(f"the program has no option {quoted(name)}; {cure}")
            _, kind, rest = self._options[name.lower()].groups()
            if fault := _fault(value, kind, rest):
                raise ValueError(f"option {name}: {quoted(value)} is not {fault}")


def is_refusal(line: str) -> bool:
    """The protocol has no way to refuse, so this goes by the words that engines use."""
    return bool(_REFUSAL.match(line))


def _fault(value: str, kind: str, rest: str) -> str | None:
    choices = [each.strip().lower() for each in re.split(r"\svar\s", rest)[1:]]
    choices = ["true", "false"] if kind == "check" else choices
    if choices and value.lower() not in choices:
        return f"a choice; {suggestion(value, choices)}"
    if kind == "spin" and (limits := re.search(r"\smin\s+(-?\d+)\s+max\s+(-?\d+)", rest)):
        try:
            is_within = int(limits[1]) <= read_integer(value) <= int(limits[2])
        except ValueError:
            is_within = False
        return None if is_within else f"a whole number from {limits[1]} to {limits[2]}"
    return None
