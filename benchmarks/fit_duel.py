"""Fits the order in which the duel solver tries moves: python -m benchmarks.fit_duel

It samples won Heptalion positions as a proof meets them, after good moves by the winner and any by the loser,
and solves every move. The order is fitted to the winning moves whose proofs are smallest.
"""

import json
import random

import click
import numpy as np

import hexcore
from benchmarks.choices import fit_choices
from hexcore.native import bridge, own_game
from search.evaluation import Evaluator
from search.runtime.budget import Budget
from search.runtime.memory import Memory
from search.solver import DUEL_WEIGHTS_FILE, duel_weights
from search.solver.duel import Duellist

MOST_NODES = 10_000  # for one move; a dearer proof is as bad as none
SCALE = 100  # the solver adds whole numbers
FEWEST_NODES = 4  # a position proved as quickly as this teaches nothing


def sample(duellist: Duellist, plies: int, rng: random.Random) -> tuple[np.ndarray, ...] | None:
    state, game = hexcore.new_game("heptalion", seed=rng.getrandbits(32)), None
    for left in range(plies, -1, -1):
        if state.is_over():
            return None
        game = own_game(state.position, game)
        duellist.start(Evaluator(game), Memory(64, False), Budget(0, 0), leader=False)
        codes = duellist.ordered(bridge.legal_codes(game))
        if left:
            state.play(bridge.text_of(game, rng.choice(codes) if left % 2 else codes[0]))
    costs, most = np.full(len(codes), np.inf), MOST_NODES
    for number, code in enumerate(codes):
        budget = Budget(float("inf"), most)
        duellist.start(Evaluator(game), Memory(8 * most + 4096, False), budget, leader=False)
        if duellist.search(code, 0, 0, 1) == (1, True):
            costs[number], most = budget.nodes + 2, min(most, 3 * budget.nodes + 4)
        if most < 3 * FEWEST_NODES or (number == 3 and costs.min() == np.inf):
            return None
    if costs.min() == np.inf:
        return None
    wanted = costs**-3
    features = np.array(duellist.features(codes), dtype=np.float32).T
    return features, wanted / wanted.sum() * np.log(costs.min() / 3) ** 2


@click.command(help=__doc__)
@click.option("--positions", default=8000, show_default=True)
@click.option("--seed", default=1, show_default=True)
def main(positions: int, seed: int) -> None:
    rng, duellist = random.Random(seed), Duellist(duel_weights())
    samples = []
    with click.progressbar(length=positions) as bar:
        while len(samples) < positions:
            if found := sample(duellist, rng.randint(6, 10), rng):
                samples.append(found)
                bar.update(1)
    weights = fit_choices(*zip(*samples, strict=True))
    DUEL_WEIGHTS_FILE.write_text(json.dumps([round(weight * SCALE) for weight in weights]) + "\n")


if __name__ == "__main__":
    main()
