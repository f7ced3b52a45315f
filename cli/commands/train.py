import os
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import click

from cli.commands._numbers import Minutes
from cli.commands._options import game_options, json_option, players_option, seed_option
from cli.commands._watching import jobs_option, scheduler_option, warn
from cli.status import INTERRUPTED
from cli.terminal import catching_interrupt, print_json, status_line
from hexcore.common import printable

if TYPE_CHECKING:
    from search.training import History, Progress, Round


@click.command()
@click.argument("game")
@click.option(
    "--minutes", type=Minutes(), required=True, help="In all: give more to go on with a finished run."
)
@click.option("--out", metavar="DIR", required=True, help="Keep the networks here, or resume from here.")
@click.option("--from", "origin", metavar="network|FILE", help="Start from this network.  [default: nothing]")
@players_option
@game_options
@click.option("--any-rules", is_flag=True, help="One network for all seats, sets, pools and boards.")
@seed_option
@jobs_option
@scheduler_option
@json_option
def train(out: str, minutes: float, as_json: bool, **settings: Any) -> int:
    """Train a network by self-play, for --evaluator.

    Each round plays, fits, and keeps the network only if it clearly beats the best so far. The same command
    resumes.
    """
    from search import training

    with catching_interrupt() as interrupted, status_line() as show:
        progress = _reporter(show, minutes)
        history = training.train(
            out=out, minutes=minutes, **settings, progress=progress, warn=warn, until=interrupted
        )
    if as_json:
        print_json(history.record)
    elif history.has_kept:
        best, curve = (printable(os.path.join(out, name)) for name in (training.BEST, training.CURVE))
        click.echo(f"The best network is {best}; pass it to --evaluator. The learning curve is {curve}.")
    else:
        cure = (
            "run the same command again" if interrupted.is_set() else "give the same command more --minutes"
        )
        click.echo(f"No network has won its match yet; {cure}.")
    return INTERRUPTED if interrupted.is_set() else 0


def _reporter(show: Callable[[str], None], minutes: float) -> Callable[["Progress"], None]:
    told = 0

    def report(progress: "Progress") -> None:
        nonlocal told
        for number, each in enumerate(progress.history.rounds[told:], told + 1):
            click.echo(f"Round {number}: {_account(progress.history, each)}", err=True)
        told = len(progress.history.rounds)
        show(
            f"{progress.seconds / 60:.1f} of {minutes:g} minutes, {progress.games:,} games: {progress.doing}"
        )

    return report


def _account(history: "History", each: "Round") -> str:
    linear, best = history.score(each.against_linear), history.score(each.against_best)
    matches = f"{linear:.0%} against linear, {best:.0%} against the best"
    return (
        f"{each.seconds / 60:.1f} min, {each.games:,} games, {matches}: {'kept' if each.kept else 'not kept'}"
    )
