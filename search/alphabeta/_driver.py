"""Alpha-beta with iterative deepening.

With nothing hidden, it searches every line one ply deeper each round, until the result is proven. While
tiles are hidden, it averages each move's value over sampled deals; each round doubles the deals or goes a
ply deeper, and drops the worse half of the moves.

With a `selectivity` above 0 the kernel is selective, and unlikely root moves join the search late.

With three or four seats it uses the paranoid reduction: all the others play together against the mover.
"""

import math
from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from hexcore.inference import PossibleDeal
from search.alphabeta.minimax import TO_THE_END, UNBOUNDED, Minimax
from search.alphabeta.selective import Selective
from search.runtime import Job, Ranking, Rated, Transpositions, logistic
from search.runtime.threats import LOSES, WINS

_FIRST_DEALS = 4
_FEWEST_MOVES = 4
_SAMPLED_WIDTH = 8  # of the moves in a sampled deal's positions, only the likeliest are tried
_WHOLE_WEIGHT = 1 << 20  # of all the possible deals
_LINE = 12
_ROOT_LENIENCE = 3  # a root move is searched once its reduction is less than the depth and this


@dataclass
class _Root:
    code: int
    value: float
    win: float
    line: list[str]
    exact: bool = False


class AlphaBeta:
    def __init__(self, threads: int, transpositions: Transpositions) -> None:
        self._threads, self._transpositions = threads, transpositions

    @cached_property
    def _plain(self) -> list[Minimax]:
        return [Minimax() for _ in range(self._threads)]

    @cached_property
    def _selective(self) -> list[Selective]:
        return [Selective() for _ in range(self._threads)]

    def rank(self, job: Job) -> Ranking:
        transpositions = self._transpositions.for_job(job, Minimax)
        kernels = self._selective if job.settings.selectivity else self._plain
        for thread, (kernel, evaluator) in enumerate(zip(kernels, job.evaluators, strict=True)):
            kernel.start(evaluator, transpositions, job.budget, leader=thread == 0)
        search = (_Sampled if job.hidden else _Deepening)(job, kernels)
        job.so_far = search.ranking
        search.run()
        return search.ranking()


class _Search:
    def __init__(self, job: Job, kernels: Sequence[Minimax]) -> None:
        self.job, self.kernels, self.leader = job, kernels, kernels[0]
        self.deepest = min(job.depth or TO_THE_END, TO_THE_END - 1)
        self.threats = job.threats() if job.hidden else {}
        self.leader.deal(job.seed())
        self.reductions: dict[int, int] = {}
        for kernel in kernels:
            if isinstance(kernel, Selective):
                kernel.tune(job.settings)
                self.reductions = self.reductions or kernel.reductions(job.moves)
        self.order = list(self.reductions) or self.leader.ordered(job.moves)
        first = self.order[0]  # whatever the limits, there is an answer
        value = self.leader.static_value(first)
        self.roots = [_Root(first, value, self.win_for(value, 1, exact=False), self.leader.line(first, 1))]
        self.exact = False

    def worth_searching(self, depth: int) -> list[int]:
        """The start of `order`."""
        if not self.reductions:
            return self.order
        likely = bisect_left(self.order, depth + _ROOT_LENIENCE, key=self.reductions.__getitem__)
        return self.order[: max(likely, self.job.top)]

    def win_for(self, value: int, depth: int, exact: bool, kernel: Minimax | None = None) -> float:
        """A helping thread gives its own kernel, since the evaluator looks at that kernel's game."""
        if exact:
            return (value > 0) + (value == 0) / 2
        return logistic((kernel or self.leader).logit(value, depth))

    def ranking(self) -> Ranking:
        confidence, bias = self.job.settings.alphabeta_confidence, self.job.settings.alphabeta_bias
        moves = [
            Rated(
                root.code,
                root.win if root.exact else self.job.calibrated(root.win, confidence, bias),
                root.value / self.leader.unit,
                root.line,
                root.exact,
            )
            for root in self.roots[: self.job.top]
        ]
        return Ranking(moves, "alphabeta", self.exact)


class _Deepening(_Search):
    def run(self) -> None:
        for kernel in self.kernels:
            kernel.shared = len(self.kernels) > 1
        self.depth, self.wavered = 1, False  # of the round in hand; whether the last changed the best move
        self.leaders: set[int] = set()  # the moves that have been among the best, which are never cut short
        self.last_order: list[int] = []
        self.job.in_parallel(self._deepen)
        while self.wavered and not self.exact and self.depth <= self.deepest and self.job.extend():
            self.job.in_parallel(self._deepen)

    def _deepen(self, thread: int) -> None:
        """Other threads run the same rounds, and help only by what they leave in the transposition table."""
        order, leaders = self.last_order.copy(), self.leaders.copy() if thread else self.leaders
        for depth in range(self.depth, self.deepest + 1):
            order += self.worth_searching(depth)[len(order) :]
            roots, proven = self._round(self.kernels[thread], order, depth, leaders)
            proven &= len(order) == len(self.order)
            finished = len(roots) == len(order)
            searched = [root.code for root in roots]
            order = searched + order[len(roots) :]
            if thread == 0 and roots:  # the last best move went first, so even part of a round is better
                self.wavered = roots[0].code != self.roots[0].code or (self.wavered and not finished)
                self.depth, self.last_order = depth + finished, order.copy()
                self.roots = roots[: self.job.top] + [
                    root for root in self.roots if root.code not in searched
                ]
                self.roots.sort(key=self._is_loss)  # unless that move has just been found to lose
                self.exact = (finished and proven) or self._is_win(roots[0])
            if not finished or proven or (self.job.top == 1 and self._is_win(roots[0])):
                break
        if thread == 0:
            self.job.budget.settled = True

    def _round(
        self, kernel: Minimax, order: list[int], depth: int, leaders: set[int]
    ) -> tuple[list[_Root], bool]:
        """The moves searched, best first. Only the `top` best have values; the rest have upper bounds."""
        roots: list[_Root] = []
        proven, top = True, self.job.top
        for code in order:
            alpha = int(roots[top - 1].value) if len(roots) >= top else -UNBOUNDED
            found = self._search(kernel, code, depth, alpha, code in leaders)
            if found is None:
                break
            value, exact = found
            proven &= exact
            if value <= alpha:
                roots.append(_Root(code, value, 0, []))
                continue
            root = _Root(
                code, value, self.win_for(value, depth, exact, kernel), kernel.line(code, _LINE), exact
            )
            roots.insert(sum(other.value >= value for other in roots[:top]), root)
            if depth > 1:
                leaders.add(code)
        return roots, proven

    def _search(
        self, kernel: Minimax, code: int, depth: int, alpha: int, has_led: bool
    ) -> tuple[int, bool] | None:
        if self.reductions and alpha > -UNBOUNDED and depth > 1:
            reduction = 0 if has_led else max(0, self.reductions[code] - 1)
            found = kernel.search(code, max(1, depth - reduction), alpha, alpha + 1)
            if found is None or found[0] <= alpha:
                return found
        return kernel.search(code, depth, alpha, UNBOUNDED)

    def _is_win(self, root: _Root) -> bool:
        return root.exact and root.win == 1 and not self.job.games[0].has_points

    def _is_loss(self, root: _Root) -> bool:
        return root.exact and root.win == 0 and not self.job.games[0].has_points


