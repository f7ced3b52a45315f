import time

import click

import hexcore
from cli.commands._numbers import Seconds
from cli.commands._options import game_options, json_option, players_option, seed_option
from cli.terminal import print_columns, print_json, status_line
from hexcore.common import seed_word
from hexcore.games import rules_for
from hexcore.native.game import Game
from hexcore.native.playouts import play_fresh_deals

_BATCH = 200  # games between looks at the clock and at Ctrl-C


@click.command()
@click.argument("game", required=False)
@click.option("--time", "seconds", type=Seconds(), default=1.0, show_default=True, help="For each game.")
@players_option
@game_options
@seed_option
@json_option
def bench(
    game: str | None, seconds: float, players: int, options: dict[str, str], seed: int | None, as_json: bool
) -> None:
    """Measure uniformly random playouts on one thread."""
    results = []
    with status_line() as show:
        for rules in [
            rules_for(name, options, players) for name in (hexcore.GAMES if game is None else [game])
        ]:
            show(f"Playing {rules.title}")
            native = rules.native(rules)
            rate, moves, points = _measure(native, seconds / 2, seed, listing=False)
            listing_rate = _measure(native, seconds / 2, seed, listing=True)[0]
            results.append(
                (rules.game, round(rate), round(listing_rate), round(rate * moves), round(points, 3))
            )
    if as_json:
        keys = "game", "playouts_per_second", "listing_playouts_per_second", "moves_per_second", "mean_points"
        print_json([dict(zip(keys, result, strict=True)) for result in results])
    else:
        headers = ["Game", "Playouts/s", "Listing all moves", "Moves/s", "Mean points"]
        rows = [(name, *(f"{rate:,}" for rate in rates), f"{mean:.1f}") for name, *rates, mean in results]
        print_columns(headers, rows, numeric=headers[1:])


def _measure(native: Game, seconds: float, seed: int | None, listing: bool) -> tuple[float, float, float]:
    """Games a second, and the moves and points of a mean game."""
    games = moves = points = 0
    first, start = seed_word(seed), time.perf_counter()
    while not games or time.perf_counter() - start < seconds:
        made, won = play_fresh_deals(native, _BATCH, first ^ games, listing)
        games, moves, points = games + _BATCH, moves + made, points + won
    return games / (time.perf_counter() - start), moves / games, points / games
