"""Names, numbers and truth values as people type them. Each reader raises ValueError."""

import math
import re
import unicodedata
from typing import Any, SupportsInt

from hexcore.common._errors import InputError, quoted

_DASHES = dict.fromkeys([0x2010, 0x2011, 0x2012, 0x2013, 0x2014, 0x2212], "-")
_INVISIBLE = dict.fromkeys([0x200B, 0xFEFF])
_TRUTH = {
    "true": True,
    "yes": True,
    "on": True,
    "1": True,
    "false": False,
    "no": False,
    "off": False,
    "0": False,
}


def tidy(text: str) -> str:
    """Text without the spaces, capitals and look-alike characters that typing brings."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text).translate(_DASHES | _INVISIBLE)
    return "".join(text.lower().split())


def name_key(name: str) -> str:
    """What is left of a name without its case, spaces, hyphens and underscores."""
    return re.sub("[-_]", "", tidy(name))


def read_integer(value: object) -> int:
    if isinstance(value, str) and re.fullmatch(r"[-+]?[0-9]{1,18}(\.0*)?", tidy(value)):
        return int(tidy(value).partition(".")[0])
    if isinstance(value, float) and value.is_integer():
        return int(value)
    if hasattr(value, "__index__") and not isinstance(value, bool):
        return int(value.__index__())
    raise InputError.of(f"{quoted(value)} is not a whole number", "write one, such as 1")


def read_number(text: str) -> float:
    try:
        return float(tidy(text))
    except ValueError:
        raise ValueError(f"{quoted(text)} is not a number; write one, such as 0.5") from None


def read_positive(value: Any) -> float:
    try:
        number = float(value)
    except (TypeError, ValueError):
        number = math.nan
    if not 0 < number < math.inf:
        raise ValueError(f"{quoted(value)} is not a number above 0; write one, such as 0.5")
    return number


def read_count(value: object) -> int:
    if (number := read_integer(value)) < 1:
        raise ValueError(f"{quoted(value)} is too small; write 1 or more")
    return number


def read_truth(value: object) -> bool:
    if isinstance(value, str | SupportsInt) and tidy(str(value)) in _TRUTH:
        return _TRUTH[tidy(str(value))]
    raise ValueError(f"{quoted(value)} is neither true nor false; write one of those")
