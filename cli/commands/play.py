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
from cli.commands._numbers import Seconds, Whole
from cli.commands._options import game_options, head_start_option, players_option, seed_option, threads_option
from cli.commands._picture_options import display_options
from cli.commands._search_options import evaluator_option, settings_option
from cli.commands._seats import checked_seat
from cli.files import naming, read_state
from cli.terminal import Display
from cli.terminal.adviser import Adviser
from cli.terminal.match import Match, Thinker
from cli.terminal.saving import SaveFile
from hexcore.games import game_name
from search import Searcher
from search.evaluation import EvaluatorChoice
from search.runtime import default_threads, usable_cores

_HINT_SECONDS = 1.0
_MAX_SAVED_LIMIT = 1 << 40


@click.command(epilog="GAME is one of " + ", ".join(hexcore.GAMES) + ".")
@click.argument("game", required=False)
@click.option("--resume", metavar="FILE", help="Go on with a saved game, or from any position file.")
@click.option("--save", metavar="FILE", help="Keep the game in this new file.  [default: GAME-1.json, ...]")
@click.option("--seat", type=Whole(min=0), help="Your seat; the engine has the rest.  [default: 0]")
@click.option("--time", type=Seconds(), help="The engine's time for a move.  [default: 1, without --nodes]")
@click.option("--nodes", type=Whole(min=1), help="Its nodes for a move; 10 makes a weak opponent.")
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
    seat: int | None,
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
    """Play against the engine. The game is saved after every move."""
    if sys.stdin is None:
        raise click.UsageError("standard input is closed, and your moves come from it")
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
    seat = checked_seat(saved.get("seat", 0) if seat is None else seat, state)
    if time is None and nodes is None:
        time, nodes = saved.get("time"), saved.get("nodes")
    state.meta = (state.meta or {}) | {"play": {"seat": seat, "time": time, "nodes": nodes}}
    if save:
        file.save_as(save, state)

    EvaluatorChoice(evaluator).model_for(state.position.rules)  # a misfit is refused before the first move
    searcher = partial(Searcher, seed=seed, evaluator=evaluator, settings=settings)
    opponent = _thinker(searcher(threads=threads or default_threads(nodes, seed)), time, nodes)
    adviser = Adviser(searcher(threads=threads or usable_cores()), max(time or 0, _HINT_SECONDS))
    _prepare_terminal()
    Match(state, seat, opponent, adviser, file, display).run()


def _resumed(name: str, game: str | None, seed: int | None) -> tuple[hexcore.State, SaveFile]:
    """Only a file that `play` saved is written to again."""
    if name == "-":
        raise click.UsageError("--resume needs a file, as your moves come from standard input")
    with naming(name):
        state = read_state(name)
    if game and game_name(game) != state.game:
        raise click.UsageError(f"{name} is a game of {state.game}, not {game}; leave out the game's name")
    if unknown := state.unknowns():
        click.echo(f"The file does not list {' or '.join(unknown)}, so those tiles are dealt at random.")
        return state.sample(seed), SaveFile()
    return state, SaveFile(Path(name) if _saved_settings(state) else None)


def _saved_settings(state: hexcore.State) -> dict[str, Any]:
    """Those that make sense: `meta` is free-form, so nothing in it is an error."""
    saved = (state.meta or {}).get("play")
    if not isinstance(saved, dict):
        return {}
    seat, time, nodes = (saved.get(name) for name in ("seat", "time", "nodes"))
    sensible = {
        "seat": type(seat) is int and 0 <= seat < state.players,
        "time": isinstance(time, int | float) and 0 < time < _MAX_SAVED_LIMIT,
        "nodes": type(nodes) is int and 0 < nodes < _MAX_SAVED_LIMIT,
    }
    return {name: saved[name] for name in sensible if sensible[name]}


def _thinker(searcher: Searcher, time: float | None, nodes: int | None) -> Thinker:
    return lambda view: searcher.analyze(view, time, nodes, top=1)


def _prepare_terminal() -> None:
    for stream in (sys.stdin, sys.stdout):  # a stray byte is a typing mistake, not the end of the game
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    if sys.stdin.isatty() and sys.stdout.isatty():
        with contextlib.suppress(ImportError):
            import_module("readline")  # gives `input` arrow keys and a history
