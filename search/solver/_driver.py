"""Proves the result of a position in which nothing is hidden.

It asks a series of questions, "can the mover get at least this margin?", each a null-window search to the
end of the game. The first settle the outcome, and the rest close in on the margin, so there are true
bounds whenever time runs out. Without points, the margin is 1 for a win, 0 for a tie and -1 for a loss.
With three or four seats, all the others play together against the mover.
"""

import json
from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path

from hexcore import Move, State
from hexcore.native import bridge
from search.alphabeta.minimax import TO_THE_END, UNBOUNDED, Minimax
from search.results import Proof
from search.runtime import NO_LIMIT, Job, Ranking, Siblings, Transpositions, proven_move
from search.runtime.rollouts import winning_move
from search.solver._pace import Pace
from search.solver.duel import Duellist, is_duel
from search.solver.endgame import Endgame
from search.solver.selfish import Selfish

DUEL_WEIGHTS_FILE = Path(__file__).with_name("duel_weights.json")

_FIRST_TURN = 20_000  # nodes, for the first move; the nth gets an nth as many
_NODES_TO_HASTEN = 10_000  # and one for every 200 that the proof took, whose nodes are far cheaper

_Kernel = Minimax | Duellist


@dataclass
class Bounds:
    """What is proven of the margin. `code` is a move that gets at least `low`."""

    low: int | None = None
    high: int | None = None
    code: int | None = None
    line: list[str] = field(default_factory=list)
    needs_shuffle: bool = False

    @property
    def finished(self) -> bool:
        return self.low is not None and self.low == self.high


