import click

import hexcore
from cli.commands._options import game_options, json_option, players_option, seed_option


@click.command(epilog="GAME is one of " + ", ".join(hexcore.GAMES) + ".")
@click.argument("game")
@players_option
@seed_option
@game_options
@json_option
def new(game: str, players: int, seed: int | None, options: dict[str, str], as_json: bool) -> None:
    """Print a fresh deal."""
    click.echo(hexcore.dumps(hexcore.new_game(game, players, seed, **options)))
