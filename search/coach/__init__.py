"""Tells a player how a game went."""

from search.coach._review import DEFAULT_SECONDS, FAULTS, Judgement, review, turns_of

__all__ = ["DEFAULT_SECONDS", "FAULTS", "Judgement", "review", "turns_of"]
