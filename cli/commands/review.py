from typing import Any

import click

from cli.commands._numbers import Seconds, Whole
from cli.commands._options import json_option, memory_option, position_argument, seed_option, threads_option
from cli.commands._search_options import evaluator_option, settings_option
from cli.commands._seats import checked_seat
from cli.status import INTERRUPTED
from cli.terminal import catching_interrupt, print_columns, print_json, status_line
from hexcore import PositionError, State
from search import Searcher, coach
from search.coach import DEFAULT_SECONDS, FAULTS, Judgement, summary_of, turns_of, worst_of
from search.runtime import default_threads

_VERDICTS = {
    "blunder": "?? blunder",
    "mistake": "? mistake",
    "inaccuracy": "?! inaccuracy",
    "unknown": "not judged",
}


@click.command()
@position_argument
@click.option("--time", type=Seconds(), help=f"For each move.  [default: {DEFAULT_SECONDS}, without --nodes]")
@click.option("--nodes", type=Whole(min=1), help="Nodes, or MCTS simulations, for each move.")
@click.option("--seat", type=Whole(min=0), help="Judge this seat's moves only.")
@evaluator_option
@settings_option
@threads_option
@seed_option
@memory_option
@json_option
def review(
    state: State,
    time: float | None,
    nodes: int | None,
    seat: int | None,
    evaluator: str | None,
    settings: dict[str, Any],
    threads: int | None,
    seed: int | None,
    memory: float,
    as_json: bool,
) -> int:
    """Judge each move of a record, on what its player could see.

    Ctrl-C prints the moves judged so far.
    """
    seats = range(state.players) if seat is None else [checked_seat(seat, state)]
    total = len(turns_of(state, seat))
    if not total:
        whose = "" if seat is None else f" by seat {seat}"
        raise PositionError(f"moves: there are none{whose} to review; give a record, as `play` saves one")
    searcher = Searcher(
        threads=threads or default_threads(nodes, seed),
        seed=seed,
        memory=memory,
        evaluator=evaluator,
        settings=settings,
    )
    numbers = iter(range(1, total + 1))
    with catching_interrupt() as interrupted:
        with status_line() as show:
            show(f"Judged 0 of {total} moves")
            judged = coach.review(
                state,
                searcher,
                time,
                nodes,
                lambda _: show(f"Judged {next(numbers)} of {total} moves"),
                interrupted,
                seat=seat,
            )
        summaries = [summary_of(judged, each) for each in seats]
        if as_json:
            moves, worst = [move.as_json() for move in judged], [move.ply for move in worst_of(judged)]
            print_json({"finished": len(judged) == total, "moves": moves, "worst": worst, "seats": summaries})
        else:
            _print_moves(judged)
            _print_summaries(summaries)
            _print_notes(judged, total)
    return INTERRUPTED if interrupted.is_set() else 0


def _percent(chance: float | None) -> str:
    return "" if chance is None else f"{chance:.0%}"


def _print_moves(judged: list[Judgement]) -> None:
    rows = []
    for move in judged:
        row = [str(move.ply), str(move.seat), move.move, _percent(move.win)]
        better = [str(move.best_move), _percent(move.best_win), _percent(move.lost)]
        row += better if move.best_move not in (None, move.move) else ["", "", ""]
        verdict = _VERDICTS.get(move.verdict, move.verdict) + " (proven)" * (
            move.exact and move.verdict in FAULTS
        )
        rows.append([*row, verdict + " *" * move.partial])
    headers = ["Ply", "Seat", "Played", "Win", "Best", "Win", "Lost", "Verdict"]
    print_columns(headers, rows, numeric=["Ply", "Seat", "Win", "Lost"])


def _print_summaries(summaries: list[dict[str, Any]]) -> None:
    headers = ["Seat", "Choices", "Mean lost", "Inaccuracies", "Mistakes", "Blunders"]
    rows = [
        [
            str(each["seat"]),
            str(each["choices"]),
            "" if each["mean_lost"] is None else f"{each['mean_lost']:.1%}",
        ]
        + [str(each[fault]) for fault in reversed(FAULTS)]
        for each in summaries
    ]
    click.echo()
    print_columns(headers, rows, numeric=headers)


def _print_notes(judged: list[Judgement], total: int) -> None:
    if worst := worst_of(judged):
        click.echo("\nWorst moves:")
    for move in worst:
        cost = f"lost {_percent(move.lost)}; {move.best_move} was best"
        click.echo(f"  ply {move.ply}, seat {move.seat}: {move.move} {cost}")
    if any(move.partial for move in judged):
        click.echo("\n* The hand is a count, so only other places for the same tile were weighed.")
    if len(judged) < total:
        click.echo(f"\nStopped after {len(judged)} of {total} moves.")
