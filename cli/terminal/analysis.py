"""An analysis, in columns and sentences."""

import click

from cli.terminal._columns import print_columns
from hexcore.model import Rules
from search import Analysis, Candidate

_SHOWN_LINE = 6
_RESULTS = {0.0: "loss", 0.5: "tie", 1.0: "win"}


def effort_of(found: Analysis) -> str:
    unit = "simulation" if found.searcher == "mcts" else "node"
    return f"{found.nodes:,} {unit}{'s' * (found.nodes != 1)} in {found.seconds:.2f} s"


def caution_for(found: Analysis) -> list[str]:
    if found.fitted or not any(row.error for row in found.moves):
        return []
    return ["The chances are rough: this evaluator's were not fitted to rules like these."]


def prospects_of(row: Candidate, rules: Rules) -> str:
    if not row.error:
        return f"a proven {_RESULTS[row.win]}"
    if not rules.may_tie:
        return f"an estimated {row.win:.0%} chance of winning"
    return "an estimated " + ", ".join(
        f"{chance:.0%} {name}" for name, chance in (row.outcomes or {}).items()
    )


def print_rows(rows: list[Candidate], rules: Rules) -> None:
    cells = [
        {
            "Move": row.move + " (asked)" * row.asked,
            "Points": str(row.points),
            "Chance": f"{row.win:.1%}" if row.error else _RESULTS[row.win],
            "Error": f"{100 * row.error:.1f}" if row.error else "proven",
            **{
                name.title(): f"{chance:.0%}"
                for name, chance in (row.outcomes or {}).items()
                if rules.may_tie
            },
            "Margin": "" if row.margin is None else f"{row.margin:+z.{0 if row.exact else 1}f}",
            "Expected line": _line_of(row),
        }
        for row in rows
    ]
    has_points = any(row.margin is not None or row.points for row in rows)
    headers = [name for name in cells[0] if has_points or name not in ("Points", "Margin")]
    print_columns(headers, [[row[name] for name in headers] for row in cells], headers[1:-1])
    if any(row.error for row in rows):
        ties = " that counts a tie as half a win" * rules.may_tie
        click.echo(f"\nChance is an estimate{ties}. Error is its standard error.")
    for row in rows:
        if row.why:
            print_reasons(row.move, row.why)


def print_reasons(heading: str, reasons: list[str]) -> None:
    click.echo("\n".join(["", heading, *(f"  {reason}" for reason in reasons)]))


def _line_of(row: Candidate) -> str:
    steps = zip(row.line, row.line_points or [0] * len(row.line), strict=True)
    return " ".join([f"{move}({points:+})" if points else move for move, points in steps][1:_SHOWN_LINE])
