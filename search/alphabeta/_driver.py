"""Alpha-beta with iterative deepening.

With nothing hidden, it searches every line one ply deeper each round, until the result is proven. While
tiles are hidden, it averages each move's value over sampled deals; each round doubles the deals or goes a
ply deeper, and drops the worse half of the moves.

With a `selectivity` above 0 the kernel is selective, and unlikely root moves join the search late.

With three or four seats it uses the paranoid reduction: all the others play together against the mover.
"""

import math
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from statistics import fmean

from hexcore.inference import PossibleDeal
from search.alphabeta.minimax import TO_THE_END, UNBOUNDED, Minimax
from search.alphabeta.selective import Selective
from search.runtime import LEAST_ERROR, Job, Ranking, Rated, Transpositions, logistic
from search.runtime.threats import LOSES, WINS

_FIRST_DEALS = 4
_FEWEST_MOVES = 4
_SAMPLED_WIDTH = 8  # of the moves in a sampled deal's positions, only the likeliest are tried
_WHOLE_WEIGHT = 1 << 20  # of all the possible deals
_LINE = 12
_SWINGS = 3  # a figure's error is judged by how it moved in so many of the last rounds
_FIRST_SWING = 0.4  # in log odds, until there are any
_DEALS_FOR_TIES = 4
_ROOT_LENIENCE = 3  # a root move is searched once its reduction is less than the depth and this


@dataclass
class _Root:
    code: int
    value: float
    win: float
    line: list[str]
    exact: bool = False
    tie: float = 0
    sampling_error: float = 0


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
        kernels = self._selective if job.request.settings.selectivity else self._plain
        for thread, (kernel, evaluator) in enumerate(zip(kernels, job.evaluators, strict=True)):
            kernel.start(evaluator, transpositions, job.budget, leader=thread == 0)
        search = (_Sampled if job.request.hidden else _Deepening)(job, kernels)
        job.interim.follow(search.ranking)
        search.run()
        return search.ranking()


class _Search:
    def __init__(self, job: Job, kernels: Sequence[Minimax]) -> None:
        self.job, self.request, self.kernels, self.leader = job, job.request, kernels, kernels[0]
        self.deepest = min(job.request.limits.depth or TO_THE_END, TO_THE_END - 1)
        self.threats = job.threats() if job.request.hidden else {}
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

    def at_first_sight(self, order: list[int]) -> list[_Root]:
        """The first move and those asked for, by their static values."""
        roots = []
        for code in order[:1] + [code for code in order[1:] if code in self.request.asked]:
            value = self.leader.static_value(code)
            win, tie = self.win_for(value, 1, exact=False), self.tie_for(self.leader, code, 1)
            roots.append(_Root(code, value, win, self.leader.line(code, 1), tie=tie))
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
        before = self.job.budget.nodes
        found = kernel.search(code, depth, alpha, beta)
        if kernel is self.leader:
            self.job.interim.nodes_by_move[code] += max(0, self.job.budget.nodes - before)
        return found

    def tie_for(self, kernel: Minimax, code: int, plies: int) -> float:
        return kernel.tie_chance(code, plies, self.request.settings.playout_plies)

    def win_for(self, value: int, depth: int, exact: bool, kernel: Minimax | None = None) -> float:
        """A helping thread gives its own kernel, since the evaluator looks at that kernel's game."""
        if exact:
            return (value > 0) + (value == 0) / 2
        return logistic((kernel or self.leader).logit(value, depth))

    def remember(self, roots: list[_Root]) -> None:
        for root in self.request.rows_of(roots):
            self.past_wins[root.code].append(self._chance(root.win))

    def ranking(self) -> Ranking:
        moves = [self._rated(root) for root in self.request.rows_of(self.roots)]
        if (
            self.request.compares
        ):  # the search goes by margins, but a small win that is proven beats a large hope
            moves.sort(key=lambda move: (move.win, move.exact), reverse=True)
        return Ranking(moves, "alphabeta", self.exact)

    def _rated(self, root: _Root) -> Rated:
        margin = root.value / self.leader.unit
        if root.exact:
            return Rated(root.code, root.win, margin, root.line, exact=True, tie=root.win == 0.5)
        win = self._chance(root.win)
        swings = [
            later - earlier
            for code in {root.code, self.roots[0].code}
            for earlier, later in pairwise(self.past_wins[code][-_SWINGS - 1 :])
        ] or [_FIRST_SWING * win * (1 - win)]
        sampling = self._chance(min(1, root.win + root.sampling_error)) - win
        error = math.sqrt(fmean(swing**2 for swing in swings) + sampling**2)
        return Rated(root.code, win, margin, root.line, tie=root.tie, error=max(LEAST_ERROR, error))

    def _chance(self, win: float) -> float:
        settings = self.request.settings
        return self.request.calibrated(win, settings.alphabeta_confidence, settings.alphabeta_bias)


