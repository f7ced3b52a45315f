"""A tournament from start to finish."""

import os
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass, replace
from pathlib import Path

from hexcore.common import quoted, read_count, read_integer, read_positive, seed_word
from hexcore.games import rules_for
from hexcore.play import read_head_start
from search.agents import check_agent
from search.dispatch import DispatchError, Workers, batches, workers_for
from search.tournament._errors import TournamentError, blaming
from search.tournament._folder import Folder
from search.tournament._openings import read_openings
from search.tournament._plan import Plan, read_agents
from search.tournament._referee import Batch, Fixtures
from search.tournament._report import Report, report_of
from search.tournament._sprt import Sprt
from search.tournament._tally import Tally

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
        if "" in (self.scheduler, self.out):  # as from a shell variable that is not set
            name = "out" if self.out == "" else "scheduler"
            raise TournamentError(f"{name}: it is empty; name one, or leave it out")
        if self.scheduler is not None and self.jobs > 1:
            raise TournamentError(
                "a scheduler's workers play the games, so it does not go with jobs; drop one"
            )


def run(
    game: str,
    agents: Sequence[str],
    rounds: int,
    *,
    players: int = 2,
    options: Mapping[str, object] | None = None,
    seed: int | None = None,
    gauntlet: bool = False,
    sprt: Sprt | tuple[float, float] | None = None,
    move_timeout: float = 30.0,
    jobs: int = 1,
    scheduler: str | None = None,
    out: str | os.PathLike[str] | None = None,
    progress: Callable[[Report], object] | None = None,
    until: threading.Event | None = None,
    time_margin: float | None = None,
    openings: str | os.PathLike[str] | None = None,
    head_start: Sequence[int] | None = None,
    annotate: bool = False,
) -> Report:
    """Plays a tournament, or the rest of the one in `out`. The arguments are those of `hexsolve tournament`.

    `progress` gets the report so far, about five times a second. Setting `until` ends the run early.
    Raises TournamentError, or hexcore.PositionError for a bad game or option.
    """
    with blaming("rounds"):
        rounds = read_count(rounds)
    with blaming("players"):
        players = read_integer(players)
    with blaming("move timeout"):
        move_timeout = read_positive(move_timeout)
    with blaming("time margin"):
        time_margin = time_margin if time_margin in (None, 0) else read_positive(time_margin)
    venue, rules = Venue(jobs, scheduler, out), rules_for(game, options or {}, players)
    with blaming("openings"):
        book = () if openings is None else read_openings(openings, rules, rounds)
    plan = Plan(
        rules=rules,
        agents=read_agents(agents),
        rounds=rounds,
        seed=read_seed(seed),
        gauntlet=bool(gauntlet),
        sprt=sprt if sprt is None or isinstance(sprt, Sprt) else Sprt(*sprt),
        move_timeout=move_timeout,
        working_folder=os.getcwd(),
        time_margin=time_margin,
        head_start=None if head_start is None else read_head_start(head_start, rules),
        openings=book,
        annotate=bool(annotate),
    )
    check_agents(plan, venue)
    return play(plan, venue, progress, until or threading.Event(), takes_stored_seed=seed is None)


def read_seed(seed: int | None) -> int:
    with blaming("seed"):
        return seed_word(None) % 2**53 if seed is None else read_integer(seed)  # exact in JSON readers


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
    with ExitStack() as stack:
        folder = None if venue.out is None else stack.enter_context(closing(Folder(Path(venue.out))))
        if folder and takes_stored_seed and (stored_seed := folder.seed()) is not None:
            plan = replace(plan, seed=stored_seed)
        tally = folder.resume(plan) if folder else Tally(plan)
        if not tally.finished:
            try:
                with closing(workers_for(venue.jobs, venue.scheduler)) as workers:
                    _play(tally, workers, folder, progress, until)
            except DispatchError as error:
                cure = "; put that right, and the same command resumes" if folder else ""
                raise TournamentError(f"{error}{cure}") from error
        report = report_of(tally)
        if folder:
            folder.finish(tally.times, report.as_html())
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


def _count(tally: Tally, batch: Batch) -> list[bytes]:
    """Returns the records of the games that count, which end where an SPRT is decided."""
    tally.times.add(batch.times)
    for counted, outcome in enumerate(batch.outcomes, 1):
        tally.add(outcome)
        if tally.finished:
            return batch.records[:counted]
    return batch.records
