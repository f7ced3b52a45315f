"""While tiles are hidden: the likeliest moves race, each searched on the same deals.

Each round goes a ply deeper on the deals of the last, adds some, and drops the moves that are clearly behind.
A deal counts at its deepest search so far, so a round that is cut short is not wasted.
"""

import math
import threading
from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from hexcore.inference import PossibleDeal
from search.alphabeta._root import Root, RootSearch
from search.alphabeta.minimax import UNBOUNDED, Minimax
from search.runtime import Job
from search.runtime.threats import LOSES, WINS

_WIDTH = 8  # of the moves in a deal's positions, only the likeliest are tried
_FIRST_DEALS, _MORE_DEALS = 6, 1.5  # and so many times more with each ply
_KEPT, _KEPT_OF_A_CROWD, _CROWD = 0.6, 0.25, 64  # the most of a round's moves that go on to the next
_SWING = 0.02  # in a chance of winning: how far a deeper search is likely to move the gap between two moves
_DEALS_TO_A_DEPTH = 32  # at most, when the caller gives one
_MOST_DEALS = 1 << 16
_DEALS_FOR_TIES = 4


class _Verdict(NamedTuple):
    """Of one move on one deal."""

    value: int
    win: float
    is_proven: bool


class _Runner:
    """A move's verdicts, summed as they come so that little is left to do once the time is up."""

    def __init__(self, code: int) -> None:
        self.code = code
        self.line: list[str] = []
        self.verdicts: dict[int, _Verdict] = {}  # by the number of the deal
        self._weight = self._values = self._wins = self._squares = 0.0

    def record(self, number: int, weight: float, verdict: _Verdict) -> None:
        if earlier := self.verdicts.get(number):
            self._add(-weight, earlier)
        self._add(weight, verdict)
        self.verdicts[number] = verdict

    def _add(self, weight: float, verdict: _Verdict) -> None:
        self._weight += weight
        self._values += weight * verdict.value
        self._wins += weight * verdict.win
        self._squares += weight * verdict.win**2

    def as_root(self, unsampled: float) -> Root:
        win = min(1, max(0, self._wins / self._weight))
        variance = max(0, self._squares / self._weight - win**2) * unsampled
        error = math.sqrt(variance / max(len(self.verdicts) - 1, 1))
        return Root(self.code, self._values / self._weight, win, self.line, sampling_error=error)


