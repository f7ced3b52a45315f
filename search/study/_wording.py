"""A study in words and columns, for the terminal and the page alike."""

from collections.abc import Iterator

from hexcore.common import counted, listed
from search.study._dying import TILES_A_SEAT
from search.study._findings import Findings, Variant
from search.study._ranking import rankings
from search.tournament.playing import Seat
from search.tournament.wording import ORDINALS, Section, figure, share_range

_MANY_EARLY_ENDS, _MANY_TIES = 0.1, 0.5
_MEANINGS = [
    "A share is of first place, and a tie is split. Intervals are at 95%.",
    "Skill is the score of ten times the thought.",
    "Luck is the share of the results' variance that the deal fixes.",
]


def heading(found: Findings) -> str:
    thought = f"{found.time:g} s" if found.time else counted(found.nodes or 0, "node")
    stopped = "" if found.finished else "; stopped before its end"
    judged = f", judged by {listed(evaluators)}" if (evaluators := _evaluators(found)) else ""
    if any(each.training for each in found.variants):
        minutes = f"{found.train_minutes:g} minute{'s' * (found.train_minutes != 1)}"
        judged = f", after {minutes} of training a variant"
    return (
        f"{found.game}, {found.players} seats, seed {found.seed}: "
        f"{counted(found.rounds, 'round')} a match, at {thought} a move{judged}{stopped}"
    )


def sections(found: Findings) -> list[Section]:
    """Dead variants have no rows, since their figures say nothing of a game."""
    if not (variants := found.living):
        return []
    fair = [
        [
            each.label,
            *map(share_words, each.turn_order),
            figure(each.fair_start, "d"),
            share_words(each.fair_start_check),
        ]
        for each in variants
    ]
    lively = [
        [
            each.label,
            figure(each.tie_rate, ".1%"),
            *(figure(value, ".1f") for value in (each.moves, each.choices)),
            figure(each.margin, "+.1f"),
            *(figure(value, ".1f") for value in (each.margin_spread, each.lead_changes)),
        ]
        for each in variants
    ]
    skill = [[each.label, skill_words(each), luck_words(each)] for each in variants]
    movers = [f"{ordinal} mover" for ordinal in ORDINALS[: found.players]]
    return [
        Section("Is it fair?", ["Variant", *movers, "Fair start", "First mover with it"], fair),
        Section(
            "Is it lively?",
            ["Variant", "Ties", "Moves", "Choices", "First mover's margin", "Spread", "Lead changes"],
            lively,
        ),
        Section("Skill or luck?", ["Variant", "Skill", "Luck"], skill),
        *([_judges(variants)] if found.train_minutes else []),
    ]


def notes(found: Findings) -> list[str]:
    variants = found.living
    lines = [f"{each.label}: play dies at once ({each.dead})." for each in found.variants if each.dead]
    if variants:
        lines += ["Such variants are left out of the tables and rankings."] * bool(lines)
        lines += rankings(variants)
        lines += [f"{each.label}: {caution}." for each in variants for caution in _cautions(each)]
        lines += _MEANINGS
    if any(each.fair_start is not None for each in variants):
        lines.append("The fair start is an estimate of the points to give the second mover.")
    if solved := [each.label for each in variants if each.solved]:
        where = "" if len(solved) == len(variants) else f" in {'; '.join(solved)}"
        lines.append(
            f"Each deal was solved{where}, so the shares are those of perfect play. "
            "Only skill comes from matches." + " Solving needs no training." * bool(found.train_minutes)
        )
    return lines + found.warnings


def share_words(seat: Seat | None) -> str:
    return _with_range(seat.share, seat.share_low, seat.share_high) if seat else figure(None, "")


def skill_words(variant: Variant) -> str:
    return _with_range(variant.skill, variant.skill_low, variant.skill_high)


def luck_words(variant: Variant) -> str:
    luck, low, high = (figure(each, ".0%") for each in (variant.luck, variant.luck_low, variant.luck_high))
    return luck if variant.luck is None or variant.solved else f"{luck} ({low} to {high})"


def _cautions(variant: Variant) -> Iterator[str]:
    """Where a figure might be taken to say more than it does."""
    if variant.training and not variant.training.kept:
        yield "training kept no better network, so it was judged by the evaluator that it started from"
    if (variant.early_ends or 0) >= _MANY_EARLY_ENDS:
        tiles = TILES_A_SEAT * len(variant.turn_order)
        yield f"{variant.early_ends:.0%} of its games died at once, with fewer than {tiles} tiles laid"
    if (variant.tie_rate or 0) > _MANY_TIES:
        yield f"{variant.tie_rate:.0%} of its games were tied, which alone evens the shares"
    if variant.fair_start and _may_be_even(variant.turn_order[0]):
        yield "it may need no head start, since the first mover's interval holds 50% without one"
    elif (check := variant.fair_start_check) and not _may_be_even(check):
        yield "no head start that was tried evens it"


def _may_be_even(first: Seat) -> bool:
    return (first.share_low or 0) <= 0.5 <= (first.share_high or 0)


def _judges(variants: list[Variant]) -> Section:
    def row(variant: Variant) -> list[str]:
        if not (training := variant.training):
            return [variant.label, str(variant.evaluator), figure(None, ""), figure(None, "")]
        judge = (
            f"its own network, {training.digest}"
            if training.kept
            else f"{variant.evaluator}, as at the start"
        )
        return [variant.label, judge, f"{training.seconds / 60:.2f}", f"{training.games:,}"]

    headers = ["Variant", "Evaluator", "Minutes of training", "Games of training"]
    return Section("Who judged?", headers, list(map(row, variants)), names=2)


def _evaluators(found: Findings) -> list[str]:
    return sorted({each.evaluator for each in found.variants if each.evaluator})


def _with_range(share: float | None, low: float | None, high: float | None) -> str:
    return figure(share, ".1%") + ("" if share is None else f" ({share_range(low, high)})")
