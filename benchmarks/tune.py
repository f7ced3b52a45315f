"""Tunes several settings at once by self-play: python -m benchmarks.tune PROFILE NAME=STEP...

The method is SPSA. Each round moves every setting a STEP up or down at random, and plays that against the
opposite on one deal, from both seats. All then drift towards the winner's. A STEP should be a change that
could just be felt. The result is only a candidate: confirm it with `benchmarks.matches`.
"""

import math
import random
import signal
from collections.abc import Callable, Iterator, Sequence
from dataclasses import fields
from functools import partial
from multiprocessing import Pool
from statistics import fmean

import click

import search
from benchmarks.profiles import PROFILES, deal, play_out, player
from search.runtime import usable_cores
from search.settings import Settings, settings_for

Values = dict[str, float]
Trial = tuple[Values, Values, int]  # two sides' settings, and a deal

_NUMBERS = {each.name: each for each in fields(Settings) if "range" in each.metadata}
_ROUNDS_A_JOB = 4  # between updates
_WANDER = 1.0  # the steps that a setting of no effect drifts by in a whole run, roughly
_REPORTS = 10


def spsa(
    start: Values,
    steps: Values,
    rounds: int,
    batch: int,
    seed: int,
    play: Callable[[list[Trial]], Sequence[float]],
) -> Iterator[Values]:
    """The values after each batch. `play` gives the first side's advantage in each, on any scale."""
    rng, values, squares = random.Random(seed), dict(start), []
    for _ in range(math.ceil(rounds / batch)):
        shifts = [{name: rng.choice((-step, step)) for name, step in steps.items()} for _ in range(batch)]
        advantages = play(
            [(_moved(values, each, 1), _moved(values, each, -1), rng.getrandbits(63)) for each in shifts]
        )
        squares += [advantage**2 for advantage in advantages]
        rate = _WANDER / math.sqrt(rounds * fmean(squares) or math.inf)
        for shift, advantage in zip(shifts, advantages, strict=True):
            values = _moved(values, shift, rate * advantage)
        yield values


def _moved(values: Values, shift: Values, times: float) -> Values:
    ranges = {name: _NUMBERS[name].metadata["range"] for name in values}
    return {
        name: min(most, max(least, values[name] + times * shift[name]))
        for name, (least, most) in ranges.items()
    }


def _as_settings(values: Values) -> Values:
    return {name: round(value, None if _NUMBERS[name].type is int else 4) for name, value in values.items()}


def _advantage(profile: str, time: float, trial: Trial) -> float:
    """In points where there are any, since they are less noisy than wins."""
    *sides, seed = trial
    total = 0.0
    for seat in (0, 1):
        state = deal(profile, seed)
        searchers = [
            search.Searcher(seed=0, memory=64, settings=_as_settings(sides[seat ^ each])) for each in (0, 1)
        ]
        shares, scores = play_out(state, [player(searcher, time=time) for searcher in searchers])
        results: Sequence[float] = scores if state.position.rules.has_points else shares
        total += results[seat] - results[1 - seat]
    return total


def _steps(context: click.Context, parameter: click.Parameter, pairs: Sequence[str]) -> Values:
    steps = {}
    for name, _, step in (pair.partition("=") for pair in pairs):
        if name not in _NUMBERS:
            raise click.BadParameter(f"{name!r} is not a setting with a number")
        steps[name] = click.FloatRange(0, 1e6, min_open=True).convert(step, parameter, context)
    return steps


@click.command(help=__doc__)
@click.argument("profile", type=click.Choice(list(PROFILES)))
@click.argument("steps", nargs=-1, required=True, callback=_steps, metavar="NAME=STEP...")
@click.option("--time", default=0.02, type=click.FloatRange(0, 60, min_open=True), show_default=True)
@click.option("--rounds", default=2000, type=click.IntRange(min=1), show_default=True)
@click.option("--jobs", default=usable_cores(), type=click.IntRange(min=1))
@click.option("--seed", default=1, show_default=True)
def main(profile: str, steps: Values, time: float, rounds: int, jobs: int, seed: int) -> None:
    rules = deal(profile, 0).position.rules
    start = {name: getattr(settings_for(rules, "network", {}), name) for name in steps}
    batch = _ROUNDS_A_JOB * jobs
    batches = math.ceil(rounds / batch)
    with Pool(jobs, signal.signal, (signal.SIGINT, signal.SIG_IGN)) as pool:
        play = partial(pool.map, partial(_advantage, profile, time), chunksize=1)
        for done, values in enumerate(spsa(start, steps, rounds, batch, seed, play), 1):
            if (batches - done) % math.ceil(batches / _REPORTS) == 0:
                flags = " ".join(f"--set {name}={value:g}" for name, value in _as_settings(values).items())
                click.echo(f"{done * batch:6} rounds: {flags}")


if __name__ == "__main__":
    main()
