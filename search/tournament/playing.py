"""Plays a plan, for a tournament or for one match of a study."""

import os
import threading
import time
from collections.abc import Callable
from contextlib import ExitStack, closing
from dataclasses import dataclass, replace

from hexcore.common import quoted, read_count
from search.agents import check_agent
from search.dispatch import DispatchError, Workers, batches, workers_for
from search.runs import TOURNAMENT, RunError, RunFolder
from search.tournament._errors import TournamentError, blaming
from search.tournament._figures import Seat
from search.tournament._folder import Folder
from search.tournament._referee import Fixtures, PlayedGames
from search.tournament._report import Report, report_of
from search.tournament._tally import Tally
from search.tournament.plan import Plan

__all__ = ["Seat", "Venue", "check_agents", "play"]

_PROGRESS_SECONDS = 0.2


@dataclass
class Venue:
    """Where games are played and kept."""

    jobs: int = 1
    scheduler: str | None = None
    out: str | os.PathLike[str] | None = None

    def __post_init__(self) -> None:
        with blaming("jobs"):
            self.jobs = read_count(self.jobs)
        if self.scheduler == "":  # as from a shell variable that is not set
            raise TournamentError("scheduler: it is empty; name one, or leave it out")
        if self.scheduler is not None and self.jobs > 1:
            raise TournamentError(
                "a scheduler's workers play the games, so it does not go with jobs; drop one"
            )


def check_agents(plan: Plan, venue: Venue) -> None:
    for agent in plan.agents:
        with blaming(f"agent {quoted(agent.label)}"):
            check_agent(agent, plan.rules, plan.move_timeout, runs_here=venue.scheduler is None)


def play(
    plan: Plan,
    venue: Venue,
    progress: Callable[[Report], object] | None,
    until: threading.Event,
    takes_stored_seed: bool = False,
) -> Report:
    try:
        with ExitStack() as stack:
            tally, folder = Tally(plan), None
            if venue.out is not None:
                run = stack.enter_context(RunFolder(TOURNAMENT, venue.out))
                plan = replace(plan, seed=run.record.get("seed", plan.seed)) if takes_stored_seed else plan
                folder = stack.enter_context(closing(Folder(run)))
                tally = folder.resume(plan)
            if not tally.finished:
                scripts = dict(pair for each in plan.evaluators.values() for pair in each.scripts.items())
                with closing(workers_for(venue.jobs, venue.scheduler, scripts)) as workers:
                    _play(tally, workers, folder, progress, until)
            report = report_of(tally)
            if folder:
                folder.finish(tally.times, report.as_html())
    except (DispatchError, RunError) as error:
        raise TournamentError(str(error)) from error
    return report


def _play(
    tally: Tally,
    workers: Workers,
    folder: Folder | None,
    progress: Callable[[Report], object] | None,
    until: threading.Event,
) -> None:
    next_progress = 0.0
    for batch in batches(Fixtures(tally.plan), tally.games, workers):
        if batch:
            records = _count(tally, batch)
            if folder:
                folder.append(records, tally.times)
        if progress and (tally.finished or time.monotonic() >= next_progress):
            progress(report_of(tally))
            next_progress = time.monotonic() + _PROGRESS_SECONDS
        if tally.finished or until.is_set():
            return


def _count(tally: Tally, batch: PlayedGames) -> list[bytes]:
    """Returns the records of the games that count, which end where an SPRT is decided."""
    tally.times.add(batch.times)
    for counted, outcome in enumerate(batch.outcomes, 1):
        tally.add(outcome)
        if tally.finished:
            return batch.records[:counted]
    return batch.records
