import os
from dataclasses import asdict
from typing import Any

import click

from cli.commands._help import GroupsOptions
from cli.commands._numbers import Minutes, Seconds, Whole
from cli.commands._options import json_option, players_option, seed_option, split_option
from cli.commands._search_options import evaluator_option, settings_option
from cli.commands._watching import jobs_option, print_report, scheduler_option, watching
from cli.files import read_text
from cli.status import INTERRUPTED
from cli.terminal import print_json
from hexcore.common import name_key, quoted
from hexcore.games import FILE_OPTIONS
from search import study as studies
from search.tournament import TournamentError
from search.tournament.playing import Venue


def _read_sweep(ctx: click.Context, param: click.Parameter, pairs: tuple[str, ...]) -> studies.Sweep:
    sweep: dict[str, dict[str, object]] = {}
    for name, typed in map(split_option, pairs):
        names_files = name_key(name) in FILE_OPTIONS
        values = (
            [typed] if names_files and os.path.isfile(typed) else [each.strip() for each in typed.split(",")]
        )
        if "" in values:
            raise click.BadParameter(f"{quoted(name)} has an empty value; write NAME=V1,V2.")
        sweep.setdefault(name, {}).update({each: read_text(each) if names_files else each for each in values})
    return sweep


@click.command(cls=GroupsOptions, short_help="Find out whether a game is fair, and one of skill.")
@click.argument("game")
@click.option(
    "-o",
    "--option",
    "sweep",
    multiple=True,
    metavar="NAME=V1,V2,...",
    callback=_read_sweep,
    help="Values for one of the game's options. Every combination is studied.",
)
@players_option
@click.option("--rounds", type=Whole(min=1), required=True, help="Deals, for each match of each variant.")
@click.option("--nodes", type=Whole(min=1), help=f"For each move.  [default: {studies.DEFAULT_NODES}]")
@click.option("--time", type=Seconds(), help="For each move, in place of nodes.")
@click.option(
    "--train-minutes", type=Minutes(), help="First train each variant a network of its own, from --evaluator."
)
@evaluator_option
@settings_option
@seed_option
@jobs_option
@scheduler_option
@click.option(
    "--out", metavar="DIR", help="Keep the games, networks and report.html here, or resume from here."
)
@json_option
def study(
    evaluator: str | None,
    settings: dict[str, Any],
    jobs: int,
    scheduler: str | None,
    out: str | None,
    as_json: bool,
    **design: Any,
) -> int:
    """Find out by self-play whether a game is fair and lively, and whether skill or luck decides it."""
    if design["nodes"] and design["time"]:
        raise click.UsageError("give --nodes or --time, not both")
    keys = settings | ({} if evaluator is None else {"evaluator": evaluator})
    try:
        with watching() as (show, stop):
            venue = Venue(jobs, scheduler, out)
            found = studies.study(**design, venue=venue, keys=keys, progress=show, until=stop)
    except TournamentError as error:
        raise click.ClickException(str(error)) from None
    if as_json:
        print_json(asdict(found))
    else:
        page = (
            f"The plots and sample games are in {os.path.join(out, 'report.html')}."
            if out
            else "--out DIR writes a page with plots and sample games."
        )
        print_report(studies.heading(found), studies.sections(found), [*studies.notes(found), page])
    return 0 if found.finished else INTERRUPTED
