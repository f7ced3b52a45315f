import click

import hexcore
from cli.commands._dealing import fresh_game
from cli.commands._help import ExplainsGameOptions
from cli.commands._numbers import Whole
from cli.commands._options import (
    game_options,
    head_start_option,
    json_option,
    players_option,
    seed_option,
)


@click.command(cls=ExplainsGameOptions, epilog="GAME is one of " + ", ".join(hexcore.GAMES) + ".")
@click.argument("game")
@players_option
@seed_option
@game_options
@head_start_option
@click.option("--count", type=Whole(min=1), help="Print so many deals, one a line, from the seed upwards.")
@json_option
def new(
    game: str,
    players: int,
    seed: int | None,
    options: dict[str, str],
    head_start: list[str] | None,
    count: int | None,
    as_json: bool,
) -> None:
    """Print a fresh deal."""
    for number in range(count or 1):
        state = fresh_game(game, players, None if seed is None else seed + number, options, head_start)
        click.echo(hexcore.dumps(state, one_line=count is not None))
