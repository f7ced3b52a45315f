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
from hexcore._engines import own_engine
from hexcore._native import bridge
from search._kernels.budget import Budget
from search._kernels.duel import Duellist
from search._kernels.memory import Memory
from search._solver import DUEL_WEIGHTS_FILE, duel_weights

MOST_NODES = 100_000  # for one move; a dearer proof is as bad as none
FEWEST_NODES = 4  # a position proved as quickly as this teaches nothing


def sample(duellist: Duellist, plies: int, rng: random.Random) -> tuple[tuple[list, list], np.ndarray] | None:
    state, game = hexcore.new_game("heptalion", seed=rng.getrandbits(32)), None
    for left in range(plies, -1, -1):
        if state.is_over():
            return None
        game = own_engine(state._position, game)
        duellist.start(game, Memory(64, False), Budget(0, 0, lambda: None), leader=False)
        codes = duellist.ordered(bridge.legal_codes(game))
        if left:
            state.play(bridge.text_of(game, rng.choice(codes) if left % 2 else codes[0]))
    costs, most = np.full(len(codes), np.inf), MOST_NODES
    for number, code in enumerate(codes):
        budget = Budget(float("inf"), most, lambda: None)
        duellist.start(game, Memory(8 * most + 4096, False), budget, leader=False)
        if duellist.search(code, 0, 0, 1) == (1, True):
            costs[number], most = budget.nodes + 2, min(most, 4 * budget.nodes + 4)
        if most < 4 * FEWEST_NODES or (number == 5 and costs.min() == np.inf):
            return None
    if costs.min() == np.inf:
        return None
    wanted = costs**-3
    return duellist.features(codes), wanted / wanted.sum() * np.log(costs.min() / 3)


@click.command(help=__doc__)
@click.option("--positions", default=6000, show_default=True)
@click.option("--seed", default=1, show_default=True)
def main(positions: int, seed: int) -> None:
    rng, duellist = random.Random(seed), Duellist(duel_weights())
    small: tuple[list, list] = [], []
    large: tuple[list, list] = [], []
    with click.progressbar(length=positions) as bar:
        while len(small[0]) < positions:
            plies = rng.randint(4, 11)
            if found := sample(duellist, plies, rng):
                (by_losses, by_children), wanted = found
                for (features, targets), rows, fits in ((small, by_losses, plies > 5), (large, by_children, plies < 9)):
                    if fits:
                        features.append(np.array(rows, dtype=np.float32).T)
                        targets.append(wanted)
                bar.update(plies > 5)
    weights = np.concatenate([fit_choices(*small), fit_choices(*large)])
    DUEL_WEIGHTS_FILE.write_text(json.dumps(np.round(weights, 3).tolist()) + "\n")


if __name__ == "__main__":
    main()
