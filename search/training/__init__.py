"""Trains our networks by self-play. Only fitting needs PyTorch, so workers do without it."""

from search.training._folder import BEST, CURVE
from search.training._history import History, Round
from search.training._run import Progress, train

__all__ = ["BEST", "CURVE", "History", "Progress", "Round", "train"]
