"""Information-set Monte Carlo tree search: a Python driver beside its native tree."""

from search.mcts._driver import Mcts

__all__ = ["Mcts"]