class Solver:
    def __init__(self, threads: int, transpositions: Transpositions) -> None:
        self._threads, self._transpositions = threads, transpositions
        self._pace = Pace()

    @cached_property
    def _general(self) -> list[Endgame]:
        return [Endgame() for _ in range(self._threads)]

    @cached_property
    def _duellists(self) -> list[Duellist]:
        return [Duellist(duel_weights()) for _ in range(self._threads)]

    def solve(
        self,
        job: Job,
        order: list[int] | None = None,
        bounds: Bounds | None = None,
        whole_line: bool = False,
        with_line: bool = True,
    ) -> Bounds:
        """Narrows `bounds` for the best of some moves. Of equals, it takes the first in `order`.

        With `whole_line`, a finished proof gets its line even if that takes it past the job's limits.
        """
        game = job.games[0]
        kernels: Sequence[_Kernel] = self._duellists if is_duel(game) else self._general
        transpositions = self._transpositions.for_job(job, Duellist if is_duel(game) else Minimax)
        for thread, kernel in enumerate(kernels):
            kernel.start(job.evaluators[thread], transpositions, job.budget, leader=thread == 0)
            kernel.shared = len(kernels) > 1
            if isinstance(kernel, Endgame):
                kernel.tune(job.request.settings)
        order = order or kernels[0].ordered(job.request.moves)
        bounds = bounds or Bounds()
        if not game.has_points and bounds.low is None:
            bounds.low, bounds.high, bounds.code = -1, 1, order[0]
            # A search to the end might lose itself in a long line before it tries a move that wins at once.
            if (winner := winning_move(game, order)) is not None:
                bounds.low, bounds.code = 1, winner
        ceilings = dict.fromkeys(order, UNBOUNDED)  # the most that each move might still get
        while not bounds.finished and not bounds.needs_shuffle and not job.is_spent():
            self._ask(job, kernels, _next_target(bounds), ceilings, bounds)
        if bounds.code is not None and bounds.low is not None and bounds.finished and with_line:
            with job.budget.overtime() if whole_line else nullcontext():
                bounds.line = kernels[0].proven_line(bounds.code, bounds.low)
            job.budget.raise_failure()
        elif bounds.code is not None:
            bounds.line = [bridge.text_of(game, bounds.code)]
        return bounds

    def selfish_chances(self, job: Job, order: list[int]) -> dict[int, float]:
        """The chance after as many of the moves as the limits allow, if each seat plays for itself."""
        transpositions, waiting, chances = self._transpositions.for_job(job, Selfish), iter(order), {}

        def work(thread: int) -> None:
            kernel = Selfish(job.evaluators[thread], transpositions, job.budget, leader=thread == 0)
            for code in waiting:
                before = kernel.visited
                if (chance := kernel.chance_after(code)) is None:
                    return
                chances[code] = chance
                job.interim.nodes_by_move[code] += kernel.visited - before

        job.in_parallel(work)
        return chances

    def hastened(self, job: Job, ranking: Ranking) -> Ranking:
        """Without points: a proven win led by the quickest known, and a proven loss by the most stubborn."""
        first = ranking.moves[0]
        if job.request.hidden or job.games[0].has_points or not ranking.exact or first.win == 0.5:
            return ranking
        rows = {move.code: move for move in ranking.moves}
        order = [*rows, *(code for code in job.request.moves if code not in rows)]
        if first.win == 0:
            code = self._pace.most_stubborn(job, order)
            first = rows.get(code) or proven_move(code, -1, [bridge.text_of(job.games[0], code)])
        elif quickest := self._pace.quickest_win(job, order):
            first = proven_move(quickest[0], 1, quickest[1])
        return ranking._replace(moves=[first, *(move for move in ranking.moves if move.code != first.code)])

    def hasten(self, job: Job, bounds: Bounds) -> None:
        """The same for a proof."""
        if not bounds.finished or bounds.code is None or bounds.low is None:
            return
        best = proven_move(bounds.code, bounds.low, bounds.line)
        with job.budget.share(most_nodes=_NODES_TO_HASTEN + job.budget.nodes // 200):
            first = self.hastened(job, Ranking([best], "solver", exact=True)).moves[0]
        line = first.line
        if first.win == 0 and first is not best:
            line = self.solve(job, [first.code], Bounds(-1, -1, first.code), whole_line=True).line
        bounds.code, bounds.line = first.code, line

    def _ask(
        self,
        job: Job,
        kernels: Sequence[_Kernel],
        target: int,
        ceilings: dict[int, int],
        bounds: Bounds,
    ) -> None:
        """Narrows the bounds from one side of the target or the other, unless the limits come first.

        Without points, some wins are far cheaper to prove than others, so the moves take turns.
        """
        unsettled = [code for code, ceiling in ceilings.items() if ceiling >= target]
        takes_turns = target > 0 and isinstance(kernels[0], Endgame) and not job.games[0].has_points
        turn = _FIRST_TURN
        while unsettled:
            for codes in [[code] for code in unsettled] if takes_turns else [unsettled]:
                has_a_turn = takes_turns and len(unsettled) > 1
                nodes = 1 + turn // (1 + unsettled.index(codes[0])) if has_a_turn else NO_LIMIT
                with job.budget.share(most_nodes=nodes):
                    answers = _test(job, kernels, codes, target)
                for code in filter(answers.__contains__, codes):
                    least, most = answers[code]
                    if least >= target:
                        bounds.low, bounds.code = least, code
                        return
                    ceilings[code] = min(ceilings[code], most)
                unsettled = [code for code in unsettled if code not in answers]
                if unsettled and job.is_spent():
                    return
            turn *= 3
        if max(ceilings.values()) >= target:
            bounds.needs_shuffle = True
        else:
            bounds.high = max(ceilings.values())


@cache
def duel_weights() -> list[int]:
    weights: list[int] = json.loads(DUEL_WEIGHTS_FILE.read_text())
    return weights


def _next_target(bounds: Bounds) -> int:
    """A yes is patched cheaply into the next, so it climbs by steps. A no is not, so it falls by doubling."""
    low, high = bounds.low, bounds.high
    for target in (1, 0):
        if (low is None or low < target) and (high is None or high >= target):
            return target
    if low is None:
        return 2 * (high or 0)
    return low + 1 if high is None else (low + high + 1) // 2


def _test(job: Job, kernels: Sequence[_Kernel], codes: list[int], target: int) -> dict[int, tuple[int, int]]:
    """The least and the most margin of each move in turn, until one reaches the target or the limits come."""
    siblings, answers = Siblings(codes), {}

    def work(thread: int) -> None:
        kernel = kernels[thread]
        for code in siblings:
            before, answer = kernel.visited, _margins(kernel, code, target)
            with siblings.lock:
                job.interim.nodes_by_move[code] += kernel.visited - before
                if answer is None:
                    return
                if siblings.finish(code, is_enough=answer[0] >= target):
                    answers[code] = answer
        job.budget.settled = True

    job.in_parallel(work)
    return answers


def _margins(kernel: _Kernel, code: int, target: int) -> tuple[int, int] | None:
    """They lie on one side of the target, unless a shuffle decides."""
    unit = kernel.unit
    for chance_value in (-UNBOUNDED, UNBOUNDED):
        kernel.chance_value = chance_value
        if not (found := kernel.search(code, TO_THE_END, target * unit - 1, target * unit)):
            return None
        margin, is_proven = found[0] // unit, found[1]
        if margin >= target and chance_value < 0:
            return margin, UNBOUNDED
        if is_proven:
            break
    return -UNBOUNDED, margin


def proof_from(bounds: Bounds, has_points: bool, nodes: int, seconds: float) -> Proof:
    worst = "loss" if bounds.low is None else _outcome(bounds.low)
    best = "win" if bounds.high is None else _outcome(bounds.high)
    line = list(map(Move, bounds.line)) if bounds.finished or has_points or worst != "loss" else []
    return Proof(
        outcome=worst if worst == best else None,
        margin=bounds.low if bounds.finished and has_points else None,
        best_move=line[0] if line else None,
        line=line,
        finished=bounds.finished,
        outcome_bounds=(worst, best),
        margin_bounds=(bounds.low, bounds.high) if has_points else (None, None),
        needs_shuffle=bounds.needs_shuffle,
        nodes=nodes,
        seconds=seconds,
    )


def finished_proof(state: State, seconds: float) -> Proof:
    """For a game that is over."""
    result, seat = state.result(), state.to_move
    assert result is not None
    has_points = state.position.rules.has_points
    if has_points:
        margin = result.scores[seat] - max(result.scores[:seat] + result.scores[seat + 1 :])
    else:
        margin = int(result.winners == [seat]) if seat in result.winners else -1
    return proof_from(Bounds(margin, margin), has_points, 0, seconds)


def _outcome(margin: int) -> str:
    return "win" if margin > 0 else "loss" if margin < 0 else "tie"
