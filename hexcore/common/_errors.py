"""The errors that bad input raises. Each message is one line."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import Self

Where = str | tuple[str, int]  # a field, or an entry of one that is a list


class InputError(ValueError):
    """What a user gave cannot be used. The command line prints these, and nothing else, as one line."""

    field = ""
    index: int | None = None
    cure = ""
    plain_fault = ""  # for those who have no file before them, where `fault` speaks of one

    @cached_property
    def fault(self) -> str:
        return str(self)

    @classmethod
    def of(cls, fault: str, cure: str) -> Self:
        """For a value whose field only a caller knows."""
        return cls.at("", fault, cure)

    @classmethod
    def at(cls, where: Where, fault: str, cure: str, plain_fault: str = "") -> Self:
        """Its message is `field[index]: fault; cure`."""
        error = cls(f"{where_text(where)}: " * bool(where) + fault + f"; {cure}" * bool(cure))
        error.field, error.index = (where, None) if isinstance(where, str) else where
        error.fault, error.cure, error.plain_fault = fault, cure, plain_fault
        return error


class PositionError(InputError):
    """A position, a game's name or an option is not valid."""

    __module__ = "hexcore"


class DeadRulesError(PositionError):
    """Each option is valid, but together they allow no move after the opening."""


class MoveError(InputError):
    """A move cannot be read, or cannot be played here."""

    __module__ = "hexcore"


class UnknownTilesError(InputError):
    """The answer depends on tiles that the position does not list."""

    __module__ = "hexcore"


class UnknownDrawError(MoveError, UnknownTilesError):
    """A move lacks the `+tile` that it drew, which is both a fault in the move and an unknown tile."""


def where_text(where: Where) -> str:
    return where if isinstance(where, str) else f"{where[0]}[{where[1]}]"


@contextmanager
def prefixing(name: str, kind: type[ValueError] = ValueError) -> Iterator[None]:
    """Raises any ValueError again as `kind`, after the name of the value that was being read."""
    try:
        yield
    except ValueError as error:
        raise kind(f"{name}: {error}") from None


def quoted(value: object) -> str:
    """A user's value, short and without control characters, for use in a message."""
    try:
        text = repr(value)
    except ValueError:  # an integer with more digits than Python will print
        return "that number"
    return text if len(text) <= 50 else text[:47] + "..."


def suggestion(name: str, known: Iterable[str]) -> str:
    """The cure for an unknown name: the nearest known one, or else all of them."""
    from difflib import get_close_matches

    names = list(known)
    typed = name[:50].lower()
    longer = [each for each in names if each[:-1] == typed]  # these are all equally near
    nearest = longer or get_close_matches(typed, names, n=1, cutoff=0.6)
    return f"did you mean {' or '.join(map(repr, nearest))}?" if nearest else "use one of " + ", ".join(names)
