"""Compares win chances with what is really won in self-play: python -m benchmarks.calibration PROFILE...

With --fit, it prints the confidence and bias that suit, for search/settings.json. Check them on another seed.
"""

import json
import sys

import click
import numpy as np
from scipy.optimize import minimize
from scipy.special import logit

import hexcore
import search
from benchmarks.profiles import PROFILES, deal, play_out
from search.settings import settings_for

FEWEST = 200  # positions, for a tenth of the scale to count


def self_play(
    profile: str, kind: str, games: int, seconds: float, seed: int
) -> list[tuple[float, float, str]]:
    """For each position: the win chance, the share then won, and which searcher gave it."""
    searcher, rows = search.Searcher(kind, seed=seed), []
    claims: list[tuple[float, int, str]] = []

    def player(state: hexcore.State) -> str:
        found = searcher.analyze(state, seconds, top=1)
        claims.append(
            (found.moves[0].win, state.to_move, "solver" if found.moves[0].exact else found.searcher)
        )
        return found.moves[0].move

    with click.progressbar(range(games), label=profile, file=sys.stderr) as bar:
        for number in bar:
            shares, _ = play_out(deal(profile, seed * 1_000_000 + number), [player, player])
            rows += [(win, shares[seat], source) for win, seat, source in claims]
            claims.clear()
    return rows


def refitted(confidence: list[float], wins: np.ndarray, shares: np.ndarray) -> list[float]:
    """The scale and shift of the log-odds, given those under which `wins` were reported."""
    raw = (logit(np.clip(wins, 1e-4, 1 - 1e-4)) - confidence[1]) / confidence[0]

    def surprise(pair: np.ndarray) -> float:
        logits = raw * pair[0] + pair[1]
        return np.mean(np.logaddexp(0, logits) - shares * logits)

    return np.round(minimize(surprise, confidence, bounds=[(0.05, 5), (-2, 2)]).x, 2).tolist()


@click.command(help=__doc__)
@click.argument("profiles", nargs=-1, required=True, type=click.Choice(list(PROFILES)))
@click.option("--searcher", default="auto", show_default=True)
@click.option("--games", default=400, show_default=True)
@click.option("--time", "seconds", default=0.005, show_default=True)
@click.option("--seed", default=1, show_default=True)
@click.option("--fit", is_flag=True)
def main(profiles: tuple[str, ...], searcher: str, games: int, seconds: float, seed: int, fit: bool) -> None:
    for profile in profiles:
        wins, shares, sources = map(
            np.array, zip(*self_play(profile, searcher, games, seconds, seed), strict=True)
        )
        tenths = np.minimum(wins * 10, 9).astype(int)
        cells, gaps = [], []
        for tenth in range(10):
            chosen = tenths == tenth
            if chosen.sum() >= FEWEST:
                gaps.append(abs(wins[chosen].mean() - shares[chosen].mean()))
            cells.append(
                f"{wins[chosen].mean() * 100:.0f}/{shares[chosen].mean() * 100:.0f}"
                if chosen.sum() >= FEWEST
                else ""
            )
        click.echo(f"| {profile} | {' | '.join(cells)} | {max(gaps, default=0) * 100:.1f} |")
        if fit:
            tuned = vars(settings_for(profile, search.analyze(deal(profile, 0), nodes=1).evaluator, {}))
            for source in ("mcts", "alphabeta"):
                if (chosen := sources == source).sum() >= FEWEST:
                    names = f"{source}_confidence", f"{source}_bias"
                    fitted = refitted([tuned[name] for name in names], wins[chosen], shares[chosen])
                    click.echo(json.dumps(dict(zip(names, fitted, strict=True))))


if __name__ == "__main__":
    main()
