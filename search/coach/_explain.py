"""Gives each row of an analysis its reasons: what the move does on the table, and what the search found."""

import math
from dataclasses import replace
from typing import Any

from hexcore import Move, State
from hexcore.common import counted
from search.coach._judgement import FAULTS
from search.coach._limits import Effort
from search.coach._outlook import Lookout, most_points, percent, points_along
from search.coach._reasons import reasons_against, reasons_alone
from search.results import Analysis, Candidate
from search.searcher import Searcher, position_to_search

_SIDE_SHARE = 0.25  # of the limits, for a move that has no row
_NO_LIMITS = Effort()
_NOTHING = "Nothing stands out on the table, so its figure rests on how the search judges the later play."


def explained(
    found: Analysis,
    state: State,
    searcher: Searcher | None = None,
    limits: Effort = _NO_LIMITS,
    *,
    depth: int | None = None,
    clairvoyant: bool = False,
    infer: bool = True,
) -> Analysis:
    """The analysis of a state, with `why` and `line_points`.

    With the searcher, and all else that it was given, the move that scores most is weighed if it has no row,
    and so is a rival for a best move that stands alone.
    """
    if not found.moves:
        return found
    position, best = position_to_search(state, clairvoyant), found.moves[0]
    points = {move: state.points(move) for move in state.legal_moves()}
    most = max(points.values())
    limits = limits if limits.time or limits.nodes or depth else limits._replace(time=found.seconds)

    def best_of(moves: list[Move]) -> Candidate | None:
        if not (searcher and moves) or limits.are_cut_short:
            return None
        sight: dict[str, Any] = {"depth": depth, "clairvoyant": clairvoyant, "infer": infer}
        return searcher.analyze(state, **limits.times(_SIDE_SHARE), top=1, only=moves, **sight).moves[0]

    greedy = next((row for row in found.moves if row.points == most), None)
    greedy = greedy or best_of([move for move in points if points[move] == most])
    rival = _rival(found.moves) or (greedy if greedy is not best else None)
    rival = rival or best_of([move for move in points if move != best.move])
    lookout = Lookout(position, found.hands)

    def with_reasons(row: Candidate) -> Candidate:
        why = ["It is the only legal move."] if len(points) == 1 else []
        why += _why_best(row, rival, lookout) if row is best else why_not(row, best, lookout)
        if row is best and greedy and greedy is not best:
            why += _why_not_most(greedy, best, lookout)
        return replace(row, why=why or [_NOTHING], line_points=points_along(position, row.line))

    return replace(found, moves=list(map(with_reasons, found.moves)))


def _why_best(best: Candidate, rival: Candidate | None, lookout: Lookout) -> list[str]:
    if rival is None:
        return reasons_alone(lookout, best.move) + _proven(best)
    return (reasons_against(lookout, best.move, rival.move, is_better=True) or [_alike(rival)]) + _proven(
        best
    )


def why_not(row: Candidate, best: Candidate, lookout: Lookout) -> list[str]:
    reasons = reasons_against(lookout, row.move, best.move, is_better=False) or [_alike(best)]
    return [*reasons, *_proven(row), f"It has {_compared(row, best, 'the best move')}."]


def _rival(rows: list[Candidate]) -> Candidate | None:
    """The first row that is clearly worse than the best, if any is, since equals have little to teach."""
    worse = (row for row in rows[1:] if rows[0].win - row.win >= min(FAULTS.values()))
    return next(worse, rows[1] if len(rows) > 1 else None)


def _alike(rival: Candidate) -> str:
    return f"Nothing counted on the table sets it apart from {rival.move}; any difference lies in later play."


def _proven(row: Candidate) -> list[str]:
    if row.error != 0:
        return []
    result = {1.0: "win", 0.0: "lose"}.get(row.win, "tie")
    by = f" by {counted(abs(round(row.margin)), 'point')}" if row.exact and row.margin else ""
    return [f"It is proven to {result}{by}."]


def _why_not_most(greedy: Candidate, best: Candidate, lookout: Lookout) -> list[str]:
    scores = f"{greedy.move} scores most, {counted(greedy.points, 'point')}"
    why = [f"{scores}, and has {_compared(greedy, best, 'this move')}."]
    replies = lookout.after(greedy.move).theirs
    tile = lookout.next.highest(replies)
    if tile is not None and most_points(lookout.after(best.move).theirs) < replies[tile].points:
        why.append(f"That move allows {replies[tile].words}; {lookout.next.holding(tile)}.")
    return why


def _compared(row: Candidate, best: Candidate, name: str) -> str:
    words = f"a chance of {_chance(row)} against {_chance(best)} for {name}"
    error = math.hypot(row.error or 0, best.error or 0)
    if error and abs(row.win - best.win) <= 2 * error:
        words += " (too close to call)"
    if row.margin is not None and best.margin is not None:
        words += f", and a margin of {_margin(row)} against {_margin(best)}"
    return words


def _chance(row: Candidate) -> str:
    return percent(row.win) if row.error else f"{row.win:.0%}"


def _margin(row: Candidate) -> str:
    return f"{row.margin:+.0f}" if row.exact else f"about {row.margin:+z.1f}"
