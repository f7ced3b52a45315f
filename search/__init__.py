"""Finds the best move, or proves the result, in any game that `hexcore` plays."""

from search.evaluation import EvaluatorError
from search.levels import choose
from search.results import Analysis, Candidate, Proof
from search.searcher import Searcher, analyze, solve

__all__ = ["Analysis", "Candidate", "EvaluatorError", "Proof", "Searcher", "analyze", "choose", "solve"]
