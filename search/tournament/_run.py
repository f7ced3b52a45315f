"""A tournament from start to finish."""

import os
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path

from hexcore.common import quoted, read_count, read_integer, read_positive, seed_word
from hexcore.games import rules_for
from search.agents import check_agent
from search.dispatch import Cluster, DispatchError, Jobs, Workers, batches
from search.tournament._errors import TournamentError, blaming
from search.tournament._folder import Folder
from search.tournament._plan import Plan, read_agents
from search.tournament._referee import Batch, Fixtures
from search.tournament._report import Report, report_of
from search.tournament._sprt import Sprt
from search.tournament._tally import Tally

_PROGRESS_SECONDS = 0.2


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
) -> Report:
    """Plays a tournament, or the rest of the one in `out`. The arguments are those of `hexsolve tournament`.

    `progress` gets the report so far, about five times a second. Setting `until` ends the run early.
    Raises TournamentError, or hexcore.PositionError for a bad game or option.
    """
    with blaming("rounds"):
        rounds = read_count(rounds)
    with blaming("jobs"):
        jobs = read_count(jobs)
    with blaming("players"):
        players = read_integer(players)
    with blaming("move timeout"):
        move_timeout = read_positive(move_timeout)
    with blaming("seed"):
        first_seed = seed_word(None) % 2**53 if seed is None else read_integer(seed)  # exact in JSON readers
    if "" in (scheduler, out):  # as from a shell variable that is not set
        raise TournamentError(
            f"{'out' if out == '' else 'scheduler'}: it is empty; name one, or leave it out"
        )
    if scheduler is not None and jobs > 1:
        raise TournamentError("a scheduler's workers play the games, so it does not go with jobs; drop one")
    plan = Plan(
        rules=rules_for(game, options or {}, players),
        agents=read_agents(agents),
        rounds=rounds,
        seed=first_seed,
        gauntlet=bool(gauntlet),
        sprt=sprt if sprt is None or isinstance(sprt, Sprt) else Sprt(*sprt),
        move_timeout=move_timeout,
        working_folder=os.getcwd(),
    )
    _check_agents(plan, runs_here=scheduler is None)
    with ExitStack() as stack:
        folder = None if out is None else stack.enter_context(closing(Folder(Path(out))))
        if folder and seed is None and (stored_seed := folder.seed()) is not None:
            plan = replace(plan, seed=stored_seed)
        tally = folder.resume(plan) if folder else Tally(plan)
        if not tally.finished:
            try:
                with closing(Jobs(jobs) if scheduler is None else Cluster(scheduler)) as workers:
                    _play(tally, workers, folder, progress, until or threading.Event())
            except DispatchError as error:
                raise TournamentError(str(error)) from error
        report = report_of(tally)
        if folder:
            folder.finish(tally.clock, report.as_html())
    return report


def _check_agents(plan: Plan, runs_here: bool) -> None:
    for agent in plan.agents:
        with blaming(f"agent {quoted(agent.label)}"):
            check_agent(agent, plan.rules, plan.move_timeout, runs_here)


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
                folder.append(records, tally.clock)
        if progress and (tally.finished or time.monotonic() >= next_progress):
            progress(report_of(tally))
            next_progress = time.monotonic() + _PROGRESS_SECONDS
        if tally.finished or until.is_set():
            return


def _count(tally: Tally, batch: Batch) -> list[bytes]:
    """Returns the records of the games that count, which end where an SPRT is decided."""
    tally.clock.add(batch.clock)
    for counted, outcome in enumerate(batch.outcomes, 1):
        tally.add(outcome)
        if tally.finished:
            return batch.records[:counted]
    return batch.records
