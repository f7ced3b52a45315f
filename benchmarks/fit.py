"""Fits a game's weights to self-play: python -m benchmarks.fit PROFILE...

The promise of a move is fitted to where a wide search spends its visits. The standing of a seat is fitted to
the final margin, or without points to the result, and the spread to the result. Each run plays with the
weights of the last, so a new game needs two or three.
"""

import random
from dataclasses import dataclass, field

import click
import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

import hexcore
import search
from benchmarks.choices import RIDGE, fit_choices
from benchmarks.profiles import PROFILES, deal, play_out, save
from hexcore._engines import WEIGHTS_FILE, engine_at, fitted_weights, own_engine
from hexcore._native import bridge
from search._baselines import random_move
from search._job import tuned_settings
from search._kernels.budget import Budget
from search._kernels.tree import Tree

STRAY_MOVES = 0.03  # a few random moves show the fit what bad positions look like


@dataclass
class Samples:
    move_features: list[np.ndarray] = field(default_factory=list)  # a matrix for each position
    visit_shares: list[np.ndarray] = field(default_factory=list)
    rows: list[list[float]] = field(default_factory=list)  # lead, plies left, margin, share, then features


def visit_shares(state: hexcore.State, tree: Tree, seed: int, samples: Samples) -> None:
    game = own_engine(state.view(state.to_move)._position)
    codes = bridge.legal_codes(game)
    if len(codes) > 1:
        settings = tuned_settings()[game.profile]["mcts"] | {
            "widening": 6,
            "temperature": 2,
            "exploration": 0.5,
        }
        tree.plant(game, codes, settings, seed)
        tree.grow(Budget(float("inf"), 1 << 30, lambda: None), 2000 + 12 * len(codes), leader=False)
        codes, visits, *_ = zip(*tree.root_moves(), strict=True)
        bridge.redeal(game, seed)
        samples.move_features.append(np.array(bridge.move_features(game, codes), dtype=np.float32))
        squares = np.square(visits, dtype=float)  # sharper than the visits, which a wide search spreads thin
        samples.visit_shares.append(squares / squares.sum())


def self_play(profile: str, games: int, nodes: int, positions: int, seed: int) -> Samples:
    rng, samples, tree = random.Random(seed), Samples(), Tree(1 << 26)
    searcher = search.Searcher(seed=seed)
    rows: list[list[float]] = []

    def player(state: hexcore.State) -> str:
        features, left = bridge.seat_features(engine_at(state._position))
        rows.append([state.scores[0] - state.scores[1], left, 0, 0, *np.subtract(*features)])
        if rng.random() < positions / games / 30:
            visit_shares(state, tree, rng.getrandbits(64), samples)
        if rng.random() < STRAY_MOVES:
            return random_move(state, rng.getrandbits(64))
        return searcher.analyze(state, nodes=nodes, top=1).moves[0].move

    with click.progressbar(range(games), label=profile) as bar:
        for _ in bar:
            shares, scores = play_out(deal(profile, rng.getrandbits(32)), [player, player])
            for row in rows:
                row[2:4] = scores[0] - scores[1], shares[0]
            samples.rows += rows
            rows.clear()
    return samples


def fit_standing(samples: Samples, has_points: bool) -> tuple[np.ndarray, np.ndarray]:
    table = np.array(samples.rows)
    (lead, left, margin, share), features = table[:, :4].T, table[:, 4:]

    def surprise(logits: np.ndarray) -> float:
        return float(np.mean(np.logaddexp(0, logits) - share * logits))

    def fit_to_results(spreads: np.ndarray) -> np.ndarray:
        scaled = features / spreads[:, None]

        def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
            gradient = (expit(scaled @ weights) - share) @ scaled / len(share)
            return surprise(scaled @ weights) + RIDGE * weights @ weights, gradient + 2 * RIDGE * weights

        return minimize(loss, np.zeros(features.shape[1]), jac=True, method="L-BFGS-B").x

    if has_points:
        ridge = RIDGE * len(lead) * np.eye(features.shape[1])
        weights = np.linalg.solve(features.T @ features + ridge, features.T @ (margin - lead))
    else:
        weights = fit_to_results(np.ones(len(left)))
    standing = lead + features @ weights
    spread = minimize(
        lambda pair: surprise(standing / (pair[0] + pair[1] * np.sqrt(left))),
        [1, 1],
        bounds=[(0.1, 100), (0, 100)],
    ).x
    return weights, spread


@click.command(help=__doc__)
@click.argument("profiles", nargs=-1, required=True, type=click.Choice(list(PROFILES)))
@click.option("--games", default=1000, show_default=True)
@click.option("--nodes", default=300, show_default=True, help="For each move.")
@click.option("--positions", default=600, show_default=True, help="Roughly how many get a wide search.")
@click.option("--seed", default=1, show_default=True)
def main(profiles: tuple[str, ...], games: int, nodes: int, positions: int, seed: int) -> None:
    for profile in profiles:
        samples = self_play(profile, games, nodes, positions, seed)
        standing, spread = fit_standing(samples, engine_at(deal(profile, 0)._position).has_points)
        fitted = {
            "promise": fit_choices(samples.move_features, samples.visit_shares),
            "standing": standing,
            "spread": spread,
        }
        fitted_weights()[profile] = {name: np.round(values, 3).tolist() for name, values in fitted.items()}
        save(WEIGHTS_FILE, profile, fitted_weights()[profile])
        click.echo(fitted_weights()[profile])


if __name__ == "__main__":
    main()
