"""What every searcher runs on: a job with its limits and threads, and memory."""

from search.runtime._cores import default_threads, usable_cores
from search.runtime._job import LEAST_ERROR, NO_LIMIT, Job, Ranking, Rated, logistic, proven_move
from search.runtime._transpositions import Transpositions

__all__ = [
    "LEAST_ERROR",
    "NO_LIMIT",
    "Job",
    "Ranking",
    "Rated",
    "Transpositions",
    "default_threads",
    "logistic",
    "proven_move",
    "usable_cores",
]
