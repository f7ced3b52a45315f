import click

from cli.commands._numbers import Whole
from cli.commands._options import position_argument
from cli.commands._picture_options import display_options, svg_option, write_svg
from cli.commands._seats import checked_seat
from cli.terminal import Display
from hexcore import State


@click.command()
@position_argument
@click.option("--move", metavar="MOVE", help="Mark this legal move, and what it scores.")
@click.option("--seat", type=Whole(min=0), help="Draw only what this seat can see.")
@svg_option
@display_options
def show(state: State, move: str | None, seat: int | None, svg_file: str | None, display: Display) -> None:
    """Draw a position."""
    if seat is not None:
        state = state.view(checked_seat(seat, state))
    if svg_file is None:
        display.draw(state, move)
    else:
        write_svg(svg_file, state, move)
