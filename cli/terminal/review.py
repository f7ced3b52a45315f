"""A review, in columns and notes."""

from collections.abc import Callable, Container, Iterable
from typing import Any

import click

from cli.terminal._columns import print_columns
from cli.terminal.analysis import print_reasons
from hexcore import State
from search import Searcher, coach
from search.coach import FAULTS, Effort, Judgement, summary_of, turns_of, worst_of

_MOVE_HEADERS = ["Ply", "Seat", "Played", "Chance", "Best", "Chance", "Lost", "Luck", "Verdict"]
TOTAL_HEADERS = ["Choices", "Mean lost", "Inaccuracies", "Mistakes", "Blunders", "Lost", "Luck"]
_MARKS = {"blunder": "?? ", "mistake": "? ", "inaccuracy": "?! "}


def review_with_progress(
    state: State,
    searcher: Searcher,
    limits: Effort,
    seats: Container[int],
    show: Callable[[str], None],
    explain: bool = False,
) -> tuple[list[Judgement], int]:
    """The judgements, and how many there are to be."""
    plies = {turn.ply for turn in turns_of(state) if turn.before.to_move in seats}
    numbers = iter(range(len(plies) + 1))

    def count(_: object = None) -> None:
        show(f"Judged {next(numbers)} of {len(plies)} moves")

    count()
    time, nodes, until = limits
    return coach.review(state, searcher, time, nodes, count, until, plies=plies, explain=explain), len(plies)


def print_review(judged: list[Judgement], total: int, seats: Iterable[int]) -> None:
    has_luck = any(move.luck is not None for move in judged)
    _print_table(list(map(_move_cells, judged)), _MOVE_HEADERS, has_luck)
    click.echo()
    totals = [[str(seat), *total_cells(summary_of(judged, seat))] for seat in seats]
    _print_table(totals, ["Seat", *TOTAL_HEADERS], has_luck)
    if worst := worst_of(judged):
        click.echo("\nWorst moves:")
    for move in worst:
        cost = f"lost {percent(move.lost)}; {move.best_move} was best"
        click.echo(f"  ply {move.ply}, seat {move.seat}: {move.move} {cost}")
    for move in judged:
        if move.why:
            print_reasons(f"Ply {move.ply}, seat {move.seat}: {move.move}, {verdict_words(move)}", move.why)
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
    better = [str(move.best_move), percent(move.best_win), percent(move.lost)]
    return [
        *(str(move.ply), str(move.seat), move.move, percent(move.win)),
        *(better if move.best_move not in (None, move.move) else ["", "", ""]),
        percent(move.luck, "+z.1%"),
        _MARKS.get(move.verdict, "") + verdict_words(move) + " *" * move.partial,
    ]


def verdict_words(move: Judgement) -> str:
    sureness = " (proven)" if move.error == 0 else " (unsure)" if move.unsure else ""
    return move.verdict.replace("unknown", "not judged") + sureness * (move.verdict != "forced")


def total_cells(totals: dict[str, Any]) -> list[str]:
    return [
        *(str(totals["choices"]), percent(totals["mean_lost"], ".1%")),
        *(str(totals[fault]) for fault in reversed(FAULTS)),
        *(percent(totals["lost"]), percent(totals["luck"], "+z.0%")),
    ]


def percent(chance: float | None, form: str = ".0%") -> str:
    return "" if chance is None else format(chance, form)
