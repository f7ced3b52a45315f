import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING, Any

import click

from cli.commands._numbers import Seconds, Whole
from cli.commands._options import game_options, json_option, players_option, seed_option
from cli.status import INTERRUPTED
from cli.terminal import catching_interrupt, print_columns, print_json
from hexcore.common import quoted

if TYPE_CHECKING:
    from search.tournament import Report

_Show = Callable[["Report"], None]


def _read_bounds(ctx: click.Context, param: click.Parameter, text: str | None) -> tuple[float, float] | None:
    if text is None:
        return None
    try:
        elo0, elo1 = map(float, text.strip("[]() ").split(","))
    except ValueError:
        raise click.BadParameter(f"{quoted(text)} is not ELO0,ELO1; write it like 0,10.") from None
    return elo0, elo1


@click.command()
@click.argument("game")
@click.argument("agents", nargs=-1, required=True, metavar="AGENT AGENT...")
@click.option("--rounds", type=Whole(min=1), required=True, help="Deals, each played from every seat.")
@players_option
@game_options
@seed_option
@click.option("--gauntlet", is_flag=True, help="The first agent meets each other one, and they do not meet.")
@click.option("--sprt", metavar="ELO0,ELO1", callback=_read_bounds, help="Stop a match once it is decided.")
@click.option(
    "--sprt-model", "model", type=click.Choice(["normalized", "logistic"]), help="[default: normalized]"
)
@click.option(
    "--sprt-alpha", "alpha", type=float, help="The risk of accepting ELO1 wrongly.  [default: 0.05]"
)
@click.option("--sprt-beta", "beta", type=float, help="The risk of accepting ELO0 wrongly.  [default: 0.05]")
@click.option(
    "--move-timeout", type=Seconds(), default=30.0, show_default=True, help="For python: and ugi: agents."
)
@click.option("--jobs", type=Whole(1, 1024), default=1, show_default=True, help="Local processes.")
@click.option("--scheduler", metavar="ADDRESS", help="Play on the workers of this Dask scheduler.")
@click.option("--out", metavar="DIR", help="Keep the games and report.html here, or resume from here.")
@json_option
def tournament(sprt: tuple[float, float] | None, as_json: bool, **settings: Any) -> int:
    """Play agents against each other, and rate them.

    \b
    An AGENT is one of these, and label=TEXT names any of them:
      random, greedy, lookahead
      auto:time=0.05, mcts:nodes=5000, alphabeta:depth=3
      python:path=FILE,name=FUNCTION
      ugi:cmd=COMMAND,nodes=5000
      openspiel:KEY=VALUE,...
    """
    from search.tournament import Sprt, TournamentError, run

    test = {key: value for key in ("model", "alpha", "beta") if (value := settings.pop(key)) is not None}
    if test and not sprt:
        raise click.UsageError(f"--sprt-{next(iter(test))} needs --sprt ELO0,ELO1")
    try:
        with _watching() as (show, stop):
            report = run(**settings, sprt=sprt and Sprt(*sprt, **test), progress=show, until=stop)
    except TournamentError as error:
        raise click.ClickException(str(error)) from None
    if as_json:
        print_json(report.as_json())
    else:
        _print_report(report)
    return 0 if report.finished else INTERRUPTED


def _print_report(report: "Report") -> None:
    from search.tournament.wording import heading, notes, sections

    click.echo(heading(report))
    for section in sections(report):
        click.echo(f"\n{section.title}")
        print_columns(section.headers, section.rows, numeric=section.headers[section.names :])
    if lines := notes(report):
        click.echo("\n" + "\n".join(lines))


@contextmanager
def _watching() -> Iterator[tuple[_Show, threading.Event]]:
    """Once play has begun, Ctrl-C ends it with a report. Before that, it just ends the command."""
    stop, playing = threading.Event(), False
    with _progress_bar() as draw, ExitStack() as stack:

        def show(report: "Report") -> None:
            nonlocal playing
            if not playing:
                stack.enter_context(catching_interrupt(stop))
                playing = True
            draw(report)

        yield show, stop


@contextmanager
def _progress_bar() -> Iterator[_Show]:
    if not sys.stderr.isatty():
        yield lambda report: None
        return
    from rich import progress
    from rich.console import Console

    columns = progress.BarColumn(), progress.MofNCompleteColumn(), progress.TimeRemainingColumn()
    summary = progress.TextColumn("{task.description}", markup=False)
    with progress.Progress(*columns, summary, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("", total=None)
        yield lambda report: bar.update(
            task, completed=report.games, total=report.planned_games, description=_summary(report)
        )


def _summary(report: "Report") -> str:
    if sprt := report.sprt:
        return f"LLR {sprt.llr:.2f} ({sprt.lower:.2f}, {sprt.upper:.2f})"
    leader = report.standings[0]
    return (
        "waiting for the first round" if leader.score is None else f"{leader.score:.1%} {leader.agent[:30]}"
    )
