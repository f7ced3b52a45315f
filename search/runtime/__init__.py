"""What every searcher runs on: a job with its request, budget and interim answer; threads and memory."""

from search.runtime._calibration import CALIBRATION_SETTINGS, Calibration, logistic, tenfolds
from search.runtime._cores import default_threads, usable_cores
from search.runtime._interim import LEAST_ERROR, Interim, Ranking, Rated, proven_move
from search.runtime._job import Job
from search.runtime._job_budget import NO_LIMIT, JobBudget
from search.runtime._request import Limits, Request
from search.runtime._siblings import Siblings
from search.runtime._transpositions import FIRST_PROOF_NODES, Transpositions

__all__ = [
    "CALIBRATION_SETTINGS",
    "FIRST_PROOF_NODES",
    "LEAST_ERROR",
    "NO_LIMIT",
    "Calibration",
    "Interim",
    "Job",
    "JobBudget",
    "Limits",
    "Ranking",
    "Rated",
    "Request",
    "Siblings",
    "Transpositions",
    "default_threads",
    "logistic",
    "proven_move",
    "tenfolds",
    "usable_cores",
]
