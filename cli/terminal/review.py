"""A review, in columns and notes."""

from collections.abc import Callable, Iterable
from typing import Any

import click

from cli.terminal._columns import print_columns
from hexcore import State
from search import Searcher, coach
from search.coach import FAULTS, Effort, Judgement, summary_of, turns_of, worst_of

_MOVE_HEADERS = ["Ply", "Seat", "Played", "Chance", "Best", "Chance", "Lost", "Luck", "Verdict"]
_SEAT_HEADERS = ["Seat", "Choices", "Mean lost", "Inaccuracies", "Mistakes", "Blunders", "Lost", "Luck"]
_VERDICTS = {
    "blunder": "?? blunder",
    "mistake": "? mistake",
    "inaccuracy": "?! inaccuracy",
    "unknown": "not judged",
}


def review_with_progress(
    state: State, searcher: Searcher, limits: Effort, seat: int | None, show: Callable[[str], None]
) -> tuple[list[Judgement], int]:
    """The judgements, and how many there are to be."""
    total = len(turns_of(state, seat))
    numbers = iter(range(total + 1))

    def count(_: object = None) -> None:
        show(f"Judged {next(numbers)} of {total} moves")

    count()
    return coach.review(state, searcher, limits.time, limits.nodes, count, limits.until, seat=seat), total


def print_review(judged: list[Judgement], total: int, seats: Iterable[int]) -> None:
    has_luck = any(move.luck is not None for move in judged)
    _print_table(list(map(_move_cells, judged)), _MOVE_HEADERS, has_luck)
    click.echo()
    _print_table([_seat_cells(summary_of(judged, seat)) for seat in seats], _SEAT_HEADERS, has_luck)
    if worst := worst_of(judged):
        click.echo("\nWorst moves:")
    for move in worst:
        cost = f"lost {_percent(move.lost)}; {move.best_move} was best"
        click.echo(f"  ply {move.ply}, seat {move.seat}: {move.move} {cost}")
    click.echo("\nA chance counts a tie as half a win. Figures are estimates, unless marked proven.")
    if any(move.unsure for move in judged):
        click.echo("Unsure: more thought could well give another verdict.")
    if any(move.partial for move in judged):
        click.echo("* The hand is a count, so only other places for the same tile were weighed.")
    if len(judged) < total:
        click.echo(f"\nStopped after {len(judged)} of {total} moves.")


def _print_table(rows: list[list[str]], headers: list[str], has_luck: bool) -> None:
    shown = [place for place, name in enumerate(headers) if has_luck or name != "Luck"]
    numeric = [name for name in headers if name not in ("Played", "Best", "Verdict")]
    print_columns([headers[n] for n in shown], [[row[n] for n in shown] for row in rows], numeric)


def _move_cells(move: Judgement) -> list[str]:
    better = [str(move.best_move), _percent(move.best_win), _percent(move.lost)]
    sureness = " (proven)" if move.error == 0 else " (unsure)" if move.unsure else ""
    return [
        *(str(move.ply), str(move.seat), move.move, _percent(move.win)),
        *(better if move.best_move not in (None, move.move) else ["", "", ""]),
        _percent(move.luck, "+z.1%"),
        _VERDICTS.get(move.verdict, move.verdict)
        + sureness * (move.verdict != "forced")
        + " *" * move.partial,
    ]


def _seat_cells(seat: dict[str, Any]) -> list[str]:
    return [
        *(str(seat["seat"]), str(seat["choices"]), _percent(seat["mean_lost"], ".1%")),
        *(str(seat[fault]) for fault in reversed(FAULTS)),
        *(_percent(seat["lost"]), _percent(seat["luck"], "+z.0%")),
    ]


def _percent(chance: float | None, form: str = ".0%") -> str:
    return "" if chance is None else format(chance, form)
