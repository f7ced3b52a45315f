"""How often the first player wins two-seat Heptalion with best play: python -m benchmarks.first_player"""

import sys
from concurrent.futures import ThreadPoolExecutor

import click
from scipy.stats import binomtest

import hexcore
import search
from search.runtime import usable_cores


def first_player_wins(seed: int) -> bool:
    return search.solve(hexcore.new_game("heptalion", seed=seed)).outcome == "win"


@click.command(help=__doc__)
@click.option("--deals", default=1000, show_default=True)
@click.option("--seed", default=1_000_000, show_default=True, help="Of the first deal.")
@click.option("--jobs", default=usable_cores())
def main(deals: int, seed: int, jobs: int) -> None:
    with ThreadPoolExecutor(jobs) as pool:  # the solver runs without the GIL
        outcomes = pool.map(first_player_wins, range(seed, seed + deals))
        with click.progressbar(outcomes, length=deals, file=sys.stderr) as bar:
            wins = sum(bar)
    low, high = binomtest(wins, deals).proportion_ci(method="wilson")
    click.echo(
        f"The first player wins {wins} of {deals} deals: {wins / deals:.1%} (95%: {low:.1%} to {high:.1%})"
    )


if __name__ == "__main__":
    main()
