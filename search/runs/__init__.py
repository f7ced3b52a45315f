"""The folder of a tournament, a study, a training run or self-play, which says what decided its games."""

from search.runs._folder import RunError, RunFolder, new_seed, rules_settings, writing
from search.runs._kinds import SELFPLAY, STUDY, TOURNAMENT, TRAINING

__all__ = [
    "SELFPLAY",
    "STUDY",
    "TOURNAMENT",
    "TRAINING",
    "RunError",
    "RunFolder",
    "new_seed",
    "rules_settings",
    "writing",
]
