"""Trains a network by self-play. Only the fitting needs PyTorch, so the workers do without it."""

from search.training._folder import BEST, CURVE
from search.training._history import History, Round, TrainingError
from search.training._run import Progress, train

__all__ = ["BEST", "CURVE", "History", "Progress", "Round", "TrainingError", "train"]
