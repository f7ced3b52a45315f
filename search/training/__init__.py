"""Self-play, to train our networks or a user's. Only our fitting needs PyTorch, so workers do without it."""

from search.training._folder import BEST, CURVE
from search.training._history import History, Round, TrainingError
from search.training._run import Progress, train
from search.training._shards import write_examples

__all__ = ["BEST", "CURVE", "History", "Progress", "Round", "TrainingError", "train", "write_examples"]
