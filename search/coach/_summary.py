"""What the judgements of a game come to."""

from collections.abc import Sequence
from math import fsum
from statistics import fmean
from typing import Any

from search.coach._judgement import FAULTS, Judgement

_WORST = 3


def summary_of(judged: list[Judgement], seat: int) -> dict[str, Any]:
    return {"seat": seat, **totals_of([move for move in judged if move.seat == seat])}


def totals_of(judged: list[Judgement]) -> dict[str, Any]:
    """How many choices a player had, what it lost by them, its count of each fault, and its luck."""
    own = [move for move in judged if move.verdict != "forced"]
    losses = [move.lost for move in own if move.lost is not None]
    counts = {fault: sum(move.verdict == fault for move in own) for fault in reversed(FAULTS)}
    mean_lost = round(fmean(losses), 4) if losses else None
    lucks = [move.luck for move in judged if move.luck is not None]
    is_unseen = not lucks and any(move.partial for move in own)
    totals = {"lost": round(fsum(losses), 4), "luck": None if is_unseen else round(fsum(lucks), 4) + 0.0}
    return {"choices": len(losses), "mean_lost": mean_lost, **counts, **totals}


def worst_of(judged: list[Judgement]) -> list[Judgement]:
    """The few faults that lost most, worst first."""
    return _faults(judged)[:_WORST]


def mistakes_of(judged: Sequence[Judgement]) -> list[Judgement]:
    """The faults that a quiz sets again, worst first. A hand that is a count cannot be played from."""
    return [move for move in _faults(judged) if not move.partial]


def _faults(judged: Sequence[Judgement]) -> list[Judgement]:
    return sorted((move for move in judged if move.verdict in FAULTS), key=lambda move: -(move.lost or 0))
