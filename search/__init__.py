"""Finds the best move, or proves the result, in any game that `hexcore` plays."""

from search.coach import explain_position as explain
from search.coach import review_game as review
from search.evaluation import EvaluatorError
from search.levels import choose
from search.results import Analysis, Candidate, Proof
from search.searcher import Searcher, analyze, solve

__all__ = [
    "Analysis",
    "Candidate",
    "EvaluatorError",
    "Proof",
    "Searcher",
    "analyze",
    "choose",
    "explain",
    "review",
    "solve",
]
