import contextlib
import io
import os
import sys
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

import hexcore
from cli.commands._dealing import fresh_game
from cli.commands._help import ExplainsGameOptions
from cli.commands._numbers import Seconds, Whole
from cli.commands._options import (
    game_options,
    head_start_option,
    players_option,
    seed_option,
    threads_option,
)
from cli.commands._picture_options import display_options
from cli.commands._search_options import evaluator_option, settings_option
from cli.commands._seats import Seats, checked_seat
from cli.files import naming, read_state
from cli.terminal import Display
from cli.terminal.adviser import Adviser
from cli.terminal.match import Match, Thinker
from cli.terminal.saving import SaveFile
from cli.terminal.sitting import Sitting
from hexcore.games import game_name
from search import Searcher
from search.evaluation import EvaluatorChoice
from search.levels import LEVELS, TOP_LEVEL, Opponent
from search.runtime import default_threads, usable_cores

_HINT_SECONDS = 1.0
_MAX_SAVED_LIMIT = 1 << 40


@click.command(cls=ExplainsGameOptions, epilog="GAME is one of " + ", ".join(hexcore.GAMES) + ".")
@click.argument("game", required=False)
@click.option("--resume", metavar="FILE", help="Go on with a saved game, or from any position file.")
@click.option("--save", metavar="FILE", help="Keep the game in this new file.  [default: GAME-1.json, ...]")
@click.option(
    "--seat",
    metavar="N[,N...]",
    type=Seats(),
    help="Your seat, or several people's; the engine has the rest.  [default: 0]",
)
@click.option(
    "--level",
    type=Whole(1, TOP_LEVEL),
    help=f"The engine's strength. 1 suits a small child.  [default: {TOP_LEVEL}]",
)
@click.option("--time", type=Seconds(), help="In place of a level: the full engine's time for a move.")
@click.option("--nodes", type=Whole(min=1), help="Or its nodes for a move.")
@players_option
@game_options
@head_start_option
@seed_option
@evaluator_option
@settings_option
@threads_option
@display_options
def play(
    game: str | None,
    resume: str | None,
    save: str | None,
    seat: list[int] | None,
    level: int | None,
    time: float | None,
    nodes: int | None,
    players: int,
    options: dict[str, str],
    head_start: list[str] | None,
    seed: int | None,
    evaluator: str | None,
    settings: dict[str, Any],
    threads: int | None,
    display: Display,
) -> None:
    """Play against the engine, or each other. The game is saved after every move."""
    if sys.stdin is None:
        raise click.UsageError("standard input is closed, and your moves come from it")
    if level and (time or nodes or settings):
        other = "--time" if time else "--nodes" if nodes else "--set"
        raise click.UsageError(f"a level decides how the engine thinks, so leave out --level or {other}")
    if game and not resume and game not in hexcore.GAMES and os.path.isfile(game):
        game, resume = None, game
    if resume:
        players_given = click.get_current_context().get_parameter_source("players") != ParameterSource.DEFAULT
        if options or players_given or head_start:
            raise click.UsageError(
                "a resumed game keeps its own options and seats; leave out -o, --players and --head-start"
            )
        state, file = _resumed(resume, game, seed)
    elif game:
        state, file = fresh_game(game, players, seed, options, head_start), SaveFile()
    else:
        raise click.UsageError(f"name a game ({', '.join(hexcore.GAMES)}), or give --resume FILE")

    saved = _saved_settings(state)
    people = [checked_seat(each, state) for each in seat or saved.get("seats") or [saved.get("seat", 0)]]
    if not (time or nodes or level):
        time, nodes, level = saved.get("time"), saved.get("nodes"), None if settings else saved.get("level")
    noted = {"seat": people[0], "time": time, "nodes": nodes}
    noted_if_given = {"seats": people[1:] and people, "level": level}
    state.meta = (state.meta or {}) | {"play": noted | {key: it for key, it in noted_if_given.items() if it}}
    if save:
        file.save_as(save, state)

    EvaluatorChoice(evaluator).model_for(state.position.rules)  # a misfit is refused before the first move
    searcher = partial(Searcher, seed=seed, evaluator=evaluator, settings=settings)
    opponent: Thinker = (
        Opponent(level, seed, evaluator, threads or usable_cores()).move
        if level
        else _thinker(searcher(threads=threads or default_threads(nodes, seed)), time, nodes)
    )
    adviser = Adviser(searcher(threads=threads or usable_cores()), max(time or 0, _HINT_SECONDS))
    _prepare_terminal()
    Match(Sitting(state, people, seed), opponent, adviser, file, display).run()


def _resumed(name: str, game: str | None, seed: int | None) -> tuple[hexcore.State, SaveFile]:
    """Only a file that `play` saved is written to again."""
    if name == "-":
        raise click.UsageError("--resume needs a file, as your moves come from standard input")
    with naming(name):
        state = read_state(name)
    if game and game_name(game) != state.game:
        raise click.UsageError(f"{name} is a game of {state.game}, not {game}; leave out the game's name")
    if _saved_settings(state) and not state.position.unknown_hands():
        return state, SaveFile(Path(name))
    if unknown := state.unknowns():
        click.echo(f"The file does not list {' or '.join(unknown)}, so those tiles are dealt at random.")
        return state.sample(seed), SaveFile()
    return state, SaveFile()


def _saved_settings(state: hexcore.State) -> dict[str, Any]:
    """Those that make sense: `meta` is free-form, so nothing in it is an error."""
    saved = (state.meta or {}).get("play")
    if not isinstance(saved, dict):
        return {}
    seats, time, nodes = saved.get("seats"), saved.get("time"), saved.get("nodes")

    def is_within(value: object, allowed: range) -> bool:
        return type(value) is int and value in allowed

    sensible = {
        "seat": is_within(saved.get("seat"), range(state.players)),
        "seats": isinstance(seats, list)
        and all(is_within(seat, range(state.players)) and seats.count(seat) == 1 for seat in seats),
        "level": is_within(saved.get("level"), LEVELS),
        "time": isinstance(time, int | float) and 0 < time < _MAX_SAVED_LIMIT,
        "nodes": is_within(nodes, range(1, _MAX_SAVED_LIMIT)),
    }
    return {name: saved[name] for name in sensible if sensible[name]}


def _thinker(searcher: Searcher, time: float | None, nodes: int | None) -> Thinker:
    return lambda view: searcher.analyze(view, time, nodes, top=1).moves[0].move


def _prepare_terminal() -> None:
    for stream in (sys.stdin, sys.stdout):  # a stray byte is a typing mistake, not the end of the game
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    if sys.stdin.isatty() and sys.stdout.isatty():
        with contextlib.suppress(ImportError):
            import_module("readline")  # gives `input` arrow keys and a history
