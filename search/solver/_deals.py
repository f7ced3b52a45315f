"""Solves each of a few possible deals, and weighs the results.

With one tile left to draw, a move leaves nothing hidden, so the mean is the move's true worth. With more, it
takes both seats to see what they cannot.
"""

from hexcore.native import bridge
from search.runtime import Job, Rated, proven_move
from search.solver._driver import Solver


def weighed_over_deals(job: Job, solver: Solver, guesses: list[Rated]) -> list[Rated]:
    """As many of the moves as the limits allow, taken in the order of the guesses; then best first."""
    lines = {move.code: move.line for move in guesses}
    order = [*lines, *(code for code in job.moves if code not in lines)]
    weighed = []
    for code in order:
        line = lines.get(code) or [bridge.text_of(job.games[0], code)]
        if not (move := _weighed(job, solver, code, line)):
            break
        weighed.append(move)
    return sorted(weighed, key=lambda move: (round(move.win, 9), round(move.margin, 9)), reverse=True)


def _weighed(job: Job, solver: Solver, code: int, line: list[str]) -> Rated | None:
    win = margin = 0.0
    for deal in job.deals:
        with job.dealt(deal):
            bounds = solver.solve(job, [code], with_line=False)
        if not bounds.finished or bounds.low is None:
            return None
        win += deal.chance * proven_move(code, bounds.low, line).win
        margin += deal.chance * bounds.low
    return Rated(code, win, margin, line)
