"""Fits each game's ladder of levels by matches: python -m benchmarks.fit_levels [GAME]...

Each level plays the one below, and level 1 plays `random`. All the matches so far give
a curve of Elo against skill, on which the levels are then spaced evenly, and they play again for longer.
The last ladder goes into search/levels/ladders.json. Check it with `benchmarks.matches levels`.

The matches are kept in build/levels/, so another run refines the fit. Remove them once the engine changes.
"""

import json
import math
import random
import signal
import time
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import pairwise
from multiprocessing import Pool
from pathlib import Path
from typing import NamedTuple

import click
import numpy as np

import hexcore
from benchmarks.profiles import PROFILES, Player, deal, play_out
from search.agents import random_move
from search.levels import (
    FIRST_TO_TAKE_WINS,
    LADDERS_FILE,
    MOST_SKILL,
    TOP_LEVEL,
    Opponent,
    Person,
    ladder_for,
)
from search.runtime import usable_cores
from search.tournament.elo import Sample

_MATCHES = Path(__file__).parents[1] / "build" / "levels"
_PASSES = (1 / 7, 2 / 7, 4 / 7)  # each one's share of the time
_SLOW_STEPS = {TOP_LEVEL - 1: 2, TOP_LEVEL: 6}  # their games take longer, so they get more of it
_KNOTS = np.array([0, 0.25, 0.5, *range(1, MOST_SKILL + 1)])  # the first skill counts for most
_BEND = 0.3  # how much the curve's slope is expected to change at a knot, as a share of its mean slope
_LEAST_SKILL = 0.1
_QUICK_SKILLS = (10.3, 11.2)  # the most for level 8, which must answer at once, and for level 9
_FIRST_STEP = 190  # the most Elo for level 1 above random, which is a score of 75%


class Rung(NamedTuple):
    """Skill 0 stands for random play, and the most for the full engine."""

    skill: float
    takes_wins: bool


class Step(NamedTuple):
    """The outcome of a match."""

    lower: Rung
    upper: Rung
    elo: float
    error: float


def rungs_of(ladder: Sequence[float]) -> list[Rung]:
    return [Rung(skill, level >= FIRST_TO_TAKE_WINS) for level, skill in enumerate([0, *ladder, MOST_SKILL])]


def even_ladder(steps: Sequence[Step]) -> list[float]:
    curve, for_wins = _curve(steps)
    total = curve[-1] + for_wins
    first = min(total / TOP_LEVEL, _FIRST_STEP)
    elos = np.linspace(first, total, TOP_LEVEL)[:-1]
    elos[FIRST_TO_TAKE_WINS - 1 :] -= for_wins
    skills = np.maximum.accumulate(np.interp(elos, curve, _KNOTS).clip(_LEAST_SKILL))
    skills[:-1], skills[-1] = skills[:-1].clip(max=_QUICK_SKILLS[0]), min(skills[-1], _QUICK_SKILLS[1])
    return [round(float(skill), 2) for skill in skills]


def _curve(steps: Sequence[Step]) -> tuple[np.ndarray, float]:
    """The Elo over random at each knot, and what taking wins adds to it. Neither is below 0."""
    from scipy.optimize import nnls

    def climbed(rung: Rung) -> np.ndarray:
        return np.array([*(rung.skill - _KNOTS[:-1]).clip(0, np.diff(_KNOTS)), rung.takes_wins])

    mean_slope = max(1, sum(step.elo for step in steps) * TOP_LEVEL / len(steps) / MOST_SKILL)
    bends = np.diff(np.eye(len(_KNOTS))[:-1], axis=0) / (_BEND * mean_slope)
    few_wins = np.eye(len(_KNOTS))[-1] / mean_slope
    matches = [(climbed(step.upper) - climbed(step.lower)) / step.error for step in steps]
    wanted = [step.elo / step.error for step in steps] + [0] * (len(bends) + 1)
    *slopes, for_wins = nnls(np.array([*matches, *bends, few_wins]), wanted)[0]
    return np.cumsum([0, *(slopes * np.diff(_KNOTS))]), for_wins