class _Deepening(_Search):
    def run(self) -> None:
        for kernel in self.kernels:
            kernel.shared = len(self.kernels) > 1
        self.depth, self.wavered = 1, False  # of the round in hand; whether the last changed the best move
        self.leaders: set[int] = set()  # the moves that have been among the best, which are never cut short
        self.last_order: list[int] = []
        self.job.in_parallel(self._deepen)
        while self.wavered and not self.exact and self.depth <= self.deepest and self.job.budget.extend():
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
            if thread == 0 and self._is_better(roots, depth):
                self.wavered = roots[0].code != self.roots[0].code or (self.wavered and not finished)
                self.depth, self.last_order = depth + finished, order.copy()
                self.remember(roots)
                kept = [root for root in self.roots if root.code not in searched]
                self.roots = self.request.rows_of(roots) + kept
                self.roots.sort(key=self._is_loss)  # unless that move has just been found to lose
                self.exact = (finished and proven) or self._is_win(roots[0])
            if not finished or proven or (self._wants_only_a_move and self._is_win(roots[0])):
                break
        if thread == 0:
            self.job.budget.settled = True

    @property
    def _wants_only_a_move(self) -> bool:
        return self.request.top == 1 and not self.request.asked

    def _is_better(self, roots: list[_Root], depth: int) -> bool:
        """The last best move went first, so even part of a round is. But rows must share one depth."""
        if not (roots and self.request.compares) or depth == 1 or self._is_win(roots[0]):
            return bool(roots)
        return {root.code for root in self.roots} <= {root.code for root in roots}

    def _round(
        self, kernel: Minimax, order: list[int], depth: int, leaders: set[int]
    ) -> tuple[list[_Root], bool]:
        """The moves searched, best first. Those that get no row have only upper bounds."""
        roots: list[_Root] = []
        proven, top = True, self.request.top
        for code in order:
            alpha = (
                int(roots[top - 1].value)
                if len(roots) >= top and code not in self.request.asked
                else -UNBOUNDED
            )
            found = self._search(kernel, code, depth, alpha, code in leaders)
            if found is None:
                break
            value, exact = found
            proven &= exact
            if value <= alpha:
                roots.append(_Root(code, value, 0, []))
                continue
            win, tie = self.win_for(value, depth, exact, kernel), self.tie_for(kernel, code, _LINE)
            root = _Root(code, value, win, kernel.line(code, _LINE), exact, tie)
            roots.insert(sum(other.value >= value for other in roots[:top]), root)
            if depth > 1:
                leaders.add(code)
        return roots, proven

    def _search(
        self, kernel: Minimax, code: int, depth: int, alpha: int, has_led: bool
    ) -> tuple[int, bool] | None:
        if self.reductions and alpha > -UNBOUNDED and depth > 1:
            reduction = 0 if has_led else max(0, self.reductions[code] - 1)
            found = self.search(kernel, code, max(1, depth - reduction), alpha, alpha + 1)
            if found is None or found[0] <= alpha:
                return found
        return self.search(kernel, code, depth, alpha, UNBOUNDED)

    def _is_win(self, root: _Root) -> bool:
        return root.exact and root.win == 1 and not self.job.games[0].has_points

    def _is_loss(self, root: _Root) -> bool:
        return root.exact and root.win == 0 and not self.job.games[0].has_points


