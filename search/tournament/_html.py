"""A tournament's report as one page."""

import math

from search.tournament._figures import Figures
from search.tournament.page import Estimate, interval_plot, page, paragraphs, table
from search.tournament.wording import Section, elo_interval, figure, heading, notes, sections


def report_page(report: Figures) -> str:
    standings, *others = sections(report)
    body = [paragraphs([heading(report), *notes(report)]), table(standings), _plot(report)]
    return page(f"{report.game} tournament", [*body, *map(table, [_crosstable(report), *others])])


def _crosstable(report: Figures) -> Section:
    cells = {}
    for each in report.pairings:
        if each.score is not None:
            cells[each.agent, each.opponent] = f"{each.score:.1%} ({each.wins}-{each.ties}-{each.losses})"
            cells[each.opponent, each.agent] = f"{1 - each.score:.1%} ({each.losses}-{each.ties}-{each.wins})"
    agents = [each.agent for each in report.standings]
    rows = [
        [f"{rank}. {agent}", *(cells.get((agent, opponent), "") for opponent in agents)]
        for rank, agent in enumerate(agents, 1)
    ]
    headers = ["Agent", *(f"Against {rank}" for rank in range(1, len(agents) + 1))]
    return Section("Crosstable: score (wins-ties-losses)", headers, rows)


def _plot(report: Figures) -> str:
    estimates = [
        Estimate(
            each.agent,
            each.elo,
            each.elo_low,
            each.elo_high,
            f"{figure(each.elo, '+.1f')} ({elo_interval(each)})",
        )
        for each in report.standings
    ]
    reach = max([10.0, *(abs(x) for each in estimates for x in (each.value, each.low, each.high) if x)])
    power = 10 ** math.floor(math.log10(reach / 4))
    step = next(size * power for size in (1, 2, 5, 10) if 4 * size * power >= reach)
    count = math.floor(reach / step) + 1
    ticks = {tick * step: str(tick * step) for tick in range(-count, count + 1)}
    return interval_plot("Elo against the opponents met, with 95% intervals", estimates, ticks, 0)
