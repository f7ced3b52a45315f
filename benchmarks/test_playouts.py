"""Uniformly random games on one thread, beside baselines/playouts.c."""

import json
import statistics
import subprocess
import time

import pytest

import hexcore
from benchmarks.profiles import RECIPES
from hexcore.games import rules_for
from hexcore.native import game_for
from hexcore.native.playouts import play_fresh_deals

TURNS = 15  # ours and the baseline take turns, so that a noisy moment meets both
SECONDS = 0.1
BASELINE_MOVES_A_GAME = 27
RECIPE_GAMES = 10_000


def race(benchmark, program, game, baseline_game, listing):
    """The medians of our games a second, our moves a second and the baseline's games a second."""
    native = game_for(hexcore.new_game(game).position.rules)
    turns = []

    def turn():
        theirs = json.loads(subprocess.check_output([program, baseline_game, str(SECONDS)]))
        games, moves, started = 0, 0, time.perf_counter()
        while (seconds := time.perf_counter() - started) < SECONDS:
            moves += play_fresh_deals(native, 500, len(turns) << 32 | games, listing)[0]
            games += 500
        turns.append((games / seconds, moves / seconds, theirs["playouts_per_second"]))

    benchmark.pedantic(turn, rounds=TURNS)
    return map(statistics.median, zip(*turns, strict=True))


@pytest.mark.parametrize(
    ("game", "listing", "bar"),
    [("hextol", False, 25), ("hextad", False, 50), ("hextol", True, 8), ("hextad", True, 5)],
)
def test_playouts(benchmark, baseline, meets, game, listing, bar):
    ours, _, theirs = race(benchmark, baseline("playouts"), game, game, listing)
    measure = f"{game} playouts/s" + ", listing all moves" * listing
    meets(measure, ours / theirs, at_least=bar, ours=f"{ours:,.0f}", peer=f"{theirs:,.0f}")


@pytest.mark.parametrize("game", hexcore.GAMES[2:])
def test_moves(benchmark, baseline, meets, game):
    _, ours, theirs = race(benchmark, baseline("playouts"), game, "hextol", listing=False)
    theirs *= BASELINE_MOVES_A_GAME
    meets(f"{game} random moves/s", ours / theirs, at_least=10, ours=f"{ours:,.0f}", peer=f"{theirs:,.0f}")


@pytest.mark.parametrize("game", RECIPES)
def test_a_recipe_beside_its_named_game(benchmark, meets, game):
    natives = game_for(rules_for("hextiles", RECIPES[game], 2)), game_for(rules_for(game, {}, 2))
    turns = []

    def games_a_second(native):
        started = time.process_time()
        play_fresh_deals(native, RECIPE_GAMES, len(turns), False)
        return RECIPE_GAMES / (time.process_time() - started)

    benchmark.pedantic(lambda: turns.append([*map(games_a_second, natives)]), rounds=TURNS)
    ours, named = map(statistics.median, zip(*turns, strict=True))
    measure = f"hextiles as {game}, playouts/s"
    meets(measure, ours / named, at_least=1 / 3, ours=f"{ours:,.0f}", peer=f"{named:,.0f}")
