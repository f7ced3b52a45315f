"""Tournaments between agents, on one machine or a Dask cluster. See docs/tournaments.md."""

from search.tournament._errors import TournamentError
from search.tournament._report import Report
from search.tournament._run import run
from search.tournament._sprt import Sprt

__all__ = ["Report", "Sprt", "TournamentError", "run"]
