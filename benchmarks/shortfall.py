"""How often, and by how much, `analyze` falls short of the solver: python -m benchmarks.shortfall [GAME]...

It takes the endings that are too hard to solve in a tenth of a second, and proves what each chosen move gets.
"""

from collections.abc import Iterator
from itertools import islice
from statistics import fmean
from typing import NamedTuple

import click

import hexcore
import search
from benchmarks.endings import solved_endings

TIMES = (0.02, 1)
_EASY_SECONDS = 0.1
_MOST_GAMES = 20  # for each position that is wanted, since some games have hardly any


class Shortfall(NamedTuple):
    points: int
    changes_the_outcome: bool


def shortfall_of(move: str, state: hexcore.State, best: search.Proof) -> Shortfall:
    if move == best.best_move:
        return Shortfall(0, False)
    got = search.Searcher().solve(state, clairvoyant=True, only=[move])
    return Shortfall((best.margin or 0) - (got.margin or 0), got.outcome != best.outcome)


def hard_endings(game: str, seeds: range, reach: float) -> Iterator[tuple[hexcore.State, search.Proof]]:
    """Without points, a lost position has no wrong move."""
    for seed in seeds:
        for state, proof in solved_endings(game, seed, reach):
            matters = len(state.legal_moves()) > 1 and (proof.margin is not None or proof.outcome != "loss")
            if matters and proof.seconds > _EASY_SECONDS:
                yield state, proof


def summary(shortfalls: list[Shortfall], has_points: bool) -> str:
    outcomes = f"{sum(each.changes_the_outcome for each in shortfalls)}"
    if not has_points:
        return f"{outcomes} | | {outcomes}"
    points = [each.points for each in shortfalls]
    return f"{sum(map(bool, points))} | {fmean(points):.2f} | {outcomes}"


@click.command(help=__doc__)
@click.argument("games", nargs=-1, type=click.Choice(hexcore.GAMES))
@click.option("--positions", default=30, type=click.IntRange(min=1), show_default=True)
@click.option(
    "--reach", default=4.0, type=click.FloatRange(min=1), show_default=True, help="Seconds a proof."
)
@click.option("--seed", default=5000, show_default=True)
def main(games: tuple[str, ...], positions: int, reach: float, seed: int) -> None:
    columns = " | ".join(f"Short at {time:g} s | Mean points | Outcomes changed" for time in TIMES)
    click.echo(f"| Game | Positions | {columns} |")
    for game in games or hexcore.GAMES:
        endings = list(
            islice(hard_endings(game, range(seed, seed + _MOST_GAMES * positions), reach), positions)
        )
        cells = []
        for time in TIMES if endings else ():
            shortfalls = [
                shortfall_of(search.analyze(state, time, top=1, clairvoyant=True).moves[0].move, state, proof)
                for state, proof in endings
            ]
            cells.append(summary(shortfalls, has_points=endings[0][1].margin is not None))
        click.echo(f"| {game} | {len(endings)} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
