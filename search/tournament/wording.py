"""A report in words and columns, for the terminal and the page alike. All of it is plain text."""

from typing import NamedTuple

from hexcore.common import counted, printable
from search.tournament._figures import Figures, Performance, Seat, SprtState

_UNKNOWN = "-"
ORDINALS = ("First", "Second", "Third", "Fourth")
_SEAT_HEADERS = ["Wins", "Ties", "Losses", "First place", "95% interval"]
_RESULT_HEADERS = ["Games", "Wins", "Ties", "Losses", "Score", "Elo", "95% interval"]


class Section(NamedTuple):
    title: str
    headers: list[str]
    rows: list[list[str]]
    names: int = 1  # how many columns hold names, before those of figures


def heading(report: Figures) -> str:
    options = "".join(f", {name}={_option(value)}" for name, value in report.options.items())
    options += f", head start {','.join(map(str, report.head_start))}" if report.head_start else ""
    options += f", from {counted(report.openings, 'opening')}" if report.openings else ""
    played = f"{report.games:,} games in {report.rounds:,} round{'s' * (report.rounds != 1)}"
    stopped = "" if report.finished else f", of {report.planned_games:,} games planned"
    return f"{report.game}, {report.players} seats{options}, seed {report.seed}: {played}{stopped}"


def sections(report: Figures) -> list[Section]:
    standings = [
        [
            each.agent,
            *_results(each),
            figure(each.margin, "+.1f"),
            str(each.forfeits),
            _duration(report.seconds_per_move[each.agent]),
        ]
        for each in report.standings
    ]
    pairings = [
        [each.agent, each.opponent, *_results(each)]
        + ([" ".join(map(str, each.pentanomial))] if each.pentanomial else [])
        for each in report.pairings
    ]
    seats = [[f"Seat {each.seat}", *_seat(each)] for each in report.seats]
    turn_order = [[ORDINALS[each.seat], *_seat(each)] for each in report.turn_order]
    by_seat = [[each.agent, *(figure(share, ".1%") for share in each.by_seat)] for each in report.standings]
    pentanomial = ["Pentanomial"] * (report.players == 2)
    return [
        Section("Standings", ["Agent", *_RESULT_HEADERS, "Margin", "Forfeits", "Time/move"], standings),
        Section("Pairings", ["Agent", "Against", *_RESULT_HEADERS, *pentanomial], pairings, names=2),
        Section("Order of play", ["Moves", *_SEAT_HEADERS], turn_order),
        Section("Seats", ["Seat", *_SEAT_HEADERS], seats),
        Section("Share of first place, by seat", ["Agent", *(row[0] for row in seats)], by_seat),
    ]


def notes(report: Figures) -> list[str]:
    lines = [f"{each.agent}: {each.note}." for each in report.standings if each.note]
    lines += [
        f"{each.agent} forfeited {each.forfeits:,} of its games, first in {printable(each.first_forfeit)}"
        for each in report.standings
        if each.first_forfeit
    ]
    lines += [
        f"{each.agent} overran its time in {counted(each.overruns, 'move')}, "
        f"by up to {_duration(each.worst_overrun)}."
        for each in report.standings
        if each.overruns
    ]
    lines += report.warnings
    if report.players != 2:
        lines.append("Pentanomial counts are for two seats, so there are none.")
    return lines + (_sprt_lines(report.sprt, report.pairings[0].agent) if report.sprt else [])


def figure(value: float | None, form: str) -> str:
    return _UNKNOWN if value is None else format(value, form.replace(".", "z."))


def share_range(low: float | None, high: float | None) -> str:
    return f"{figure(low, '.1%')} to {figure(high, '.1%')}"


def elo_interval(each: Performance) -> str:
    low, high = figure(each.elo_low, "+.1f"), figure(each.elo_high, "+.1f")
    if each.elo_low is None:
        return _UNKNOWN if each.elo_high is None else f"below {high}"
    return f"above {low}" if each.elo_high is None else f"{low} to {high}"


def _results(each: Performance) -> list[str]:
    counts = [f"{count:,}" for count in (each.games, each.wins, each.ties, each.losses)]
    return [*counts, figure(each.score, ".1%"), figure(each.elo, "+.1f"), elo_interval(each)]


def _seat(each: Seat) -> list[str]:
    counts = [f"{count:,}" for count in (each.wins, each.ties, each.losses)]
    return [*counts, figure(each.share, ".1%"), share_range(each.share_low, each.share_high)]


def _sprt_lines(sprt: SprtState, agent: str) -> list[str]:
    verdict = f"{sprt.decision} accepted" if sprt.decision else "not decided"
    return [
        f"SPRT for {agent}, {sprt.model} model: H0 Elo {sprt.elo0:g}, H1 Elo {sprt.elo1:g}, "
        f"alpha {sprt.alpha:g}, beta {sprt.beta:g}",
        f"LLR {sprt.llr:.2f}, bounds ({sprt.lower:.2f}, {sprt.upper:.2f}): {verdict}",
    ]


def _duration(seconds: float | None) -> str:
    if seconds is None:
        return _UNKNOWN
    return f"{seconds:.2f} s" if seconds >= 0.9995 else f"{1000 * seconds:.3g} ms"


def _option(value: object) -> str:
    return "custom" if isinstance(value, list) else str(value).lower()
