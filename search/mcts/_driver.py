"""Information-set Monte Carlo tree search.

Each simulation deals the unseen tiles afresh and walks one tree, which all the deals share. A move is
judged only against the simulations in which it was available. Priors order the moves, and a node considers
more of them as its visits grow. A leaf has a value for each seat, and each move is credited with its own
mover's, so any number of seats works alike.

Threads grow separate trees and pool the counts at the root, so they never wait for each other.
"""

from typing import NamedTuple

from search.mcts.tree import Tree
from search.runtime import NO_LIMIT, Job, Ranking, Rated, proven_move
from search.runtime.budget import now

_SLICE = 256  # simulations between returns to Python
_LINE = 12
_HIDDEN_LINE = 6
_CLOSE = 0.5  # of the best move's visits: a second with so many may yet overtake it
_EQUAL_WINS, _EQUAL_VISITS = 0.02, 0.1  # the gap in chance, and the least share of visits, of an equal move


class _Tried(NamedTuple):
    visits: int
    wins: float
    margins: float

    @property
    def win(self) -> float:
        return self.wins / self.visits


class Mcts:
    def __init__(self, threads: int, memory: int) -> None:
        self._trees = [Tree(memory // threads) for _ in range(threads)]

    def rank(self, job: Job) -> Ranking:
        threats = job.threats()
        for tree, evaluator in zip(self._trees, job.evaluators, strict=True):
            tree.plant(evaluator, threats, job.deals, vars(job.settings), job.seed())
        self._trees[0].simulate_once()  # whatever the limits, there is an answer
        job.budget.charge(1)

        began = now(), job.budget.nodes
        saves_time = job.top == 1 and len(self._trees) == 1 and job.is_timed

        def grow(thread: int) -> None:
            while not job.budget.is_spent() and not job.budget.settled:
                if self._is_proven(job, self._trees[thread]):
                    job.budget.settled = True
                    return
                self._trees[thread].grow(job.budget, _SLICE, leader=thread == 0)
                if saves_time and self._is_decided(job, began):
                    return

        job.so_far = lambda: self._ranking(job, threats, self._trees[:1])
        most_nodes = job.budget.nodes + _simulations_for(job.depth) - 1
        while True:
            with job.share(most_nodes=most_nodes - job.budget.nodes):
                if not job.is_spent():
                    job.in_parallel(grow)
            if not (job.budget.nodes < most_nodes and self._is_close(job) and job.extend()):
                return self._ranking(job, threats, self._trees)

    def _is_proven(self, job: Job, tree: Tree) -> bool:
        """Whether all the moves that the caller wants are."""
        proofs = tree.proofs()
        wins = 0 if job.games[0].has_points else sum(margin > 0 for margin, _ in proofs.values())
        return wins >= job.top or len(proofs) == len(job.moves)

    def _is_decided(self, job: Job, began: tuple[float, int]) -> bool:
        """Whether the time left cannot change the choice, for a caller who wants nothing else."""
        most, second, varied = self._trees[0].contest()
        done = job.budget.nodes - began[1]
        return most - second > job.nodes_left(done / (now() - began[0])) or (not varied and done > _SLICE * 8)

    def _is_close(self, job: Job) -> bool:
        most, second, varied = self._trees[0].contest()
        return varied and second > _CLOSE * most and not self._is_proven(job, self._trees[0])

    def _ranking(self, job: Job, threats: dict[int, int], idle: list[Tree]) -> Ranking:
        """A proof's line is played out, so it can come only from a tree whose thread is `idle`."""
        self._trees[0].try_an_unproven_move()
        proofs = {code: (*proof, tree) for tree in idle for code, proof in tree.proofs().items()}
        tried: dict[int, _Tried] = {}
        for tree in self._trees:
            for code, visits, wins, margins in tree.root_moves():
                if code not in proofs:
                    before = tried.get(code, (0, 0, 0))
                    tried[code] = _Tried(before[0] + visits, before[1] + wins, before[2] + margins)
        moves = [self._estimate(job, code, tried[code]) for code in _in_order(tried, threats)[: job.top]]
        best_first = sorted(proofs.items(), key=lambda item: _merit(*item[1][:2]), reverse=True)
        for code, (margin, _, tree) in best_first[: job.top]:
            move = proven_move(code, margin, tree.line(code, _LINE))
            moves.insert(_place_for(move, moves), move)
        is_win = moves[0].exact and moves[0].win == 1 and not job.games[0].has_points
        return Ranking(moves[: job.top], "mcts", is_win or len(proofs) == len(job.moves))

    def _estimate(self, job: Job, code: int, tried: _Tried) -> Rated:
        line = self._trees[0].line(code, _HIDDEN_LINE if job.hidden else _LINE)
        win = job.calibrated(tried.win, job.settings.mcts_confidence, job.settings.mcts_bias)
        return Rated(code, win, tried.margins / tried.visits, line)


def _in_order(tried: dict[int, _Tried], threats: dict[int, int]) -> list[int]:
    """By visits. Of those that are as good as the first, the one that lets fewest tiles win goes first."""
    order = sorted(tried, key=tried.__getitem__, reverse=True)
    if order and threats[order[0]] > 0:
        best = tried[order[0]]
        equals = [
            code
            for code in order
            if tried[code].visits >= _EQUAL_VISITS * best.visits and tried[code].win >= best.win - _EQUAL_WINS
        ]
        order.insert(0, order.pop(order.index(min(equals, key=threats.__getitem__))))
    return order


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
