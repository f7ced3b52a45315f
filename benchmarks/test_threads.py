"""What a second thread gains in proofs and in selective search, and the nodes that eight waste."""

import json
from functools import partial
from statistics import geometric_mean

import hexcore
import search
from benchmarks.profiles import deal
from benchmarks.test_endgames import CASES
from benchmarks.test_search import two_cores

PROVED = ["hextol", "hextad", "hextend", "hextwar1"]
DEPTHS = {"hextol": 10, "hextad": 12}  # about half a second on one thread
OPEN_POSITIONS = 24  # a selective tree changes much with the order of its visits
TURNS = 2


def proof(case, threads):
    found = search.solve(hexcore.loads(json.dumps(case["position"])), threads=threads)
    assert (found.outcome, found.margin) == (case["outcome"], case["margin"])
    return found


def first_open_position(game, seed):
    state = deal(game, seed)
    while state.position.holdings.yard_sizes[0]:
        state.play(search.analyze(state, nodes=200, top=1, seed=seed).best_move)
    return state


def selective_search(state, threads):
    depth = DEPTHS[state.game]
    return search.analyze(state, depth=depth, threads=threads, top=1, settings={"selectivity": 0.7})


def workloads():
    """By name, some searches that each take a number of threads."""
    return {
        f"{game} proofs": [partial(proof, case) for case in CASES if case["position"]["game"] == game]
        for game in PROVED
    } | {
        f"{game} to depth {depth}": [
            partial(selective_search, first_open_position(game, seed)) for seed in range(OPEN_POSITIONS)
        ]
        for game, depth in DEPTHS.items()
    }


@two_cores
def test_two_threads(benchmark, meets):
    def speedup(searches):
        return geometric_mean(each(1).seconds / each(2).seconds for each in searches * TURNS)

    speedups = benchmark.pedantic(lambda: {name: speedup(each) for name, each in workloads().items()})
    for name, figure in speedups.items():
        meets(f"{name}, 2 threads to 1", figure)
    meets("the least of those", min(speedups.values()), at_least=1.4)
    meets("their geometric mean", geometric_mean(speedups.values()), at_least=1.7)


def test_nodes_on_eight_threads(benchmark, meets):
    def excess(searches):
        return geometric_mean(each(8).nodes / each(1).nodes for each in searches)

    ratios = benchmark.pedantic(lambda: {name: excess(each) for name, each in workloads().items()})
    for name, figure in ratios.items():
        meets(f"{name}, nodes on 8 threads to 1", figure)