class _Sampled(_Search):
    def run(self) -> None:
        for kernel in self.kernels:
            kernel.width = _SAMPLED_WIDTH
        if self._ends_at_once():
            return
        codes, depth, deals = self.worth_searching(2), 1, _FIRST_DEALS
        deepest = (
            min(self.deepest, self.job.settings.sampled_depth) if self.job.depth is None else self.deepest
        )
        while self._round(codes, depth, deals) and depth != self.job.depth:
            kept = max(_FEWEST_MOVES, self.job.top, math.ceil(len(codes) / 2))
            if len(codes) > 16 * _FEWEST_MOVES:
                kept = max(len(codes) // 4, self.job.top)
            codes = [root.code for root in self.roots[: min(kept, len(codes))]]
            has_all = 0 < len(self.job.deals) <= deals  # more deals would tell nothing, so it goes deeper
            if self.job.depth is not None or has_all or (deals >= 8 << 2 * depth and depth < deepest):
                depth += 1
                if depth > self.deepest:
                    break
            deals = min(2 * deals, 1 << 16 if self.job.depth is None else 32)

    def _ends_at_once(self) -> bool:
        """Proves a win in one, or a loss to one. Otherwise it sets aside the moves that allow that."""
        wins = [code for code in self.order if self.threats[code] == WINS]
        safe = [code for code in self.order if self.threats[code] != LOSES]
        codes, win = (wins or safe or self.order), 1.0 if wins else self.roots[0].win if safe else 0.0
        self.order, self.exact = codes, bool(wins) or not safe
        value = (2 * win - 1) * self.leader.unit if self.exact else self.roots[0].value
        shown = codes[: self.job.top if self.exact else 1]
        self.roots = [_Root(code, value, win, self.leader.line(code, 1), self.exact) for code in shown]
        return self.exact

    def _round(self, codes: list[int], depth: int, deals: int) -> bool:
        """Judges the moves on the same deals, and returns whether it got through them all.

        They are so many sampled ones, or all that there are if those are no more. Values are tallied as they
        come, so that little is left to do once the time is up.
        """
        cases: Sequence[tuple[int, int | PossibleDeal]] = [(1, self.job.seed()) for _ in range(deals)]
        if 0 < len(self.job.deals) <= deals:
            cases = [(math.ceil(deal.chance * _WHOLE_WEIGHT), deal) for deal in self.job.deals]
        deals = sum(weight for weight, _ in cases)
        tallies: list[list[Counter[int]]] = [[Counter() for _ in codes] for _ in self.kernels]
        lines: dict[int, list[str]] = {}

        def search_deals(thread: int) -> None:
            kernel = self.kernels[thread]
            for weight, deal in cases[thread :: len(self.kernels)]:
                kernel.deal(deal)
                values: list[int] = []
                for code in codes:
                    if (found := kernel.search(code, depth, -UNBOUNDED, UNBOUNDED)) is None:
                        break
                    values.append(found[0])
                    if code not in lines:
                        lines[code] = kernel.line(code, min(depth, 2))
                # Some moves on one deal are better than nothing.
                if len(values) == len(codes) or (len(self.roots) == 1 and not any(own[0] for own in tallies)):
                    for tally, value in zip(tallies[thread], values, strict=False):
                        tally[value] += weight
                if len(values) < len(codes):
                    return

        self.job.in_parallel(search_deals)
        by_move = [sum(own, Counter[int]()) for own in zip(*tallies, strict=True)]
        done = by_move[0].total()
        if 2 * done >= deals or (done and len(self.roots) == 1):
            roots = [
                self._averaged(code, tally, depth, lines[code])
                for code, tally in zip(codes, by_move, strict=True)
                if tally.total() == done
            ]
            self.roots = sorted(roots, key=lambda root: (root.win, root.value), reverse=True)
        return done == deals and not self.job.is_spent()

    def _averaged(self, code: int, tally: Counter[int], depth: int, line: list[str]) -> _Root:
        margins = sum(deals * value for value, deals in tally.items())
        wins = math.fsum(deals * self.win_for(value, depth, exact=False) for value, deals in tally.items())
        return _Root(code, margins / tally.total(), wins / tally.total(), line)
