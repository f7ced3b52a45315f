"""Options that several commands share."""

import functools
from collections.abc import Callable
from typing import Any

import click

from cli.commands._numbers import Mebibytes, Whole
from cli.files import naming, read_state, read_text
from hexcore.common import name_key, quoted
from hexcore.games import FILE_OPTIONS


def file_arguments(command: Callable[..., Any]) -> Callable[..., Any]:
    """Gives a command FILE, --ply and --game."""
    ply = click.option("--ply", type=Whole(min=0), help="Use a record's position after this many moves.")
    line = click.option("--game", "line", type=Whole(min=1), help="Use this line of games.jsonl, from 1.")
    return click.argument("file")(ply(line(command)))


def position_argument(command: Callable[..., Any]) -> Callable[..., Any]:
    """The same, and passes it the `state` that they pick."""

    @file_arguments
    @functools.wraps(command)
    def with_state(file: str, ply: int | None, line: int | None, **others: Any) -> Any:
        with naming(file):
            return command(state=read_state(file, ply, line), **others)

    return with_state


def split_option(pair: str) -> tuple[str, str]:
    name, equals, value = (part.strip() for part in pair.partition("="))
    if not equals:
        raise click.BadParameter(f"{quoted(pair)} has no value; write NAME=VALUE.")
    if name in ("game", "players", "seed"):
        cure = "name the game before the options" if name == "game" else f"use --{name}"
        raise click.BadParameter(f"{name} is not one of a game's options; {cure}.")
    return name, value


def _read_game_options(ctx: click.Context, param: click.Parameter, pairs: tuple[str, ...]) -> dict[str, str]:
    options: dict[str, str] = {}
    for name, value in map(split_option, pairs):
        if name in options:
            raise click.BadParameter(f"{quoted(name)} is given twice.")
        options[name] = read_text(value) if name_key(name) in FILE_OPTIONS else value
    return options


game_options = click.option(
    "-o",
    "--option",
    "options",
    multiple=True,
    metavar="NAME=VALUE",
    callback=_read_game_options,
    help="Set one of the game's options, which `new --help` explains; board takes a file's name.",
)
head_start_option = click.option(
    "--head-start",
    metavar="A,B,...",
    callback=lambda ctx, param, text: None if text is None else text.split(","),
    help="Points to start with, in order of play.",
)
players_option = click.option(
    "--players", type=int, default=2, show_default=True, help="The number of seats."
)
seed_option = click.option("--seed", type=int, help="Makes the random choices repeatable.")
json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON value and nothing else.")
threads_option = click.option("--threads", type=Whole(1, 256), help="Search threads.  [default: all cores]")
memory_option = click.option(
    "--memory",
    type=Mebibytes(1, 1 << 20),
    default=512,
    show_default=True,
    metavar="MIB",
    help="The most memory that the search may use.",
)
clairvoyant_option = click.option(
    "--clairvoyant", is_flag=True, help="See every hand and the boneyard's order; the file must list them."
)
