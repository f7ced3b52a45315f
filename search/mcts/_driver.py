"""Information-set Monte Carlo tree search.

Each simulation deals the unseen tiles afresh and walks one tree, which all the deals share. A move is
judged only against the simulations in which it was available. Priors order the moves, and a node considers
more of them as its visits grow. A leaf has a value for each seat, and each move is credited with its own
mover's, so any number of seats works alike.

Threads grow separate trees and pool the counts at the root, so they never wait for each other.
"""

from search.mcts.tree import Tree
from search.runtime import NO_LIMIT, Job, Ranking, Rated
from search.runtime.budget import now

_SLICE = 256  # simulations between returns to Python
_LINE = 12
_HIDDEN_LINE = 6


class Mcts:
    def __init__(self, threads: int, memory: int) -> None:
        self._trees = [Tree(memory // threads) for _ in range(threads)]

    def rank(self, job: Job) -> Ranking:
        for tree, evaluator in zip(self._trees, job.evaluators, strict=True):
            tree.plant(evaluator, job.moves, vars(job.settings), job.seed())
        self._trees[0].simulate_once()  # whatever the limits, there is an answer
        job.budget.charge(1)

        began = now(), job.budget.nodes
        saves_time = job.top == 1 and len(self._trees) == 1 and job.is_timed

        def grow(thread: int) -> None:
            while not job.budget.is_spent():
                self._trees[thread].grow(job.budget, _SLICE, leader=thread == 0)
                if saves_time and self._is_decided(job, began):
                    return

        job.so_far = lambda: self._ranking(job)
        with job.share(most_nodes=_simulations_for(job.depth) - 1):
            if not job.is_spent():
                job.in_parallel(grow)
        return self._ranking(job)

    def _is_decided(self, job: Job, began: tuple[float, int]) -> bool:
        """Whether the time left cannot change the choice, for a caller who wants nothing else."""
        lead, varied = self._trees[0].contest()
        done = job.budget.nodes - began[1]
        return lead > job.nodes_left(done / (now() - began[0])) or (not varied and done > _SLICE * 8)

    def _ranking(self, job: Job) -> Ranking:
        totals: dict[int, tuple[int, float, float]] = {}
        for tree in self._trees:
            for code, visits, wins, margins in tree.root_moves():
                if visits:
                    before = totals.get(code, (0, 0, 0))
                    totals[code] = before[0] + visits, before[1] + wins, before[2] + margins
        moves = []
        for code in sorted(totals, key=totals.__getitem__, reverse=True)[: job.top]:
            visits, wins, margins = totals[code]
            line = self._trees[0].line(code, _HIDDEN_LINE if job.hidden else _LINE)
            win = job.calibrated(wins / visits, job.settings.mcts_confidence, job.settings.mcts_bias)
            moves.append(Rated(code, win, margins / visits, line))
        return Ranking(moves, "mcts")


def _simulations_for(depth: int | None) -> int:
    """A tree has no one depth, so a depth limit stands for a number of simulations."""
    return NO_LIMIT if depth is None else min(NO_LIMIT, 250 << 2 * min(depth, 30))
