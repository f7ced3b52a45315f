"""Finds the best move, or proves the result, in any game that `hexcore` plays."""

from search._results import Analysis, Candidate, Proof
from search._searcher import Searcher, analyze, solve

__all__ = ["Analysis", "Candidate", "Proof", "Searcher", "analyze", "solve"]
