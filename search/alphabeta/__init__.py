"""Alpha-beta with iterative deepening: a Python driver beside its native kernel."""

from search.alphabeta._driver import AlphaBeta

__all__ = ["AlphaBeta"]
