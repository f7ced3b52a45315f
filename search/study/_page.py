"""A study as one page, with plots and sample games."""

from collections.abc import Sequence

from search.study._findings import Findings, Variant
from search.study._samples import STYLE, samples_html
from search.study._wording import heading, luck_words, notes, sections, share_words, skill_words
from search.tournament.page import Estimate, histogram, interval_plot, page, paragraphs, table
from search.tournament.wording import ORDINALS

_SHARE_TICKS = {tenths / 10: f"{10 * tenths}%" for tenths in range(11)}
_ROOM_FOR_PICTURES = 2_000_000  # characters, shared equally between the variants
_MOST_UNFOLDED = 2  # variants
_HOW_CHOSEN = (
    "A variant's games are put in order of the first mover's result, from worst to best, and then of length. "
    "These are the middle games of each third."
)


def study_page(found: Findings, samples: Sequence[Sequence[bytes]]) -> str:
    """`samples` has the records of each variant's sample games."""
    body = [paragraphs([heading(found), *notes(found)])]
    if variants := found.living:
        fair, lively, skill, *judges = map(table, sections(found))
        body += [fair, _shares_plot(variants, found.players), lively, *_histograms(variants)]
        body += [skill, *_skill_and_luck_plots(variants), *judges]
    if shown := [(each, own) for each, own in zip(found.variants, samples, strict=True) if own]:
        room, is_open = _ROOM_FOR_PICTURES // len(shown), len(shown) <= _MOST_UNFOLDED
        body += ["<h2>Sample games</h2>", paragraphs([_HOW_CHOSEN])]
        body += [
            samples_html(each.label + " (play dies at once)" * bool(each.dead), own, room, is_open)
            for each, own in shown
        ]
    return page(f"{found.game} study", body, STYLE)


def _shares_plot(variants: list[Variant], players: int) -> str:
    shares = [
        Estimate(
            each.label + f": {ORDINALS[seat.seat].lower()}" * (players > 2),
            seat.share,
            seat.share_low,
            seat.share_high,
            share_words(seat),
        )
        for each in variants
        for seat in each.turn_order[: 1 if players == 2 else None]
    ]
    whose = "first mover's" if players == 2 else "movers'"
    return interval_plot(f"The {whose} share of first place", shares, _SHARE_TICKS, 1 / players)


def _histograms(variants: list[Variant]) -> list[str]:
    return [
        histogram(f"The first mover's margins: {each.label}", dict(each.margins))
        for each in variants
        if each.margins
    ]


def _skill_and_luck_plots(variants: list[Variant]) -> list[str]:
    skills = [Estimate(v.label, v.skill, v.skill_low, v.skill_high, skill_words(v)) for v in variants]
    lucks = [Estimate(v.label, v.luck, v.luck_low, v.luck_high, luck_words(v)) for v in variants]
    return [
        interval_plot("The score of ten times the thought", skills, _SHARE_TICKS, 0.5),
        interval_plot("How much of the result the deal fixes", lucks, _SHARE_TICKS, 0),
    ]
