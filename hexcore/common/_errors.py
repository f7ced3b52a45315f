"""The errors that bad input raises. Each message is one line."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager


class InputError(ValueError):
    """What a user gave cannot be used. The command line prints these, and nothing else, as one line."""


class PositionError(InputError):
    """A position, a game's name or an option is not valid."""

    __module__ = "hexcore"


class MoveError(InputError):
    """A move cannot be read, or cannot be played here."""

    __module__ = "hexcore"


class UnknownTilesError(InputError):
    """The answer depends on tiles that the position does not list."""

    __module__ = "hexcore"


class UnknownDrawError(MoveError, UnknownTilesError):
    """A move lacks the `+tile` that it drew, which is both a fault in the move and an unknown tile."""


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
