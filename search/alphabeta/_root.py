"""What both of alpha-beta's drivers keep at the root: the order of the moves, and their figures."""

import math
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import fmean

from search.alphabeta.minimax import TO_THE_END, Minimax
from search.alphabeta.selective import Selective
from search.runtime import Calibration, Job, Ranking, Rated, logistic

_SWINGS = 3  # a figure's error is judged by how it moved in so many of the last rounds
_FIRST_SWING = 0.4  # in log odds, until there are any
_ROOT_LENIENCE = 3  # a root move is searched once its reduction is less than the depth and this


@dataclass
class Root:
    code: int
    value: float
    win: float
    line: list[str]
    exact: bool = False
    tie: float = 0
    sampling_error: float = 0


class RootSearch:
    def __init__(self, job: Job, kernels: Sequence[Minimax]) -> None:
        self.job, self.request, self.kernels, self.leader = job, job.request, kernels, kernels[0]
        self.deepest = min(job.request.limits.depth or TO_THE_END, TO_THE_END - 1)
        self.nodes_before = job.budget.nodes
        self.leader.deal(job.seed())
        self.reductions: dict[int, int] = {}
        for kernel in kernels:
            if isinstance(kernel, Selective):
                kernel.tune(job.request.settings)
                self.reductions = self.reductions or kernel.reductions(job.request.moves)
        self.order = list(self.reductions) or self.leader.ordered(job.request.moves)
        self.roots = self.at_first_sight(self.order)  # whatever the limits, there is an answer
        self.order = list(dict.fromkeys([*(root.code for root in self.roots), *self.order]))
        if self.reductions:
            self.reductions |= dict.fromkeys(job.request.asked, self.reductions[self.order[0]])
        self.past_wins: dict[int, list[float]] = defaultdict(list)  # by move, from each round that it had
        self.exact = False

    def at_first_sight(self, order: list[int]) -> list[Root]:
        """The first move and those asked for, by their static values."""
        roots = []
        for code in order[:1] + [code for code in order[1:] if code in self.request.asked]:
            value = self.leader.static_value(code)
            win, tie = self.win_for(value, 1, exact=False), self.tie_for(self.leader, code, 1)
            roots.append(Root(code, value, win, self.leader.line(code, 1), tie=tie))
        return roots

    def worth_searching(self, depth: int) -> list[int]:
        """The start of `order`."""
        if not self.reductions:
            return self.order
        likely = bisect_left(self.order, depth + _ROOT_LENIENCE, key=self.reductions.__getitem__)
        return self.order[: max(likely, self.request.top + len(self.request.asked))]

    def search(
        self, kernel: Minimax, code: int, depth: int, alpha: int, beta: int
    ) -> tuple[int, bool] | None:
        before = kernel.visited
        found = kernel.search(code, depth, alpha, beta)
        self.job.interim.nodes_by_move[code] += kernel.visited - before
        return found

    def tie_for(self, kernel: Minimax, code: int, plies: int) -> float:
        return kernel.tie_chance(code, plies, self.request.settings.playout_plies)

    def win_for(self, value: int, depth: int, exact: bool, kernel: Minimax | None = None) -> float:
        """A helping thread gives its own kernel, since the evaluator looks at that kernel's game."""
        if exact:
            return (value > 0) + (value == 0) / 2
        return logistic((kernel or self.leader).logit(value, depth))

    def remember(self, roots: list[Root]) -> None:
        for root in self.request.rows_of(roots):
            self.past_wins[root.code].append(root.win)

    def ranking(self) -> Ranking:
        calibration = Calibration.of(self.request, "alphabeta", self.job.budget.nodes - self.nodes_before)
        moves = [self._rated(root, calibration) for root in self.request.rows_of(self.roots)]
        if (
            self.request.compares
        ):  # the search goes by margins, but a small win that is proven beats a large hope
            moves.sort(key=lambda move: (move.win, move.exact), reverse=True)
        return Ranking(moves, "alphabeta", self.exact)

    def _rated(self, root: Root, calibration: Calibration) -> Rated:
        margin = root.value / self.leader.unit
        if root.exact:
            return Rated(root.code, root.win, margin, root.line, exact=True, tie=root.win == 0.5)
        win = calibration.chance(root.win)
        swings = [
            calibration.chance(later) - calibration.chance(earlier)
            for code in {root.code, self.roots[0].code}
            for earlier, later in pairwise(self.past_wins[code][-_SWINGS - 1 :])
        ] or [_FIRST_SWING * win * (1 - win)]
        sampling = calibration.chance(root.win + root.sampling_error) - win
        noise = math.sqrt(fmean(swing**2 for swing in swings) + sampling**2)
        error = calibration.error(win, root.tie, noise)
        return Rated(root.code, win, margin, root.line, tie=root.tie, error=error)
