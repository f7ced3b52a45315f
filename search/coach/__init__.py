"""Tells a player why a move is good, and how a game went."""

from search.coach._account import Account
from search.coach._api import explain_position, review_game
from search.coach._contrast import contrasts
from search.coach._explain import explained
from search.coach._hands import hand_notes
from search.coach._judgement import FAULTS, Judgement
from search.coach._limits import Effort
from search.coach._outlook import Lookout
from search.coach._players import names_of, people_in
from search.coach._reasons import reasons_for
from search.coach._review import DEFAULT_SECONDS, review, weigh
from search.coach._summary import mistakes_of, summary_of, worst_of
from search.coach._turns import turns_of

__all__ = [
    "DEFAULT_SECONDS",
    "FAULTS",
    "Account",
    "Effort",
    "Judgement",
    "Lookout",
    "contrasts",
    "explain_position",
    "explained",
    "hand_notes",
    "mistakes_of",
    "names_of",
    "people_in",
    "reasons_for",
    "review",
    "review_game",
    "summary_of",
    "turns_of",
    "weigh",
    "worst_of",
]
