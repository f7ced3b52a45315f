from functools import partial

from hexcore._errors import prefixing


class TournamentError(ValueError):
    """A tournament cannot start or go on. The message is one line."""

    __module__ = "search.tournament"


blaming = partial(prefixing, kind=TournamentError)
