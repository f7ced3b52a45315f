from collections.abc import Iterator
from contextlib import contextmanager


class TournamentError(ValueError):
    """A tournament cannot start or go on. The message is one line."""

    __module__ = "search.tournament"


@contextmanager
def blaming(what: str) -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise TournamentError(f"{what}: {error}") from None
