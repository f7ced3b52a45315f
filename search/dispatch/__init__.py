"""Spreads numbered games over this machine's processes or a Dask cluster, if they have our build."""

from collections.abc import Mapping

from search.dispatch._batches import batches
from search.dispatch._cluster import Cluster
from search.dispatch._jobs import Jobs
from search.dispatch._work import DispatchError, Games, Played, Work, Workers

__all__ = ["DispatchError", "Games", "Played", "Work", "Workers", "batches", "workers_for"]


def workers_for(jobs: int, scheduler: str | None, scripts: Mapping[str, str] | None = None) -> Workers:
    """`scripts` are the digests of users' Python files, of which no Dask worker may have another version."""
    return Cluster(scheduler, dict(scripts or {})) if scheduler else Jobs(jobs)