class Race(RootSearch):
    def __init__(self, job: Job, kernels: Sequence[Minimax]) -> None:
        self.threats = job.threats()
        super().__init__(job, kernels)

    def run(self) -> None:
        for kernel in self.kernels:
            kernel.width = _WIDTH
        self._set_aside_the_sure()
        if not self.order:
            return
        limit, listed = self.request.limits.depth, self.request.deals
        self.deals: list[tuple[float, int | PossibleDeal]] = [(each.chance, each) for each in listed]
        self.job.rng.shuffle(self.deals)
        self.runners = [_Runner(code) for code in self.worth_searching(2)]
        most_deals = min(len(listed) or _MOST_DEALS, _DEALS_TO_A_DEPTH if limit else _MOST_DEALS)
        depth, numbers = 1, range(min(most_deals, _FIRST_DEALS))
        while depth <= self.deepest and self._round(numbers, depth):
            self._drop_the_stragglers()
            has_all = numbers.stop == most_deals
            if has_all and all(each.is_proven for one in self.runners for each in one.verdicts.values()):
                return
            if limit or has_all or depth < self.request.settings.sampled_depth:
                depth, numbers = depth + 1, range(min(most_deals, math.ceil(numbers.stop * _MORE_DEALS)))
            else:
                numbers = range(numbers.stop, min(most_deals, 2 * numbers.stop))

    def _set_aside_the_sure(self) -> None:
        """Proves each win in one, and each loss to one. After a win, only moves asked for need a search."""
        asked, unit = self.request.asked, self.leader.unit
        wins, losses = (
            [
                Root(code, (2 * win - 1) * unit, win, self.leader.line(code, 1), exact=True)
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

    def _rank(self, roots: list[Root]) -> None:
        roots = sorted(roots, key=lambda root: (self._merit(root.win, root.value), root.value), reverse=True)
        self.roots = self.sure_wins + roots + self.sure_losses

    def _merit(self, win: float, value: float) -> float:
        return win + self.request.settings.margin_worth * value / self.leader.unit

    def _round(self, numbers: range, depth: int) -> bool:
        """Searches every move on those deals, and returns whether the limits let it finish."""
        self.deals += [(1, self.job.seed()) for _ in range(numbers.stop - len(self.deals))]
        waiting, finished, lock = iter(numbers), [], threading.Lock()

        def work(thread: int) -> None:
            for number in waiting:
                weight, deal = self.deals[number]
                verdicts = self._verdicts(self.kernels[thread], deal, depth, number == numbers.start)
                is_whole = len(verdicts) == len(self.runners)
                with lock:
                    if is_whole or not self.runners[0].verdicts:  # some moves are better than none
                        for runner, verdict in zip(self.runners, verdicts, strict=False):
                            runner.record(number, weight, verdict)
                if not is_whole:
                    return
                finished.append(number)

        self.job.in_parallel(work)
        if self.runners[0].verdicts and (finished or depth == 1):
            self._rank_the_runners(depth)
        return len(finished) == len(numbers) and not self.job.is_spent()

    def _verdicts(
        self, kernel: Minimax, deal: int | PossibleDeal, depth: int, with_lines: bool
    ) -> list[_Verdict]:
        """Those of the first so many moves, if the limits come."""
        kernel.deal(deal)
        verdicts = []
        for runner in self.runners:
            if (found := self.search(kernel, runner.code, depth, -UNBOUNDED, UNBOUNDED)) is None:
                break
            verdicts.append(_Verdict(found[0], self.win_for(found[0], depth, False, kernel), found[1]))
            if with_lines or not runner.line:
                runner.line = kernel.line(runner.code, min(depth, 2))
        return verdicts

    def _rank_the_runners(self, depth: int) -> None:
        done, listed = len(self.runners[0].verdicts), len(self.request.deals)
        unsampled = 1 - done / listed if listed else 1
        roots = {each.code: each.as_root(unsampled) for each in self.runners if each.verdicts}
        unreached = (root for root in self.roots if root.code in self.request.asked and not root.exact)
        self._rank([*roots.values(), *(root for root in unreached if root.code not in roots)])
        self._find_ties(depth)
        self.remember(self.roots)

    def _drop_the_stragglers(self) -> None:
        by_code = {runner.code: runner for runner in self.runners}
        ranked = [by_code[root.code] for root in self.roots if not root.exact]
        most = max(3, math.ceil(len(ranked) * (_KEPT_OF_A_CROWD if len(ranked) > _CROWD else _KEPT)))
        self.runners = [
            runner
            for place, runner in enumerate(ranked)
            if place < max(2, self.request.top)
            or runner.code in self.request.asked
            or (place < most and self._may_catch_up(runner, ranked[0]))
        ]

    def _may_catch_up(self, runner: _Runner, leader: _Runner) -> bool:
        """The deals' luck is common to both, so it is the gap on each deal that counts."""
        gaps = [
            self._merit(ahead.win - behind.win, ahead.value - behind.value)
            for ahead, behind in ((leader.verdicts[number], own) for number, own in runner.verdicts.items())
        ]
        gap = fmean(gaps)
        variance = fmean([(each - gap) ** 2 for each in gaps]) / len(gaps)
        return gap < 2 * math.sqrt(variance + _SWING**2)

    def _find_ties(self, depth: int) -> None:
        rows = self.request.rows_of(self.roots)
        for root in rows:
            root.tie = 0
        for seed in range(_DEALS_FOR_TIES):
            self.leader.deal(seed)
            for root in rows:
                root.tie += self.tie_for(self.leader, root.code, depth) / _DEALS_FOR_TIES
