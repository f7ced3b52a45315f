"""The learning curve: each round's matches, against the time spent."""

from html import escape

from search.training._history import History

_LEFT, _TOP, _WIDTH, _HEIGHT = 56, 64, 560, 260
_SERIES = {
    "against_linear": ("against linear", "#1d5fa8"),
    "against_best": ("against the best so far", "#b4530a"),
}


def curve_svg(history: History) -> str:
    minutes = max(history.last.seconds, 1e-3) / 60

    def x(minute: float) -> float:
        return round(_LEFT + _WIDTH * minute / minutes, 1)

    def y(share: float) -> float:
        return round(_TOP + _HEIGHT * (1 - share), 1)

    def level(share: float, style: str) -> str:
        return f'<path d="M{_LEFT} {y(share)}h{_WIDTH}" {style}/>'

    title = f"{history.rules.title}: score, after {history.last.games:,} games of self-play"
    parts = [f"<title>{escape(title)}</title>", '<rect width="100%" height="100%" fill="#fff"/>']
    parts.append(_text(_LEFT, 22, title, "start"))
    for share in (0, 0.25, 0.5, 0.75, 1):
        parts += [level(share, 'stroke="#ddd"'), _text(_LEFT - 8, y(share) + 4, f"{share:.0%}", "end")]
        parts.append(_text(x(share * minutes), _TOP + _HEIGHT + 18, f"{share * minutes:.3g}"))
    parts.append(level(0.5, 'stroke="#666" stroke-dasharray="4"'))
    parts.append(
        _text(x(minutes / 2), _TOP + _HEIGHT + 40, "minutes (a filled dot is a network that was kept)")
    )
    for number, (name, (label, colour)) in enumerate(_SERIES.items()):
        dots = [
            (x(each.seconds / 60), y(history.score(getattr(each, name))), each.kept)
            for each in history.rounds
        ]
        line = " ".join(f"{across},{down}" for across, down, _ in dots)
        parts.append(f'<g fill="{colour}">{_text(_LEFT + 130 * number, 46, label, "start")}</g>')
        parts.append(f'<g stroke="{colour}" stroke-width="2"><polyline points="{line}" fill="none"/>')
        for across, down, kept in dots:
            parts.append(f'<circle cx="{across}" cy="{down}" r="4" fill="{colour if kept else "#fff"}"/>')
        parts.append("</g>")
    size = (
        f'viewBox="0 0 {_LEFT + _WIDTH + 28} {_TOP + _HEIGHT + 56}" font-family="sans-serif" font-size="13"'
    )
    return f'<svg xmlns="http://www.w3.org/2000/svg" {size}>{"".join(parts)}</svg>\n'


def _text(x: float, y: float, words: str, anchor: str = "middle") -> str:
    return f'<text x="{x}" y="{y}" text-anchor="{anchor}">{escape(words)}</text>'
