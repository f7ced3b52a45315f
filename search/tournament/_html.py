"""The report as one page, with no script and no other file."""

import math
from html import escape

from search.tournament._figures import Figures, Standing
from search.tournament.wording import Section, elo_interval, figure, heading, notes, sections

_STYLE = """
:root { color-scheme: light dark; --ink: #1d232b; --faint: #d5dae1; --mark: #1f66c1; --paper: #fff }
@media (prefers-color-scheme: dark) {
  :root { --ink: #e4e8ee; --faint: #39414d; --mark: #79b1ff; --paper: #14181e }
}
body { font: 15px/1.5 system-ui, sans-serif; max-width: 80rem; margin: 2rem auto; padding: 0 1rem;
  color: var(--ink); background: var(--paper); overflow-wrap: break-word }
h2 { font-size: 1.1rem; margin: 2rem 0 .5rem }
section { overflow-x: auto }
table { border-collapse: collapse; font-variant-numeric: tabular-nums }
th, td { padding: .3rem .6rem; border-bottom: 1px solid var(--faint); text-align: right; white-space: nowrap }
.name { text-align: left; white-space: normal; overflow-wrap: anywhere; min-width: 9rem }
svg { width: 100%; min-width: 30rem; max-width: 48rem; fill: var(--ink); font-size: 13px }
.grid { stroke: var(--faint) } .zero { stroke: var(--ink) }
.interval { stroke: var(--mark); stroke-width: 2 } .open { stroke-dasharray: 5 4 }
circle { fill: var(--mark) }
"""
_LEFT, _RIGHT, _ROW = 240, 730, 30
_LONGEST_NAME = 28


def page(report: Figures) -> str:
    standings, *others = sections(report)
    body = [
        f"<h1>{escape(report.game)} tournament</h1>",
        *(f"<p>{escape(line)}</p>" for line in [heading(report), *notes(report)]),
        _section(standings),
        f"<h2>Elo against the opponents met, with 95% intervals</h2><section>{_plot(report)}</section>",
        *map(_section, [_crosstable(report), *others]),
    ]
    return "\n".join(
        [
            '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">',
            '<meta name="viewport" content="width=device-width, initial-scale=1">',
            """<meta http-equiv="Content-Security-Policy" content="default-src 'none'; """
            """style-src 'unsafe-inline'">""",
            f"<title>{escape(report.game)} tournament</title><style>{_STYLE}</style></head><body>",
            *body,
            "</body></html>\n",
        ]
    )


def _section(section: Section) -> str:
    def row(tag: str, cells: list[str]) -> str:
        kinds = ["name" if column < section.names else "figure" for column in range(len(cells))]
        tagged = (f'<{tag} class="{k}">{escape(cell)}</{tag}>' for k, cell in zip(kinds, cells, strict=True))
        return f"<tr>{''.join(tagged)}</tr>\n"

    rows = row("th", section.headers) + "".join(row("td", cells) for cells in section.rows)
    return f"<h2>{escape(section.title)}</h2><section><table>\n{rows}</table></section>"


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
    figures = [
        x for each in report.standings for x in (each.elo, each.elo_low, each.elo_high) if x is not None
    ]
    reach = max([10.0, *map(abs, figures)])
    power = 10 ** math.floor(math.log10(reach / 4))
    step = next(size * power for size in (1, 2, 5, 10) if 4 * size * power >= reach)
    ticks = math.floor(reach / step) + 1
    bottom = _ROW * len(report.standings)
    parts = []
    for tick in range(-ticks, ticks + 1):
        x = _across(tick, ticks)
        parts.append(f'<path class="{"grid" if tick else "zero"}" d="M{x} 0V{bottom}"/>')
        parts.append(f'<text x="{x}" y="{bottom + 18}" text-anchor="middle">{tick * step}</text>')
    parts += [_bar(each, _ROW * row + _ROW // 2, ticks * step) for row, each in enumerate(report.standings)]
    frame = f'viewBox="0 0 {_RIGHT + 30} {bottom + 26}" role="img" aria-label="Rating plot"'
    return f"<svg {frame}>\n" + "\n".join(parts) + "\n</svg>"


def _bar(each: Standing, y: int, edge: float) -> str:
    name = each.agent if len(each.agent) <= _LONGEST_NAME else f"{each.agent[:12]}…{each.agent[-15:]}"
    parts = [
        f"<title>{escape(each.agent)}: {figure(each.elo, '+.1f')} ({elo_interval(each)})</title>",
        f'<text x="{_LEFT - 12}" y="{y + 4}" text-anchor="end">{escape(name)}</text>',
    ]
    if each.elo is not None:
        x = _across(each.elo, edge)
        for end, border in (each.elo_low, _LEFT), (each.elo_high, _RIGHT):
            kind, to = ("interval open", border) if end is None else ("interval", _across(end, edge))
            parts.append(f'<path class="{kind}" d="M{x} {y}H{to}"/>')
        parts.append(f'<circle cx="{x}" cy="{y}" r="5"/>')
    return f"<g>{''.join(parts)}</g>"


def _across(value: float, edge: float) -> int:
    return round(_LEFT + (_RIGHT - _LEFT) * (1 + value / edge) / 2)
