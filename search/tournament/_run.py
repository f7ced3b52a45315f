"""A tournament, from what a user asks for."""

import os
import threading
from collections.abc import Callable, Mapping, Sequence

from hexcore.common import read_count, read_integer, read_positive
from hexcore.games import rules_for
from hexcore.play import read_head_start
from search.runs import new_seed
from search.tournament._errors import blaming
from search.tournament._openings import read_openings
from search.tournament._report import Report
from search.tournament._sprt import Sprt
from search.tournament.plan import Plan, read_agents
from search.tournament.playing import Venue, check_agents, play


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
    with blaming("seed"):
        seed = None if seed is None else read_integer(seed)
    with blaming("move timeout"):
        move_timeout = read_positive(move_timeout)
    with blaming("time margin"):
        time_margin = time_margin if time_margin in (None, 0) else read_positive(time_margin)
    venue, rules = Venue(jobs, scheduler, out), rules_for(game, options or {}, players)
    with blaming("openings"):
        book = () if openings is None else read_openings(openings, rules, rounds)
    plan = Plan(
        rules=rules,
        agents=read_agents(agents, scheduler),
        rounds=rounds,
        seed=new_seed() if seed is None else seed,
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
