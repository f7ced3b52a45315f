"""Information-set Monte Carlo tree search.

Each simulation deals the unseen tiles afresh and walks one tree, which all the deals share. A move is
judged only against the simulations in which it was available. Priors order the moves, and a node considers
more of them as its visits grow. A leaf has a value for each seat, and each move is credited with its own
mover's, so any number of seats works alike.

Threads grow separate trees and pool the counts at the root, so they never wait for each other.
"""

import math
from collections.abc import Container

from search.evaluation.own import OwnEvaluator
from search.mcts._root import AnyTree, glances_from
from search.mcts._rows import UNTRIED, Tried, best_first, calibration_for, shares_for
from search.mcts.tree import Tree
from search.runtime import NO_LIMIT, Calibration, Job, Ranking, Rated, proven_move
from search.runtime.budget import now

_SLICE = 256  # simulations between returns to Python
_SHARED_SLICE = 4096  # on several threads, which there wait for each other's turn at the GIL
_FIRST_SLICE = 16  # while the rows are being chosen
_GROWTH = 8  # the rows are chosen again whenever the search has grown by one part in so many
_LINE = 12
_HIDDEN_LINE = 6
_CLOSE = 0.5  # of the best move's visits: a second with so many may yet overtake it


class Mcts:
    def __init__(self, threads: int, memory: int, own: OwnEvaluator | None = None) -> None:
        if own:
            from search.mcts.batched import BatchedTree  # it brings NumPy, which is slow to import

            self._trees: list[AnyTree] = [BatchedTree(own, memory)]
        else:
            self._trees = [Tree(memory // threads) for _ in range(threads)]

    def rank(self, job: Job) -> Ranking:
        request, threats = job.request, job.threats()
        glances = glances_from(threats)
        for thread, tree in enumerate(self._trees):
            tree.plant(job, thread, glances)
        self._trees[0].follow(dict.fromkeys(request.asked, 1))
        for _ in range(len(request.asked) or 1):  # whatever the limits, there is an answer
            self._trees[0].simulate_once()
            job.budget.charge(1)

        began = now(), job.budget.nodes
        is_timed = request.limits.nodes is None and request.limits.depth is None
        saves_time = request.top == 1 and not request.compares and len(self._trees) == 1 and is_timed
        longest = _SLICE if len(self._trees) == 1 else _SHARED_SLICE

        def grow(thread: int) -> None:
            tree, next_choice = self._trees[thread], 0
            while not job.budget.is_spent() and not job.budget.settled:
                if self._is_proven(job, tree):
                    job.budget.settled = True
                    return
                done = job.budget.nodes - began[1]
                step = _FIRST_SLICE + done // _GROWTH if request.compares else longest
                if request.compares and done >= next_choice:
                    tree.follow(shares_for(request, self._tried(job, tree.proofs())))
                    next_choice = done + step
                tree.grow(job.budget, min(step, longest), leader=thread == 0)
                if saves_time and self._is_decided(job, began):
                    return

        job.interim.follow(lambda: self._ranking(job, threats, self._trees[:1]))
        most_nodes = job.budget.nodes + _simulations_for(job.request.limits.depth) - 1
        while True:
            with job.budget.share(most_nodes=most_nodes - job.budget.nodes):
                if not job.is_spent():
                    job.in_parallel(grow, len(self._trees))
            if not (job.budget.nodes < most_nodes and self._is_close(job) and job.budget.extend()):
                return self._ranking(job, threats, self._trees)

    def by_draw(self, job: Job) -> dict[int, tuple[float, float]]:
        """For the job's one move: each tile's chance of being drawn after it, and the win chance then."""
        self.rank(job)
        tried: dict[int, Tried] = {}
        for tree in self._trees:
            for tile, (visits, wins) in tree.draws().items():
                tried[tile] = tried.get(tile, UNTRIED).pooled(UNTRIED._replace(visits=visits, wins=wins))
        total = sum(each.visits for each in tried.values())
        calibration = calibration_for(job.request, tried)
        return {tile: (each.visits / total, calibration.chance(each.win)) for tile, each in tried.items()}

    def _tried(self, job: Job, proven: Container[int]) -> dict[int, Tried]:
        tried: dict[int, Tried] = {}
        for tree in self._trees:
            for code, sums in tree.root_moves(job.request.shown).items():
                if code not in proven:
                    tried[code] = tried[code].pooled(Tried(*sums)) if code in tried else Tried(*sums)
        return tried

    def _is_proven(self, job: Job, tree: AnyTree) -> bool:
        """Whether all the moves that the caller wants are."""
        proofs = tree.proofs()
        wins = 0 if job.games[0].has_points else sum(margin > 0 for margin, _ in proofs.values())
        is_enough = wins >= job.request.top and all(code in proofs for code in job.request.asked)
        return is_enough or len(proofs) == len(job.request.moves)

    def _is_decided(self, job: Job, began: tuple[float, int]) -> bool:
        """Whether the time left cannot change the choice, for a caller who wants nothing else."""
        most, second, varied = self._trees[0].contest()
        done = job.budget.nodes - began[1]
        return most - second > job.budget.nodes_left(done / (now() - began[0])) or (
            not varied and done > _SLICE * 8
        )

    def _is_close(self, job: Job) -> bool:
        most, second, varied = self._trees[0].contest()
        return varied and second > _CLOSE * most and not self._is_proven(job, self._trees[0])

    def _ranking(self, job: Job, threats: dict[int, int], idle: list[AnyTree]) -> Ranking:
        """A proof's line is played out, so it can come only from a tree whose thread is `idle`."""
        self._trees[0].try_an_unproven_move()
        proofs = {code: (*proof, tree) for tree in idle for code, proof in tree.proofs().items()}
        tried = self._tried(job, proofs)
        order = best_first(job.request, tried, threats)
        calibration = calibration_for(job.request, tried)
        moves = [self._estimate(job, code, tried[code], calibration) for code in job.request.wanted(order)]
        for code in job.request.wanted(
            sorted(proofs, key=lambda code: _merit(*proofs[code][:2]), reverse=True)
        ):
            margin, _, tree = proofs[code]
            move = proven_move(code, margin, tree.line(code, _LINE))
            moves.insert(_place_for(move, moves), move)
        is_win = moves[0].exact and moves[0].win == 1 and not job.games[0].has_points
        return Ranking(job.request.rows_of(moves), "mcts", is_win or len(proofs) == len(job.request.moves))

    def _estimate(self, job: Job, code: int, tried: Tried, calibration: Calibration) -> Rated:
        return Rated(
            code,
            calibration.chance(tried.win),
            tried.margins / tried.visits if self._trees[0].knows_margins else math.nan,
            self._trees[0].line(code, _HIDDEN_LINE if job.request.hidden else _LINE),
            tie=tried.ties / tried.visits,
            error=tried.error(calibration),
            visits=tried.visits,
        )


def _merit(margin: int, plies: int) -> tuple[int, int]:
    return margin, -plies if margin > 0 else plies


def _place_for(proven: Rated, moves: list[Rated]) -> int:
    """Before the first estimate that is no better, and after the proofs, which come best first."""
    after = max((place + 1 for place, move in enumerate(moves) if move.exact), default=0)
    if proven.win == 0:
        return len(moves)
    return next((place for place in range(after, len(moves)) if moves[place].win <= proven.win), len(moves))


def _simulations_for(depth: int | None) -> int:
    """A tree has no one depth, so a depth limit stands for a number of simulations."""
    return NO_LIMIT if depth is None else min(NO_LIMIT, 250 << 2 * min(depth, 30))
