"""What may be said of the variants' order. One comes before another only where their intervals part."""

from collections.abc import Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from hexcore.common import listed
from search.study._findings import Variant

_MOST_LINES, _MOST_NAMES = 4, 5  # for a question, and on each side of a line
_FEW = 5  # variants, which make ten pairs


class _Span(NamedTuple):
    """An interval, on a scale where less is better."""

    low: float
    high: float
    label: str


class _Question(NamedTuple):
    noun: str
    first: str
    more: str


_FAIRNESS = _Question("fairness", "Fairest first", "Fairer")
_SKILL = _Question("skill", "Most skill first", "More skill")
_LUCK = _Question("luck", "Least luck first", "Less luck")


def rankings(variants: Sequence[Variant]) -> list[str]:
    spans = {
        _FAIRNESS: [_unfairness(each) for each in variants],
        _SKILL: [
            _Span(-each.skill_high, -each.skill_low, each.label)
            for each in variants
            if each.skill_low is not None and each.skill_high is not None
        ],
        _LUCK: [
            _Span(each.luck_low, each.luck_high, each.label)
            for each in variants
            if each.luck_low is not None and each.luck_high is not None
        ],
    }
    claims = {question: _claims(question, sorted(own)) for question, own in spans.items() if len(own) > 1}
    lines = [line for own in claims.values() for line in own]
    if lines and len(variants) > _FEW:
        lines.append("Among so many variants, some intervals may part by chance; check with another seed.")
    if alike := [question.noun for question, own in claims.items() if not own]:
        lines.append(f"In {listed(alike)}, the variants cannot be told apart: their intervals overlap.")
    return lines


def _unfairness(variant: Variant) -> _Span:
    """How far the most uneven seat's share is from an even one."""
    even = 1 / len(variant.turn_order)
    ends = [
        ((seat.share_low or 0) - even, (1 if seat.share_high is None else seat.share_high) - even)
        for seat in variant.turn_order
    ]
    nearest, furthest = (max(0, low, -high) for low, high in ends), (max(-low, high) for low, high in ends)
    return _Span(max(nearest), max(furthest), variant.label)


def _claims(question: _Question, spans: list[_Span]) -> list[str]:
    if all(one.high < other.low for one, other in pairwise(spans)):
        return [f"{question.first}: {'; '.join(each.label for each in spans)}."]

    def beaten_by(span: _Span) -> list[_Span]:
        return [other for other in reversed(spans) if span.high < other.low]

    lines = [
        f"{question.more}: {_names(list(better))} than {_names(worse)}."
        for worse, better in groupby(sorted(spans, key=lambda span: span.high), beaten_by)
        if worse
    ]
    rest = f"More pairs part in {question.noun}; see the table."
    if len(lines) > _MOST_LINES:
        return [*lines[:_MOST_LINES], rest]
    return [*lines, f"No other pair can be told apart in {question.noun}."] if lines else []


def _names(spans: list[_Span]) -> str:
    """In brackets, since a label may have commas of its own."""
    names = [f"[{each.label}]" for each in spans[:_MOST_NAMES]]
    return " and ".join(names + [f"{len(spans) - _MOST_NAMES} more"] * (len(spans) > _MOST_NAMES))
