"""Tries other search settings in a match: python -m benchmarks.tune PROFILE exploration=0.5,widening=2 ...

Each trial plays both seats of the same deals against the settings in search/settings.json, or against a
fixed player. A trial that is clearly ahead goes into that file by hand.
"""

import json
import statistics
from itertools import count

import click

import hexcore
import search
from benchmarks.profiles import PROFILES, Player, deal, play_out
from hexcore._errors import quoted, suggestion
from search import _baselines
from search._job import tuned_settings


def player_for(profile: str, trial: str, limits: dict[str, float], seed: int) -> Player:
    if trial in ("random", "greedy", "lookahead"):
        choose, seeds = getattr(_baselines, f"{trial}_move"), count(seed << 10)
        return lambda state: choose(state.view(state.to_move), next(seeds))
    changes = dict(pair.split("=") for pair in trial.split(",") if "=" in pair)
    searcher = search.Searcher(changes.pop("searcher", "auto"), seed=seed)
    standard = tuned_settings()[profile]
    known = [*standard, *standard["mcts"]]
    for name in changes:
        if name not in known:
            raise click.UsageError(f"{quoted(name)} is not a setting; {suggestion(name, known)}")
    values = {name: text if text.isalpha() else json.loads(text) for name, text in changes.items()}
    settings = standard | values | {"mcts": standard["mcts"] | values}

    def player(state: hexcore.State) -> str:
        tuned_settings()[profile] = settings
        move = searcher.analyze(state, **limits, top=1).moves[0].move
        tuned_settings()[profile] = standard
        return move

    return player


@click.command(help=__doc__)
@click.argument("profile", type=click.Choice(list(PROFILES)))
@click.argument("trials", nargs=-1, required=True)
@click.option("--against", default="standard", help="Other settings, or random, greedy or lookahead.")
@click.option("--rounds", default=100, show_default=True)
@click.option("--nodes", type=int)
@click.option("--time", type=float)
@click.option("--seed", default=0, show_default=True)
def main(
    profile: str, trials: tuple[str, ...], against: str, rounds: int, seed: int, **limits: float
) -> None:
    for trial in trials:
        shares, margins = [], []
        for number in range(seed, seed + rounds):
            pair = [player_for(profile, name, limits, number) for name in (trial, against)]
            (first, points), (second, returns) = (
                play_out(deal(profile, number), p) for p in (pair, pair[::-1])
            )
            shares.append(50 * (first[0] + second[1]))
            margins.append((points[0] - points[1] + returns[1] - returns[0]) / 2)
        score, margin = (
            f"{statistics.mean(sample):.1f} ± {1.96 * statistics.stdev(sample) / rounds**0.5:.1f}"
            for sample in (shares, margins)
        )
        click.echo(f"{profile} {trial} against {against}: score {score} %, margin {margin}")


if __name__ == "__main__":
    main()
