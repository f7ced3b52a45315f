"""Tells a player why a move is good, and how a game went."""

from search.coach._contrast import contrasts
from search.coach._explain import explained
from search.coach._hands import hand_notes
from search.coach._judgement import FAULTS, Judgement
from search.coach._limits import Effort
from search.coach._outlook import Lookout
from search.coach._reasons import reasons_for
from search.coach._review import DEFAULT_SECONDS, review, weigh
from search.coach._summary import mistakes_of, summary_of, worst_of
from search.coach._turns import turns_of

__all__ = [
    "DEFAULT_SECONDS",
    "FAULTS",
    "Effort",
    "Judgement",
    "Lookout",
    "contrasts",
    "explained",
    "hand_notes",
    "mistakes_of",
    "reasons_for",
    "review",
    "summary_of",
    "turns_of",
    "weigh",
    "worst_of",
]
