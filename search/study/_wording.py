"""A study in words and columns, and as one page with plots."""

from hexcore.common import counted, listed
from search.study._findings import Findings, Variant
from search.tournament.page import Estimate, histogram, interval_plot, page, paragraphs, table
from search.tournament.playing import Seat
from search.tournament.wording import ORDINALS, Section, figure, share_range

_SHARE_TICKS = {tenths / 10: f"{10 * tenths}%" for tenths in range(11)}
_MEANINGS = [
    "A share is of first place, and a tie is split. Intervals are at 95%.",
    "Skill is the score of ten times the thought.",
    "Luck is the share of the results' variance that the deal fixes.",
]


def heading(found: Findings) -> str:
    thought = f"{found.time:g} s" if found.time else counted(found.nodes or 0, "node")
    stopped = "" if found.finished else "; stopped before its end"
    judged = f", judged by {listed(evaluators)}" if (evaluators := _evaluators(found)) else ""
    return (
        f"{found.game}, {found.players} seats, seed {found.seed}: "
        f"{counted(found.rounds, 'round')} a match, at {thought} a move{judged}{stopped}"
    )


def sections(found: Findings) -> list[Section]:
    fair = [
        [
            each.label,
            *map(_share, each.turn_order),
            figure(each.fair_start, "d"),
            _share(each.fair_start_check),
        ]
        for each in found.variants
    ]
    lively = [
        [
            each.label,
            figure(each.tie_rate, ".1%"),
            *(figure(value, ".1f") for value in (each.moves, each.choices)),
            figure(each.margin, "+.1f"),
            *(figure(value, ".1f") for value in (each.margin_spread, each.lead_changes)),
        ]
        for each in found.variants
    ]
    skill = [[each.label, _skill(each), figure(each.luck, ".0%")] for each in found.variants]
    movers = [f"{ordinal} mover" for ordinal in ORDINALS[: found.players]]
    return [
        Section("Is it fair?", ["Variant", *movers, "Fair start", "First mover with it"], fair),
        Section(
            "Is it lively?",
            ["Variant", "Ties", "Moves", "Choices", "First mover's margin", "Spread", "Lead changes"],
            lively,
        ),
        Section("Skill or luck?", ["Variant", "Skill", "Luck"], skill),
    ]


def notes(found: Findings) -> list[str]:
    lines = _MEANINGS.copy()
    if any(each.fair_start is not None for each in found.variants):
        lines.append("The fair start is the points to give the second mover.")
    for each in found.variants:
        if (check := each.fair_start_check) and not (check.share_low or 0) <= 0.5 <= (check.share_high or 0):
            lines.append(
                f"{each.label}: no head start that was tried evens it; {each.fair_start} came nearest."
            )
    if any(each.solved for each in found.variants):
        lines.append(
            "Each deal was solved, so the shares are those of perfect play. Only skill comes from matches."
        )
    if len(found.variants) > 1:
        ranked = sorted(found.variants, key=_unfairness)
        lines.append(
            f"Fairest first, as far as the intervals tell: {'; '.join(each.label for each in ranked)}."
        )
    return lines + found.warnings


def study_page(found: Findings) -> str:
    variants, (fair, lively, skill) = found.variants, map(table, sections(found))
    shares = [
        Estimate(
            each.label + f": {ORDINALS[seat.seat].lower()}" * (found.players > 2),
            seat.share,
            seat.share_low,
            seat.share_high,
            _share(seat),
        )
        for each in variants
        for seat in each.turn_order[: 1 if found.players == 2 else None]
    ]
    skills = [
        Estimate(each.label, each.skill, each.skill_low, each.skill_high, _skill(each)) for each in variants
    ]
    whose = "first mover's" if found.players == 2 else "movers'"
    body = [
        paragraphs([heading(found), *notes(found)]),
        fair,
        interval_plot(f"The {whose} share of first place", shares, _SHARE_TICKS, 1 / found.players),
        lively,
        *(
            histogram(f"The first mover's margins: {each.label}", dict(each.margins))
            for each in variants
            if each.margins
        ),
        skill,
        interval_plot("The score of ten times the thought", skills, _SHARE_TICKS, 0.5),
    ]
    return page(f"{found.game} study", body)


def _evaluators(found: Findings) -> list[str]:
    return sorted({each.evaluator for each in found.variants})


def _unfairness(variant: Variant) -> float:
    shares = [seat.share or 0 for seat in variant.turn_order]
    return max(shares) - min(shares)


def _share(seat: Seat | None) -> str:
    return _with_range(seat.share, seat.share_low, seat.share_high) if seat else figure(None, "")


def _skill(variant: Variant) -> str:
    return _with_range(variant.skill, variant.skill_low, variant.skill_high)


def _with_range(share: float | None, low: float | None, high: float | None) -> str:
    return figure(share, ".1%") + ("" if share is None else f" ({share_range(low, high)})")
