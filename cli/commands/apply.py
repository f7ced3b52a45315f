import click

import hexcore
from cli.commands._options import json_option, position_argument
from cli.files import warn_of, write_atomically
from hexcore.common import quoted
from hexcore.formats import reloadable


@click.command()
@position_argument
@click.argument("moves", nargs=-1, metavar="[MOVE]...")
@click.option("--record", is_flag=True, help="Print the start and the moves, not the position after them.")
@click.option("--in-place", is_flag=True, help="Rewrite FILE as a record.")
@click.option(
    "--reveal",
    "reveals",
    multiple=True,
    metavar="SEAT=TILES",
    help="List a hand that is a count, such as 1=03,15,22, before the moves are played.",
)
@json_option
def apply(
    state: hexcore.State,
    moves: tuple[str, ...],
    record: bool,
    in_place: bool,
    reveals: tuple[str, ...],
    as_json: bool,
) -> None:
    """Play moves, and print the position after them."""
    given = click.get_current_context().params
    if in_place and (given["file"] == "-" or given["ply"] is not None or given["line"] is not None):
        raise click.UsageError("--in-place rewrites a whole file, so it does not go with -, --ply or --game")
    warned = state.warnings()
    for reveal in reveals:
        state.reveal(*_split_reveal(reveal))
    for move in moves:
        state.play(move)
    warn_of([warning for warning in state.warnings() if warning not in warned], given["file"])
    text = reloadable(hexcore.dumps(state, record=record or in_place) + "\n")
    if in_place:
        write_atomically(given["file"], text)
    if as_json or not in_place:
        click.echo(text, nl=False)


def _split_reveal(text: str) -> tuple[int, str]:
    seat, equals, tiles = text.partition("=")
    if not equals or not seat.strip().isdecimal() or len(seat) > 9:
        raise click.UsageError(f"--reveal: {quoted(text)} is not SEAT=TILES; write it like 1=03,15,22")
    return int(seat), tiles
