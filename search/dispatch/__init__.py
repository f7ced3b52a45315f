"""Spreads numbered games over this machine's processes or a Dask cluster, for tournaments and training."""

from search.dispatch._batches import batches
from search.dispatch._cluster import Cluster
from search.dispatch._jobs import Jobs
from search.dispatch._work import DispatchError, Played, Work, Workers

__all__ = ["Cluster", "DispatchError", "Jobs", "Played", "Work", "Workers", "batches", "workers_for"]


def workers_for(jobs: int, scheduler: str | None) -> Workers:
    return Cluster(scheduler) if scheduler else Jobs(jobs)
