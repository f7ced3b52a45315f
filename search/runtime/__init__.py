"""What every searcher runs on: a job with its request, budget and findings; threads and memory."""

from search.runtime._allowance import NO_LIMIT, Allowance
from search.runtime._cores import default_threads, usable_cores
from search.runtime._findings import LEAST_ERROR, Findings, Ranking, Rated, proven_move
from search.runtime._job import Job
from search.runtime._request import Limits, Request, logistic
from search.runtime._transpositions import Transpositions

__all__ = [
    "LEAST_ERROR",
    "NO_LIMIT",
    "Allowance",
    "Findings",
    "Job",
    "Limits",
    "Ranking",
    "Rated",
    "Request",
    "Transpositions",
    "default_threads",
    "logistic",
    "proven_move",
    "usable_cores",
]
