"""Turns a move that a searcher has rated into a row of the answer."""

import math

from hexcore import Move
from hexcore.native import bridge
from search.results import Candidate, Chances
from search.runtime import Job, Rated


class Candidates:
    """It asks the game all that it needs at once, since a report would find that in mid-search."""

    def __init__(self, job: Job) -> None:
        game = job.games[0]
        self._job = job
        self._points = {code: bridge.points(game, code) for code in job.request.moves}
        loaded = bridge.tiles_held(game)
        bridge.redeal(game, 0)  # the policy needs some deal
        logarithms = job.evaluators[0].priors_of(job.request.moves)
        bridge.hold(game, *loaded)
        highest = max(logarithms)
        self._weights = {
            code: math.exp(each - highest) for code, each in zip(job.request.moves, logarithms, strict=True)
        }
        self._whole_weight = sum(self._weights.values())

    def of(self, rated: Rated) -> Candidate:
        job, line, win = self._job, list(map(Move, rated.line)), round(rated.win, 4)
        has_margin = job.games[0].has_points and not math.isnan(rated.margin)
        return Candidate(
            move=line[0],
            points=self._points[rated.code],
            win=win,
            margin=round(rated.margin, 2) + 0.0 if has_margin else None,
            line=line,
            exact=rated.exact,
            outcomes=_outcomes(win, rated.tie),
            error=round(rated.error, 4) + 0.0,
            visits=rated.visits or job.interim.nodes_by_move[rated.code],
            prior=round(
                job.interim.priors.get(rated.code, self._weights[rated.code] / self._whole_weight), 4
            ),
            asked=rated.code in job.request.asked,
        )


def _outcomes(share: float, tie: float) -> Chances:
    """A tie is half a win, so a share near 0 or 1 leaves little room for one."""
    half_tie = round(min(tie / 2, share, 1 - share), 4)
    return {
        "win": round(share - half_tie, 4),
        "tie": 2.0 * half_tie,
        "loss": abs(round(1 - share - half_tie, 4)),
    }