class _Sampled(_Search):
    def run(self) -> None:
        for kernel in self.kernels:
            kernel.width = _SAMPLED_WIDTH
        self.has_a_round = False
        self._set_aside_the_sure()
        if not self.order:
            return
        codes, depth, deals = self.worth_searching(2), 1, _FIRST_DEALS
        limit = self.request.limits.depth
        deepest = self.deepest if limit else min(self.deepest, self.request.settings.sampled_depth)
        while self._round(codes, depth, deals) and depth != limit:
            kept = max(_FEWEST_MOVES, self.request.top, math.ceil(len(codes) / 2))
            if len(codes) > 16 * _FEWEST_MOVES:
                kept = max(len(codes) // 4, self.request.top)
            unsure = [root for root in self.roots if not root.exact]
            codes = [root.code for root in self.request.rows_of(unsure, kept)]
            has_all = 0 < len(self.request.deals) <= deals  # more deals would tell nothing, so it goes deeper
            if limit or has_all or (deals >= 8 << 2 * depth and depth < deepest):
                depth += 1
                if depth > self.deepest:
                    break
            deals = min(2 * deals, 32 if limit else 1 << 16)

    def _set_aside_the_sure(self) -> None:
        """Proves each win in one, and each loss to one. After a win, only moves asked for need a search."""
        asked, unit = self.request.asked, self.leader.unit
        wins, losses = (
            [
                _Root(code, (2 * win - 1) * unit, win, self.leader.line(code, 1), exact=True)
                for code in self.order
                if self.threats[code] == threat
            ]
            for threat, win in ((WINS, 1.0), (LOSES, 0.0))
        )
        unsure = [code for code in self.order if self.threats[code] not in (WINS, LOSES)]
        self.order = [code for code in unsure if not wins or code in asked]
        self.exact = bool(wins) or not unsure
        self.sure_wins = wins
        self.sure_losses = [root for root in losses if root.code in asked or not (wins or unsure)]
        self._rank(self.at_first_sight(self.order))

    def _rank(self, roots: list[_Root]) -> None:
        roots = sorted(roots, key=lambda root: (root.win, root.value), reverse=True)
        self.roots = self.sure_wins + roots + self.sure_losses

    def _round(self, codes: list[int], depth: int, deals: int) -> bool:
        """Judges the moves on the same deals, and returns whether it got through them all.

        They are so many sampled ones, or all that there are if those are no more. Values are tallied as they
        come, so that little is left to do once the time is up.
        """
        cases: Sequence[tuple[int, int | PossibleDeal]] = [(1, self.job.seed()) for _ in range(deals)]
        if is_whole := 0 < len(self.request.deals) <= deals:
            cases = [(math.ceil(deal.chance * _WHOLE_WEIGHT), deal) for deal in self.request.deals]
        deals = sum(weight for weight, _ in cases)
        tallies: list[list[Counter[int]]] = [[Counter() for _ in codes] for _ in self.kernels]
        lines: dict[int, list[str]] = {}

        def search_deals(thread: int) -> None:
            kernel = self.kernels[thread]
            for weight, deal in cases[thread :: len(self.kernels)]:
                kernel.deal(deal)
                values: list[int] = []
                for code in codes:
                    if (found := self.search(kernel, code, depth, -UNBOUNDED, UNBOUNDED)) is None:
                        break
                    values.append(found[0])
                    if code not in lines:
                        lines[code] = kernel.line(code, min(depth, 2))
                # Some moves on one deal are better than nothing.
                if len(values) == len(codes) or not (self.has_a_round or any(own[0] for own in tallies)):
                    for tally, value in zip(tallies[thread], values, strict=False):
                        tally[value] += weight
                if len(values) < len(codes):
                    return

        self.job.in_parallel(search_deals)
        by_move = [sum(own, Counter[int]()) for own in zip(*tallies, strict=True)]
        done = by_move[0].total()
        if 2 * done >= deals or (done and not self.has_a_round):
            samples = math.inf if is_whole and done == deals else len(cases) * done / deals
            roots = {
                code: self._averaged(code, tally, depth, lines[code], samples)
                for code, tally in zip(codes, by_move, strict=True)
                if tally.total() == done
            }
            unreached = (root for root in self.roots if root.code in self.request.asked and not root.exact)
            self._rank([*roots.values(), *(root for root in unreached if root.code not in roots)])
            self._find_ties(depth)
            self.remember(self.roots)
            self.has_a_round = True
        return done == deals and not self.job.is_spent()

    def _averaged(self, code: int, tally: Counter[int], depth: int, line: list[str], samples: float) -> _Root:
        wins, weights = [self.win_for(value, depth, exact=False) for value in tally], list(tally.values())
        win = fmean(wins, weights)
        variance = fmean([(each - win) ** 2 for each in wins], weights)
        error = math.sqrt(variance / max(samples - 1, 1))
        return _Root(code, fmean(list(tally), weights), win, line, sampling_error=error)

    def _find_ties(self, depth: int) -> None:
        rows = self.request.rows_of(self.roots)
        for root in rows:
            root.tie = 0
        for seed in range(_DEALS_FOR_TIES):
            self.leader.deal(seed)
            for root in rows:
                root.tie += self.tie_for(self.leader, root.code, depth) / _DEALS_FOR_TIES