def _player(rung: Rung, rng: random.Random) -> Player:
    if not rung.skill:
        return lambda state: random_move(state, rng.getrandbits(64))
    if rung.skill == MOST_SKILL:
        return Opponent(TOP_LEVEL, seed=rng.getrandbits(64)).move
    return partial(Person(rng.getrandbits(64)).move, skill=rung.skill, takes_wins=rung.takes_wins)


def _match(profile: str, lower: Rung, upper: Rung, seconds: float, rng: random.Random) -> Step:
    players, rounds, end = [_player(lower, rng), _player(upper, rng)], Sample(), time.process_time() + seconds
    for score in (0.25, 0.75):  # so that a few rounds which agree do not pass for certainty
        rounds.add(score)
    while time.process_time() < end:
        seed = rng.getrandbits(63)
        second, first = (play_out(deal(profile, seed), players[::way])[0] for way in (1, -1))
        rounds.add((first[0] + second[1]) / 2)
    score, scale = rounds.mean, 400 / math.log(10)
    error = math.sqrt(rounds.variance / rounds.count) / (score * (1 - score))
    return Step(lower, upper, scale * math.log(score / (1 - score)), scale * error)


def _fitted(profile: str, minutes: float, seed: int) -> tuple[str, list[float]]:
    file = _MATCHES / f"{profile}.json"
    kept = json.loads(file.read_bytes()) if file.exists() else []
    steps = [Step(Rung(*lower), Rung(*upper), *result) for lower, upper, *result in kept]
    rng = random.Random(f"{profile} {seed} {len(steps)}")
    ladder = even_ladder(steps) if steps else list(ladder_for(deal(profile, 0).position.rules))
    shares = [_SLOW_STEPS.get(level, 1) for level in range(1, TOP_LEVEL + 1)]
    for share_of_pass in _PASSES:
        seconds = 60 * minutes * share_of_pass / sum(shares)
        pairs = zip(pairwise(rungs_of(ladder)), shares, strict=True)
        steps += [_match(profile, *pair, seconds * share, rng) for pair, share in pairs]
        elos = " ".join(f"{step.elo:+.0f}±{step.error:.0f}" for step in steps[-TOP_LEVEL:])
        click.echo(f"{profile}: the skills {ladder} gave the steps {elos}")
        _MATCHES.mkdir(parents=True, exist_ok=True)
        file.write_text(json.dumps(steps))
        ladder = even_ladder(steps)
    return profile, ladder


def _fits(profiles: Sequence[str], minutes: float, seed: int, jobs: int) -> Iterator[tuple[str, list[float]]]:
    with Pool(jobs, signal.signal, (signal.SIGINT, signal.SIG_IGN)) as pool:
        yield from pool.imap_unordered(partial(_fitted, minutes=minutes, seed=seed), profiles)


@click.command(help=__doc__)
@click.argument("profiles", nargs=-1, type=click.Choice(list(PROFILES)), metavar="[GAME]...")
@click.option("--minutes", default=3.0, type=click.FloatRange(0, min_open=True), help="Of one core, a game.")
@click.option("--jobs", default=usable_cores(), type=click.IntRange(min=1))
@click.option("--seed", default=1, show_default=True)
def main(profiles: tuple[str, ...], minutes: float, jobs: int, seed: int) -> None:
    for profile, ladder in _fits(profiles or hexcore.GAMES, minutes, seed, jobs):
        ladders = json.loads(LADDERS_FILE.read_bytes()) | {profile: ladder}
        lines = (f'  "{name}": {ladders[name]}' for name in PROFILES if name in ladders)
        LADDERS_FILE.write_text("{\n" + ",\n".join(lines) + "\n}\n")


if __name__ == "__main__":
    main()
