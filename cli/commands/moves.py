import click

from cli.commands._numbers import Whole
from cli.commands._options import json_option, position_argument
from cli.terminal import print_columns, print_json, status_line
from hexcore import State


@click.command()
@position_argument
@click.option("--perft", type=Whole(0, 200), metavar="D", help="Count the sequences of D moves.")
@json_option
def moves(state: State, perft: int | None, as_json: bool) -> None:
    """List the legal moves, with what each scores at once."""
    if perft is not None:
        with status_line() as show:
            count = state.perft(perft, lambda tried: show(f"{tried:,} positions"))
        print_json({"depth": perft, "perft": count} if as_json else count)
        return
    scored = sorted(((move, state.points(move)) for move in state.legal_moves()), key=lambda pair: -pair[1])
    if as_json:
        print_json({"moves": [{"move": move, "points": points} for move, points in scored]})
    elif scored:
        print_columns(
            ["Move", "Points"], [(move, str(points)) for move, points in scored], numeric=["Points"]
        )
    else:
        click.echo("The game is over.")
