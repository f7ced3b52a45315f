from typing import TYPE_CHECKING, Any

import click

from cli.commands._help import GroupsOptions
from cli.commands._numbers import Seconds, Whole
from cli.commands._options import game_options, head_start_option, json_option, players_option, seed_option
from cli.commands._watching import jobs_option, print_report, scheduler_option, watching
from cli.status import INTERRUPTED
from cli.terminal import print_json
from hexcore.common import quoted

if TYPE_CHECKING:
    from search.tournament import Report


def _read_bounds(ctx: click.Context, param: click.Parameter, text: str | None) -> tuple[float, float] | None:
    if text is None:
        return None
    try:
        elo0, elo1 = map(float, text.strip("[]() ").split(","))
    except ValueError:
        raise click.BadParameter(f"{quoted(text)} is not ELO0,ELO1; write it like 0,10.") from None
    return elo0, elo1


@click.command(cls=GroupsOptions)
@click.argument("game")
@click.argument("agents", nargs=-1, required=True, metavar="AGENT...")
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
@click.option("--time-margin", type=Seconds(zero=True), help="Overrunning time= by more forfeits the game.")
@click.option("--openings", metavar="FILE", help="Start each round from the next line of this file.")
@head_start_option
@click.option("--annotate", is_flag=True, help="Keep each move's time and value in the records.")
@jobs_option
@scheduler_option
@click.option("--out", metavar="DIR", help="Keep the games and report.html here, or resume from here.")
@json_option
def tournament(sprt: tuple[float, float] | None, as_json: bool, **settings: Any) -> int:
    """Play agents against each other, and rate them. One agent alone plays itself.

    \b
    An AGENT is one of these. Each takes label=TEXT, and a clock as tc=BASE+INC:
      random, greedy, lookahead
      auto:level=3, auto:time=0.05, mcts:nodes=5000, alphabeta:depth=3
      python:path=FILE,name=FUNCTION
      ugi:cmd=COMMAND,nodes=5000
      openspiel:KEY=VALUE,...
    """
    from search.tournament import Sprt, TournamentError, run
    from search.tournament.wording import heading, notes, sections

    test = {key: value for key in ("model", "alpha", "beta") if (value := settings.pop(key)) is not None}
    if test and not sprt:
        raise click.UsageError(f"--sprt-{next(iter(test))} needs --sprt ELO0,ELO1")
    try:
        with watching() as (show, stop):
            report = run(
                **settings,
                sprt=sprt and Sprt(*sprt, **test),
                progress=lambda report: show(report.games, report.planned_games, _summary(report)),
                until=stop,
            )
    except TournamentError as error:
        raise click.ClickException(str(error)) from None
    if as_json:
        print_json(report.as_json())
    else:
        print_report(heading(report), sections(report), notes(report))
    return 0 if report.finished else INTERRUPTED


def _summary(report: "Report") -> str:
    if sprt := report.sprt:
        return f"LLR {sprt.llr:.2f} ({sprt.lower:.2f}, {sprt.upper:.2f})"
    leader = report.standings[0]
    return (
        "waiting for the first round" if leader.score is None else f"{leader.score:.1%} {leader.agent[:30]}"
    )
