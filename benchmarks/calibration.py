"""Compares win chances with what is really won in self-play: python -m benchmarks.calibration PROFILE...

With --fit, it also prints the confidence and bias that suit, for search/settings.json, and the row that they
give. They do not alter play, so the same games serve: each fifth is judged by a fit to the other four.
"""

import json
import sys

import click
import numpy as np
from scipy.optimize import minimize
from scipy.special import expit, logit

import hexcore
import search
from benchmarks.profiles import PROFILES, deal, play_out
from search.settings import settings_for

FEWEST = 200  # positions, for a tenth of the scale to count
FOLDS = 5
CLAIM = [("game", int), ("source", "U9"), ("win", float), ("share", float)]


def self_play(profile: str, kind: str, games: int, seconds: float, seed: int) -> np.ndarray:
    """For each position: its game, which searcher answered, the win chance, and the share then won."""
    searcher, rows = search.Searcher(kind, seed=seed), []
    claims: list[tuple[str, float, int]] = []

    def player(state: hexcore.State) -> str:
        found = searcher.analyze(state, seconds, top=1)
        best = found.moves[0]
        claims.append(("solver" if best.exact else found.searcher, best.win, state.to_move))
        return best.move

    with click.progressbar(range(games), label=profile, file=sys.stderr) as bar:
        for number in bar:
            shares, _ = play_out(deal(profile, seed * 1_000_000 + number), [player, player])
            rows += [(number, source, win, shares[seat]) for source, win, seat in claims]
            claims.clear()
    return np.array(rows, CLAIM)


def row_of(name: str, claims: np.ndarray) -> str:
    """The last cell is the largest gap, with its standard error over games."""
    tenths = np.minimum(claims["win"] * 10, 9).astype(int)
    cells, gaps = [], [(0.0, 0.0)]
    for chosen in (claims[tenths == tenth] for tenth in range(10)):
        cells.append("")
        if len(chosen) >= FEWEST:
            errors = 100 * (chosen["win"] - chosen["share"])
            by_game = np.bincount(chosen["game"], errors - errors.mean())
            gaps.append((abs(errors.mean()), np.linalg.norm(by_game) / len(chosen)))
            cells[-1] = f"{chosen['win'].mean() * 100:.0f}/{chosen['share'].mean() * 100:.0f}"
    gap, error = max(gaps)
    return f"| {name} | {' | '.join(cells)} | {gap:.1f} ± {error:.1f} |"


def fitted(log_odds: np.ndarray, shares: np.ndarray) -> np.ndarray:
    """The confidence and bias that make the shares least surprising."""

    def surprise(pair: np.ndarray) -> float:
        scaled = log_odds * pair[0] + pair[1]
        return np.mean(np.logaddexp(0, scaled) - shares * scaled)

    return np.round(minimize(surprise, [1, 0], bounds=[(0.05, 5), (-2, 2)]).x, 2)


def refitted(claims: np.ndarray, tuned: dict[str, float]) -> tuple[dict[str, float], np.ndarray]:
    """The settings that suit claims made under `tuned`, and the claims as fits to other games put them."""
    settings, again = {}, claims.copy()
    for source in ("mcts", "alphabeta"):
        names = f"{source}_confidence", f"{source}_bias"
        own = (claims["source"] == source) & (claims["win"] > 0) & (claims["win"] < 1)
        if own.sum() < FEWEST:
            continue
        log_odds = (logit(np.clip(claims["win"], 1e-4, 1 - 1e-4)) - tuned[names[1]]) / tuned[names[0]]
        settings |= zip(names, fitted(log_odds[own], claims["share"][own]).tolist(), strict=True)
        for fold in range(FOLDS):
            judged = own & (claims["game"] % FOLDS == fold)
            confidence, bias = fitted(log_odds[own & ~judged], claims["share"][own & ~judged])
            again["win"][judged] = expit(log_odds[judged] * confidence + bias)
    return settings, again


@click.command(help=__doc__)
@click.argument("profiles", nargs=-1, required=True, type=click.Choice(list(PROFILES)))
@click.option("--searcher", default="auto", show_default=True)
@click.option("--games", default=500, show_default=True)
@click.option("--time", "seconds", default=0.02, show_default=True)
@click.option("--seed", default=1, show_default=True)
@click.option("--fit", is_flag=True)
def main(profiles: tuple[str, ...], searcher: str, games: int, seconds: float, seed: int, fit: bool) -> None:
    for profile in profiles:
        claims = self_play(profile, searcher, games, seconds, seed)
        click.echo(row_of(profile, claims))
        if fit:
            tuned = settings_for(profile, search.analyze(deal(profile, 0), nodes=1).evaluator, {})
            settings, again = refitted(claims, vars(tuned))
            click.echo(f"{row_of('refitted', again)}\n{json.dumps(settings)}")


if __name__ == "__main__":
    main()
