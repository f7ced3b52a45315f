from functools import partial

from hexcore.common import prefixing


class TournamentError(ValueError):
    """A tournament cannot start or go on. The message is one line."""

    __module__ = "search.tournament"


blaming = partial(prefixing, kind=TournamentError)
