"""Plays the working tree against another revision, or against itself with other settings."""

import json
import math
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from queue import SimpleQueue
from statistics import fmean
from typing import Any

import click
from rich.console import Console
from rich.text import Text

import hexcore
import search
from benchmarks.referee import Game, Rules, play_round, warm_up
from benchmarks.revisions import commit_of, python_of
from benchmarks.sides import Player, Side
from benchmarks.summary import score_of, summary

WORKING_TREE = "."
INTERRUPTED = 130


def compare(
    revision: str,
    games: Sequence[str],
    jobs: int,
    *,
    time: float,
    their_time: float | None,
    rounds: int,
    seed: int,
    players: int,
    options: Iterable[str],
    evaluator: str | None,
    settings: Iterable[str],
    their_evaluator: str | None,
    their_settings: Iterable[str],
) -> int:
    """Prints a line for each game, and returns the exit status."""
    if not math.isfinite(time + (their_time or 0)):
        raise click.ClickException("a time must be a number of seconds, such as 0.02")
    all_rules = _rules_to_play(games, players, _game_options(options))
    ours = Side("our side", time, _searcher_keywords(evaluator, settings))
    theirs = Side("their side", their_time or time, _searcher_keywords(their_evaluator, their_settings))
    try:
        if revision != WORKING_TREE:
            commit = commit_of(revision)
            theirs = theirs._replace(name=commit[:7], python=python_of(commit))
        for rules in all_rules:
            _report_match((ours, theirs), rules, rounds, seed, min(jobs, rounds))
    except KeyboardInterrupt:
        return INTERRUPTED
    return 0


def _report_match(sides: Sequence[Side], rules: Rules, rounds: int, seed: int, jobs: int) -> None:
    has_points = any(each.margin is not None for each in search.analyze(rules.deal(0), nodes=1).moves)
    finished: list[list[Game]] = []
    scored = 0.0
    try:
        with _status_line() as show, closing(_play_rounds(sides, rules, rounds, seed, jobs)) as played:
            show(f"{rules.game}: warming up")
            for games in played:
                finished.append(games)
                scored += fmean(map(score_of, games))
                show(f"{rules.game}: {scored / len(finished):.1%} after {len(finished)} of {rounds} rounds")
    except KeyboardInterrupt:
        click.echo(f"{rules.game:10} {summary(finished, has_points)}")
        raise
    except click.ClickException as error:
        raise click.ClickException(f"{rules.game}: {error.message}") from None
    click.echo(f"{rules.game:10} {summary(finished, has_points)}")


def _play_rounds(
    sides: Sequence[Side], rules: Rules, rounds: int, seed: int, jobs: int
) -> Generator[list[Game], None, None]:
    """Yields each round as it ends. A job is a thread that referees a pair of players."""
    idle: SimpleQueue[list[Player]] = SimpleQueue()

    def play(number: int) -> list[Game]:
        pair = idle.get()
        try:
            return play_round(pair, rules, seed, number)
        finally:
            idle.put(pair)

    with ExitStack() as stack:
        pairs = [[stack.enter_context(closing(Player(side))) for side in sides] for _ in range(jobs)]
        everyone = [player for pair in pairs for player in pair]
        pool = ThreadPoolExecutor(jobs)
        stack.callback(pool.shutdown, cancel_futures=True)
        for player in everyone:
            stack.callback(player.kill)  # before the shutdown, which would otherwise wait for the games
        list(pool.map(lambda player: warm_up(player, rules), everyone))
        for pair in pairs:
            idle.put(pair)
        for future in as_completed([pool.submit(play, number) for number in range(rounds)]):
            yield future.result()


@contextmanager
def _status_line() -> Iterator[Callable[[str], None]]:
    console = Console(stderr=True)
    if not console.is_terminal:
        yield lambda text: None
        return
    with console.status("", refresh_per_second=2) as status:  # seldom, since the players need the cores
        yield lambda text: status.update(Text(text))


def _rules_to_play(games: Sequence[str], players: int, options: dict[str, str]) -> list[Rules]:
    """With no game named, all those that take these seats and options."""
    playable, refusals = [], []
    for rules in (Rules(game, players, options) for game in games or hexcore.GAMES):
        try:
            rules.deal(0)
            playable.append(rules)
        except hexcore.PositionError as error:
            refusals.append(f"{rules.game}: {error}")
    if refusals and (games or not playable):
        raise click.ClickException(refusals[0])
    return playable


def _game_options(pairs: Iterable[str]) -> dict[str, str]:
    options = _named(pairs)
    if options.keys() & {"game", "players", "seed"}:
        raise click.ClickException("use --game, --players and --seed, not -o, for those")
    if "board" in options:
        try:
            options["board"] = Path(options["board"]).read_text("utf-8-sig", errors="replace")
        except OSError as error:
            raise click.ClickException(f"{error.filename}: {error.strerror}") from None
    return options


def _searcher_keywords(evaluator: str | None, pairs: Iterable[str]) -> dict[str, Any]:
    """Only those that are given, since an older Searcher takes neither."""
    settings = {name: _typed(text) for name, text in _named(pairs).items()}
    return {name: value for name, value in {"evaluator": evaluator, "settings": settings}.items() if value}


def _named(pairs: Iterable[str]) -> dict[str, str]:
    named = {}
    for pair in pairs:
        name, equals, value = map(str.strip, pair.partition("="))
        if not equals:
            raise click.ClickException(f"{pair!r} has no value; write NAME=VALUE")
        named[name] = value
    return named


def _typed(text: str) -> object:
    for read in (json.loads, float):
        with suppress(ValueError):
            return read(text)
    return text
