from typing import Any

import click

from cli.commands._numbers import Whole
from cli.commands._options import game_options, json_option, players_option, seed_option
from cli.commands._search_options import evaluator_option, settings_option
from cli.commands._watching import jobs_option, scheduler_option, warn, watching
from cli.status import INTERRUPTED
from cli.terminal import print_json
from hexcore.common import counted, printable


@click.command(short_help="Write self-play data for a model of your own.")
@click.argument("game")
@click.option("--games", type=Whole(min=1), required=True, help="In all: give more to add to a finished run.")
@click.option("--out", metavar="DIR", required=True, help="Keep the shards here, or resume from here.")
@click.option("--nodes", type=Whole(min=1), default=400, show_default=True, help="Simulations for each move.")
@players_option
@game_options
@evaluator_option
@settings_option
@seed_option
@jobs_option
@scheduler_option
@json_option
def selfplay(games: int, out: str, as_json: bool, **design: Any) -> int:
    """Write self-play games as NumPy arrays, to train a model of your own."""
    from search.selfplay import write_examples

    with watching() as (show, stop):
        found = write_examples(
            **design,
            games=games,
            out=out,
            progress=lambda played: show(played, games, ""),
            warn=warn,
            until=stop,
        )
    is_done = found["games"] >= games
    if as_json:
        print_json(found)
    else:
        held = f"{counted(found['games'], 'game')} in {counted(len(found['shards']), 'shard')}"
        click.echo(f"{printable(out)} holds {held}." + " The same command plays the rest." * (not is_done))
    return 0 if is_done else INTERRUPTED
