"""How many last moves of a game are solved in 1 s and in 10 s: python -m benchmarks.horizon [GAME]..."""

import statistics

import click

import hexcore
from benchmarks.endings import solved_endings

LIMITS = (1, 10)


def horizons(game: str, seed: int) -> list[int]:
    times = [proof.seconds for _, proof in solved_endings(game, seed, LIMITS[-1])]
    return [next((plies for plies, each in enumerate(times) if each > limit), len(times)) for limit in LIMITS]


@click.command(help=__doc__)
@click.argument("games", nargs=-1, type=click.Choice(hexcore.GAMES))
@click.option("--samples", default=3, show_default=True, help="Games of each; the median is given.")
def main(games: tuple[str, ...], samples: int) -> None:
    for game in games or hexcore.GAMES:
        columns = zip(*(horizons(game, seed) for seed in range(samples)), strict=True)
        cells = [f"{statistics.median(plies):g} ({min(plies)} to {max(plies)})" for plies in columns]
        click.echo(f"| {game} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
