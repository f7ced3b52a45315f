"""Gives each row of an analysis its reasons: what the move does on the table, and what the search found."""

import math
from dataclasses import replace

from hexcore import State
from hexcore.common import counted
from hexcore.model import Position
from search.coach._limits import Effort
from search.coach._reasons import percent, points_along, reasons_for, reply_to
from search.results import Analysis, Candidate
from search.searcher import Searcher, position_to_search

_GREEDY_SHARE = 0.25  # of the limits, for the move that scores most if it has no row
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

    With the searcher, and all else that it was given, the move that scores most is weighed if it has no row.
    """
    if not found.moves:
        return found
    position, best = position_to_search(state, clairvoyant), found.moves[0]
    points = {move: state.points(move) for move in state.legal_moves()}
    most = max(points.values())
    greedy = next((row for row in found.moves if row.points == most), None)
    if searcher and not (greedy or limits.are_cut_short):
        limits = limits if limits.time or limits.nodes or depth else limits._replace(time=found.seconds)
        greedy = searcher.analyze(
            state,
            **limits.times(_GREEDY_SHARE),
            depth=depth,
            top=1,
            only=[move for move in points if points[move] == most],
            clairvoyant=clairvoyant,
            infer=infer,
        ).moves[0]

    def with_reasons(row: Candidate) -> Candidate:
        why = ["It is the only legal move."] if len(points) == 1 else []
        why += ["Scores nothing."] if row.points == 0 < most else []
        why += reasons_for(position, row.move, found.hands) + _proven(row)
        why = why or [_NOTHING]
        if row is not best:
            why.append(f"It has {_compared(row, best, 'the best move')}.")
        elif greedy and greedy is not best:
            why += _why_not(greedy, best, position, found)
        return replace(row, why=why, line_points=points_along(position, row.line))

    return replace(found, moves=list(map(with_reasons, found.moves)))


def _proven(row: Candidate) -> list[str]:
    if row.error != 0:
        return []
    result = {1.0: "win", 0.0: "lose"}.get(row.win, "tie")
    by = f" by {counted(abs(round(row.margin)), 'point')}" if row.exact and row.margin else ""
    return [f"It is proven to {result}{by}."]


def _why_not(greedy: Candidate, best: Candidate, position: Position, found: Analysis) -> list[str]:
    scores = f"{greedy.move} scores most, {counted(greedy.points, 'point')}"
    why = [f"{scores}, and has {_compared(greedy, best, 'this move')}."]
    if greedy.move.kind == "place" and (reply := reply_to(position, greedy.move, found.hands)):
        own = reply_to(position, best.move, found.hands)
        if not own or own[0].points < reply[0].points:
            why.append(f"That move allows {reply[0].words}; {reply[1]}.")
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
