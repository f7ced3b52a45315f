"""How many moves from the end each game is solved in 1 s and in 10 s: python -m benchmarks.horizon [GAME]...

It steps back through games of quick self-play, seeing every tile, until a solve takes over half of the 10 s.
"""

import statistics

import click

import hexcore
import search
from benchmarks.profiles import deal, play_out

LIMITS = (1, 10)


def horizons(game: str, seed: int) -> list[int]:
    state, searcher = deal(game, seed), search.Searcher(seed=seed)
    play_out(state, [lambda state: searcher.analyze(state, nodes=500, top=1).moves[0].move] * 2)
    plies, reached = 0, [0] * len(LIMITS)
    while state.history:
        state.undo()
        plies += 1
        try:
            proof = search.solve(hexcore.loads(hexcore.dumps(state)), LIMITS[-1], clairvoyant=True)
        except hexcore.UnknownTilesError:
            break
        if not proof.finished:
            break
        reached = [
            plies if proof.seconds <= limit and before == plies - 1 else before
            for limit, before in zip(LIMITS, reached, strict=True)
        ]
        if proof.seconds > LIMITS[-1] / 2:  # the next would hardly fit
            break
    return reached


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
