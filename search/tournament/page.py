"""The parts of a page that has no script and needs no other file. Every text given to them stays text."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from html import escape
from typing import NamedTuple

from search.tournament.wording import Section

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
section svg { width: 100%; min-width: 30rem; max-width: 48rem; fill: var(--ink); font-size: 13px }
.grid { stroke: var(--faint) } .zero { stroke: var(--ink) }
.interval { stroke: var(--mark); stroke-width: 2 } .open { stroke-dasharray: 5 4 }
section circle, section rect { fill: var(--mark) }
"""
_LEFT, _RIGHT, _ROW = 240, 730, 30
_LONGEST_NAME = 28
_BINS, _TALLEST = 15, 120  # of a histogram: on each side of 0, and its height


class Estimate(NamedTuple):
    name: str
    value: float | None
    low: float | None  # None where the interval is open
    high: float | None
    words: str


def page(title: str, body: Iterable[str], style: str = "") -> str:
    return "\n".join(
        [
            '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">',
            '<meta name="viewport" content="width=device-width, initial-scale=1">',
            """<meta http-equiv="Content-Security-Policy" content="default-src 'none'; """
            """style-src 'unsafe-inline'">""",
            f"<title>{escape(title)}</title><style>{_STYLE}{style}</style></head><body>",
            f"<h1>{escape(title)}</h1>",
            *body,
            "</body></html>\n",
        ]
    )


def paragraphs(lines: Iterable[str]) -> str:
    return "\n".join(f"<p>{escape(line)}</p>" for line in lines)


def table(section: Section) -> str:
    def row(tag: str, cells: list[str]) -> str:
        kinds = ["name" if column < section.names else "figure" for column in range(len(cells))]
        tagged = (f'<{tag} class="{k}">{escape(cell)}</{tag}>' for k, cell in zip(kinds, cells, strict=True))
        return f"<tr>{''.join(tagged)}</tr>\n"

    rows = row("th", section.headers) + "".join(row("td", cells) for cells in section.rows)
    return f"<h2>{escape(section.title)}</h2><section><table>\n{rows}</table></section>"


def interval_plot(title: str, estimates: Sequence[Estimate], ticks: Mapping[float, str], level: float) -> str:
    """A row for each estimate, with a line down at `level`."""
    least, most, bottom = min(ticks), max(ticks), _ROW * len(estimates)

    def across(value: float) -> int:
        return round(_LEFT + (_RIGHT - _LEFT) * (value - least) / (most - least))

    parts = [f'<path class="grid" d="M{across(tick)} 0V{bottom}"/>' for tick in ticks]
    parts += [_label(across(tick), bottom + 18, words) for tick, words in ticks.items()]
    parts.append(f'<path class="zero" d="M{across(level)} 0V{bottom}"/>')
    parts += [_bar(each, _ROW * row + _ROW // 2, across) for row, each in enumerate(estimates)]
    return _figure(title, parts, bottom)


def histogram(title: str, counts: Mapping[int, int]) -> str:
    """Of whole numbers, with a line down at 0."""
    reach = max([5, *map(abs, counts)])
    width = 2 * math.ceil(reach / _BINS / 2 - 0.5) + 1  # odd, so that a bin has 0 in its middle
    bins = dict.fromkeys(range(-round(reach / width), round(reach / width) + 1), 0)
    for value, count in counts.items():
        bins[round(value / width)] += count
    step, tallest = (_RIGHT - _ROW) / len(bins), max(1, *bins.values())
    parts = []
    for place, (number, count) in enumerate(bins.items()):
        x, height = _ROW + step * place, _TALLEST * count / tallest
        span = f"{number * width - width // 2:+} to {number * width + width // 2:+}"
        box = f'x="{x + 1:.1f}" y="{_TALLEST - height:.1f}" width="{step - 2:.1f}" height="{height:.1f}"'
        parts.append(f"<rect {box}><title>{span}: {count:,} games</title></rect>")
        if number % math.ceil(len(bins) / 9) == 0:
            parts.append(_label(round(x + step / 2), _TALLEST + 18, f"{number * width:+}" if number else "0"))
    parts.append(f'<path class="zero" d="M{(_RIGHT + _ROW) / 2} 0V{_TALLEST}"/>')
    return _figure(title, parts, _TALLEST)


def _figure(title: str, parts: list[str], bottom: int) -> str:
    frame = f'viewBox="0 0 {_RIGHT + 30} {bottom + 26}" role="img" aria-label="{escape(title)}"'
    return "\n".join([f"<h2>{escape(title)}</h2><section><svg {frame}>", *parts, "</svg></section>"])


def _label(x: int, y: int, words: str, anchor: str = "middle") -> str:
    return f'<text x="{x}" y="{y}" text-anchor="{anchor}">{escape(words)}</text>'


def _bar(each: Estimate, y: int, across: Callable[[float], int]) -> str:
    name = each.name if len(each.name) <= _LONGEST_NAME else f"{each.name[:12]}…{each.name[-15:]}"
    parts = [f"<title>{escape(f'{each.name}: {each.words}')}</title>", _label(_LEFT - 12, y + 4, name, "end")]
    if each.value is not None:
        x = across(each.value)
        for end, border in (each.low, _LEFT), (each.high, _RIGHT):
            kind, to = ("interval open", border) if end is None else ("interval", across(end))
            parts.append(f'<path class="{kind}" d="M{x} {y}H{to}"/>')
        parts.append(f'<circle cx="{x}" cy="{y}" r="5"/>')
    return f"<g>{''.join(parts)}</g>"
