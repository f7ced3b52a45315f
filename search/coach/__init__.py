"""Tells a player how a game went."""

from search.coach._review import DEFAULT_SECONDS, FAULTS, Judgement, review, turns_of
from search.coach._summary import summary_of, worst_of

__all__ = ["DEFAULT_SECONDS", "FAULTS", "Judgement", "review", "summary_of", "turns_of", "worst_of"]
