"""Solves each of a few possible deals, and weighs the results.

With one tile left to draw, a move leaves nothing hidden, so the mean is the move's true worth. With more, it
takes both seats to see what they cannot.
"""

import math

from hexcore.native import bridge
from search.runtime import LEAST_ERROR, Job, Rated, proven_move
from search.solver._driver import Solver

_SAMPLES = 500  # independent ones, that the deals' chances are as good as


def weighed_over_deals(job: Job, solver: Solver, guesses: list[Rated]) -> list[Rated]:
    """As many of the moves as the limits allow, those asked for and the guesses first; then best first."""
    lines = {move.code: move.line for move in guesses}
    order = dict.fromkeys([*job.request.asked, *lines, *job.request.moves])
    weighed = []
    for code in order:
        line = lines.get(code) or [bridge.text_of(job.games[0], code)]
        if not (move := _weighed(job, solver, code, line)):
            break
        weighed.append(move)
    return sorted(weighed, key=lambda move: (round(move.win, 9), round(move.margin, 9)), reverse=True)


def _weighed(job: Job, solver: Solver, code: int, line: list[str]) -> Rated | None:
    win = tie = margin = 0.0
    for deal in job.request.deals:
        with job.dealt(deal):
            bounds = solver.solve(job, [code], with_line=False)
        if not bounds.finished or bounds.low is None:
            return None
        win += deal.chance * proven_move(code, bounds.low, line).win
        tie += deal.chance * (bounds.low == 0)
        margin += deal.chance * bounds.low
    variance = max(0, win - tie / 4 - win**2)
    return Rated(code, win, margin, line, tie=tie, error=max(LEAST_ERROR, math.sqrt(variance / _SAMPLES)))
