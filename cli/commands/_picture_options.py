"""The options of the commands that draw."""

import functools
import os
import sys
from collections.abc import Callable
from typing import Any

import click

from cli.files import protect_input, write_atomically
from cli.terminal import Display
from hexcore import State


def display_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """Gives a command --colour and --ascii, and passes it the `display` that they choose."""

    @click.option(
        "--colour/--no-colour",
        "--color/--no-color",
        "colour",
        default=None,
        help="Draw in colour.  [default: on a terminal, unless NO_COLOR is set]",
    )
    @click.option("--ascii", "ascii_only", is_flag=True, help="Draw with ASCII characters only.")
    @functools.wraps(command)
    def with_display(colour: bool | None, ascii_only: bool, **others: Any) -> Any:
        if colour is None:
            colour = (
                sys.stdout.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
            )
        unicode = (sys.stdout.encoding or "utf-8").lower().startswith("utf")
        return command(display=Display(colour, ascii_only or not unicode), **others)

    return with_display


def _check_picture_file(ctx: click.Context, param: click.Parameter, file: str | None) -> str | None:
    if file is not None and file.lower().endswith((".json", ".jsonl")):
        raise click.BadParameter(
            f"{file} is named like a position file; name the picture, such as board.svg."
        )
    return file


svg_option = click.option(
    "--svg",
    "svg_file",
    type=click.Path(dir_okay=False, allow_dash=True, readable=False),
    callback=_check_picture_file,
    metavar="OUT",
    help="Write the picture as SVG to this file, or with - to standard output.",
)


def write_svg(file: str, state: State, move: str | None) -> None:
    from hexcore import drawing

    picture = drawing.svg(state, move)
    if file == "-":  # character references read the same in any encoding
        click.echo(picture.encode("ascii", "xmlcharrefreplace").decode())
        return
    protect_input(file, click.get_current_context().params["file"], "position")
    write_atomically(file, picture + "\n")
