"""Measures how true the chances and their errors are: python -m benchmarks.calibration [RULE_SET]...

It prints a row for each rule set, by default for all 19 that are published. docs/performance.md explains
the columns. With --fit it prints the settings that suit instead, for search/settings.json.
"""

import json
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from typing import Any

import click
import numpy as np

from benchmarks.claims import PLAYED, SECOND, TENFOLD, TENTH, Limit, Sample, claims_in, pairs_of, unsteady
from benchmarks.fit_chances import fit_to
from benchmarks.profiles import PUBLISHED, RULE_SETS
from search.runtime import usable_cores

FEWEST = 200  # positions, for a fifth of the scale to count
HEADINGS = (
    "Rules",
    *(f"{low}–{low + 20}" for low in range(0, 100, 20)),  # noqa: RUF001 - a range
    "Largest gap",
    "Mean error",
    "Moved by 10×",  # noqa: RUF001 - times
    "Shift at 1 s",
    "Moved from 0.1 s",
)


def row_of(name: str, claims: np.ndarray) -> str:
    played = claims[claims["level"] == PLAYED]
    fifths = np.minimum(played["win"] * 5, 4).astype(int)
    counted = [each if len(each := played[fifths == fifth]) >= FEWEST else None for fifth in range(5)]
    cells = [
        "" if each is None else f"{100 * each['win'].mean():.0f}/{100 * each['share'].mean():.0f}"
        for each in counted
    ]
    gaps = [_mean_by_game(each["win"] - each["share"], each) for each in counted if each is not None]
    short, long = pairs_of(claims, PLAYED, SECOND)
    figures = (
        "{:.1f} ± {:.1f}".format(*max((abs(gap), error) for gap, error in gaps)) if gaps else "",
        f"{100 * played['error'].mean():.1f}",
        _moved(claims, PLAYED, TENFOLD),
        "{:+.1f} ± {:.1f}".format(*_mean_by_game(long["win"] - short["win"], short)) if len(short) else "",
        _moved(claims, TENTH, SECOND),
    )
    return f"| {' | '.join([name, *cells, *figures])} |"


def _mean_by_game(gaps: np.ndarray, claims: np.ndarray) -> tuple[float, float]:
    """In points, with its standard error. The positions of one game share its result."""
    by_game = np.bincount(claims["game"], gaps - gaps.mean())
    return 100 * gaps.mean(), float(100 * np.linalg.norm(by_game) / len(gaps))


def _moved(claims: np.ndarray, shorter: int, longer: int) -> str:
    moved = unsteady(*pairs_of(claims, shorter, longer))
    return f"{moved.sum()} of {len(moved)}" if len(moved) else ""


@click.command(help=__doc__)
@click.argument("rule_sets", nargs=-1, type=click.Choice(list(RULE_SETS)), metavar="[RULE_SET]...")
@click.option("--nodes", default=600, type=click.IntRange(1), show_default=True, help="For each move.")
@click.option("--time", type=click.FloatRange(0, min_open=True), help="Seconds a move, in place of nodes.")
@click.option("--games", default=500, type=click.IntRange(1), show_default=True)
@click.option("--tenfold", default=200, show_default=True, help="Positions to search ten times as long.")
@click.option("--long", default=20, show_default=True, help="Positions to search for 0.1 s and for 1 s.")
@click.option("--searcher", default="auto", show_default=True)
@click.option("--seed", default=1, show_default=True)
@click.option("--jobs", default=usable_cores(), type=click.IntRange(1))
@click.option("--fit", is_flag=True)
def main(
    rule_sets: tuple[str, ...], nodes: int, time: float | None, jobs: int, fit: bool, **rest: Any
) -> None:
    names = rule_sets or PUBLISHED
    sample = Sample(Limit(time) if time else Limit(nodes=nodes), settings={}, **rest)
    with ProcessPoolExecutor(jobs) as pool:
        if fit:
            for name, settings in zip(names, pool.map(partial(fit_to, sample=sample), names), strict=True):
                click.echo(json.dumps({name: settings}))
            return
        click.echo(f"| {' | '.join(HEADINGS)} |\n|---|{'--:|' * (len(HEADINGS) - 1)}")
        for name, claims in zip(names, pool.map(partial(claims_in, sample=sample), names), strict=True):
            click.echo(row_of(name, claims))


if __name__ == "__main__":
    main()
