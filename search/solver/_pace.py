"""In a game without points that is proven won or lost: the quickest win, or the most stubborn loss.

Both look a ply further at a time, for a small share of the limits, so the answer is the best known.
"""

from functools import cached_property

from search.runtime import Job
from search.runtime.budget import Budget, now
from search.runtime.memory import Memory
from search.solver.race import Race

_FEWEST_NODES, _MOST_NODES = 2_000, 200_000
_NODES_A_SECOND = 2e6
_LEAST_SECONDS = 0.002
_LONGEST = 200  # plies
_TRANSPOSITION_BYTES = 1 << 18


class Pace:
    @cached_property
    def _race(self) -> Race:
        return Race()

    def quickest_win(self, job: Job, order: list[int]) -> tuple[int, list[str]] | None:
        """The first of the moves that win soonest, with its line; None if none is found in time."""
        budget = self._start(job)
        for plies in range(1, _LONGEST):
            for code in order:
                wins = self._race.ends_within(code, plies, 1)
                if wins is None or job.budget.stopped:
                    return None
                if wins:
                    budget.node_limit, budget.deadline = budget.nodes + 4 * _MOST_NODES, float("inf")
                    line = self._race.winning_line(code, plies)
                    return (code, line) if line else None
        return None

    def most_stubborn(self, job: Job, order: list[int]) -> int:
        """The first of the moves that are not known to lose sooner than another."""
        self._start(job)
        for plies in range(1, _LONGEST):
            for place, code in enumerate(order):  # only the first that holds out matters for now
                lost = self._race.ends_within(code, plies, -1)
                if lost is None or job.budget.stopped:
                    return code
                if not lost:
                    order = order[place:]
                    break
            else:
                break
        return order[0]

    def _start(self, job: Job) -> Budget:
        """Its nodes are not counted, and it has a few even if the job has none left."""
        nodes = max(_FEWEST_NODES, min(_MOST_NODES, int(job.budget.nodes_left(_NODES_A_SECOND))))
        budget = Budget(max(job.budget.deadline, now() + _LEAST_SECONDS), nodes)
        self._race.start(job.evaluators[0], Memory(_TRANSPOSITION_BYTES, False), budget, leader=False)
        return budget
