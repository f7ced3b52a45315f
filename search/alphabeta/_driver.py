"""Alpha-beta, which deepens on the one deal or races the moves on many.

With a `selectivity` above 0 the kernel is selective, and unlikely root moves join the search late.

With three or four seats it uses the paranoid reduction: all the others play together against the mover.
"""

from functools import cached_property

from search.alphabeta._deepening import Deepening
from search.alphabeta._race import Race
from search.alphabeta.minimax import Minimax
from search.alphabeta.selective import Selective
from search.runtime import Job, Ranking, Transpositions


class AlphaBeta:
    def __init__(self, threads: int, transpositions: Transpositions) -> None:
        self._threads, self._transpositions = threads, transpositions

    @cached_property
    def _plain(self) -> list[Minimax]:
        return [Minimax() for _ in range(self._threads)]

    @cached_property
    def _selective(self) -> list[Selective]:
        leader = Selective()
        return [leader, *(Selective(leader) for _ in range(self._threads - 1))]

    def rank(self, job: Job) -> Ranking:
        transpositions = self._transpositions.for_job(job, Minimax)
        kernels = self._selective if job.request.settings.selectivity else self._plain
        for thread, (kernel, evaluator) in enumerate(zip(kernels, job.evaluators, strict=True)):
            kernel.start(evaluator, transpositions, job.budget, leader=thread == 0)
        search = (Race if job.request.hidden else Deepening)(job, kernels)
        job.interim.follow(search.ranking)
        search.run()
        return search.ranking()
