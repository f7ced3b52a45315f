"""With nothing hidden: every line is searched one ply deeper each round, until the result is proven."""

from search.alphabeta._root import Root, RootSearch
from search.alphabeta.minimax import UNBOUNDED, Minimax
from search.runtime import Siblings

_LINE = 12


class Deepening(RootSearch):
    def run(self) -> None:
        for kernel in self.kernels:
            kernel.shared = len(self.kernels) > 1
        self.leaders: set[int] = set()  # the moves that have been among the best, which are never cut short
        order: list[int] = []
        depth, wavered = 1, False  # whether the last round changed the best move
        while depth <= self.deepest:
            order += self.worth_searching(depth)[len(order) :]
            roots, proven = self._round(order, depth)
            proven &= len(order) == len(self.order)
            finished = len(roots) == len(order)
            searched = dict.fromkeys(root.code for root in roots)
            if self._is_better(roots, depth):
                order = [*searched, *(code for code in order if code not in searched)]
                wavered = roots[0].code != self.roots[0].code or (wavered and not finished)
                self.remember(roots)
                kept = [root for root in self.roots if root.code not in searched]
                self.roots = self.request.rows_of(roots) + kept
                self.roots.sort(key=self._is_loss)  # unless that move has just been found to lose
                self.exact = (finished and proven) or self._is_win(roots[0])
            if finished and (proven or (self._wants_only_a_move and self._is_win(roots[0]))):
                return
            if not (finished or (wavered and not self.exact and self.job.budget.extend())):
                return
            depth += finished

    @property
    def _wants_only_a_move(self) -> bool:
        return self.request.top == 1 and not self.request.asked

    def _is_better(self, roots: list[Root], depth: int) -> bool:
        """The last best move went first, so even part of a round is. But rows must share one depth."""
        if not (roots and self.request.compares) or depth == 1 or self._is_win(roots[0]):
            return bool(roots)
        return {root.code for root in self.roots} <= {root.code for root in roots}

    def _round(self, order: list[int], depth: int) -> tuple[list[Root], bool]:
        """The moves searched, best first. Those that get no row have only upper bounds."""
        rows: list[Root] = []
        others: dict[int, Root] = {}
        siblings, top, proofs = Siblings(order), self.request.top, []

        def to_beat(code: int) -> int:
            is_bounded = len(rows) >= top and code not in self.request.asked
            return int(rows[top - 1].value) if is_bounded else -UNBOUNDED

        def work(thread: int) -> None:
            kernel = self.kernels[thread]
            for code in siblings:
                alpha = to_beat(code)
                found = self._scout(kernel, code, depth, alpha)
                if found and found[0] > alpha:
                    if found[0] < UNBOUNDED:
                        siblings.put_first(code)
                        if alpha != to_beat(code):  # another thread has raised it meanwhile
                            continue
                    found = self.search(kernel, code, depth, alpha, UNBOUNDED)
                if found is None:
                    return
                with siblings.lock:
                    if not siblings.finish(code):
                        continue
                    proofs.append(found[1])
                    if found[0] <= to_beat(code):
                        others[code] = Root(code, found[0], 0, [])
                    else:
                        place = sum(row.value >= found[0] for row in rows)
                        rows.insert(place, self._row(kernel, code, depth, *found))
            self.job.budget.settled = True

        self.job.in_parallel(work)
        return [*rows, *(others[code] for code in order if code in others)], all(proofs)

    def _scout(self, kernel: Minimax, code: int, depth: int, alpha: int) -> tuple[int, bool] | None:
        """Whether a move beats `alpha`, by a null window; where that is of no use, it is taken to."""
        if not self.reductions or alpha == -UNBOUNDED or depth == 1:
            return UNBOUNDED, False
        reduction = 0 if code in self.leaders else max(0, self.reductions[code] - 1)
        return self.search(kernel, code, max(1, depth - reduction), alpha, alpha + 1)

    def _row(self, kernel: Minimax, code: int, depth: int, value: int, exact: bool) -> Root:
        if depth > 1:
            self.leaders.add(code)
        win, tie = self.win_for(value, depth, exact, kernel), self.tie_for(kernel, code, _LINE)
        return Root(code, value, win, kernel.line(code, _LINE), exact, tie)

    def _is_win(self, root: Root) -> bool:
        return root.exact and root.win == 1 and not self.job.games[0].has_points

    def _is_loss(self, root: Root) -> bool:
        return root.exact and root.win == 0 and not self.job.games[0].has_points
