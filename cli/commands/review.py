import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import click

from cli.commands._help import GroupsOptions
from cli.commands._numbers import Seconds, Whole
from cli.commands._options import memory_option, seed_option, threads_option
from cli.commands._picture_options import display_options
from cli.commands._questions import Answer, Asker, asker_arguments
from cli.commands._search_options import evaluator_option, settings_option
from cli.commands._seats import checked_seat
from cli.terminal import Display, print_csv_row, print_json
from cli.terminal.account import print_account, rows_of
from cli.terminal.quiz import Mistake, Quiz
from cli.terminal.review import print_review, review_with_progress
from hexcore import PositionError, State
from search import Searcher
from search.coach import (
    DEFAULT_SECONDS,
    Account,
    Effort,
    Judgement,
    mistakes_of,
    people_in,
    summary_of,
    turns_of,
    worst_of,
)
from search.runtime import default_threads

_Show = Callable[[str], None]
_ACCOUNT_COLUMNS = (
    *("name", "phase", "games", "choices", "mean_lost"),
    *("inaccuracy", "mistake", "blunder", "lost", "luck"),
)


@click.command(cls=GroupsOptions, short_help="Judge the moves of a game, and its luck.")
@asker_arguments
@click.option("--time", type=Seconds(), help=f"For each move.  [default: {DEFAULT_SECONDS}, without --nodes]")
@click.option("--nodes", type=Whole(min=1), help="Nodes, or MCTS simulations, for each move.")
@click.option("--seat", type=Whole(min=0), help="Judge this seat's moves only.")
@click.option("--explain", is_flag=True, help="Say why, for each move that is not best.")
@click.option("--summary", is_flag=True, help="With --all: one account of each player, over all the games.")
@click.option("--quiz", is_flag=True, help="Set the worst positions again, and weigh each answer.")
@evaluator_option
@settings_option
@threads_option
@seed_option
@memory_option
@display_options
def review(
    asker: Asker,
    time: float | None,
    nodes: int | None,
    seat: int | None,
    explain: bool,
    summary: bool,
    quiz: bool,
    threads: int | None,
    display: Display,
    **options: Any,
) -> int:
    """Judge each move of a record on what its player could see, and each draw's luck.

    Ctrl-C prints the moves judged so far.
    """
    if quiz:
        _check_quiz(asker, summary)
    new_searcher = partial(Searcher, threads=threads or default_threads(nodes, options["seed"]), **options)
    new_searcher()  # a bad evaluator is no line's fault
    reviewer = _Reviewer(new_searcher, Effort(time, nodes), seat, explain or quiz)
    if quiz:
        return _quiz(asker, reviewer, display)
    return _summarise(asker, reviewer) if summary else _list(asker, reviewer)


def _check_quiz(asker: Asker, summary: bool) -> None:
    for flag, is_given in (("--summary", summary), ("--json", asker.as_json), ("--csv", asker.as_csv)):
        if is_given:
            raise click.UsageError(f"--quiz asks questions, and {flag} prints a report; give one of them")
    if asker.file == "-":
        raise click.UsageError("--quiz needs a file's name, as your answers come from standard input")


@dataclass(frozen=True)
class _Reviewer:
    new_searcher: Callable[[], Searcher]
    limits: Effort
    seat: int | None
    explain: bool

    def seats_of(self, state: State, by_default: Sequence[int] = ()) -> Sequence[int]:
        return (by_default or range(state.players)) if self.seat is None else [checked_seat(self.seat, state)]

    def judge(
        self, state: State, seats: Sequence[int], show: _Show, interrupted: threading.Event
    ) -> tuple[list[Judgement], int]:
        if not any(turns_of(state, seat) for seat in seats):
            whose = f" by seat {seats[0]}" * (len(seats) == 1)
            raise PositionError(f"moves: there are none{whose} to review; give a record, as `play` saves one")
        limits = self.limits._replace(until=interrupted)
        return review_with_progress(state, self.new_searcher(), limits, seats, show, self.explain)


def _list(asker: Asker, reviewer: _Reviewer) -> int:
    def question(state: State, show: _Show, interrupted: threading.Event) -> Answer:
        seats = reviewer.seats_of(state)
        judged, total = reviewer.judge(state, seats, show, interrupted)
        fields = {
            "finished": len(judged) == total,
            "moves": [move.as_json() for move in judged],
            "worst": [move.ply for move in worst_of(judged)],
            "seats": [summary_of(judged, each) for each in seats],
        }
        rows = [move.as_json() | {"why": " ".join(move.why or ())} for move in judged]
        return Answer(fields, rows, partial(print_review, judged, total, seats))

    return asker.ask(
        question, [name for name in Judgement.__dataclass_fields__ if name != "why" or reviewer.explain]
    )


def _summarise(asker: Asker, reviewer: _Reviewer) -> int:
    account = Account()

    def add(line: int, state: State, show: _Show, interrupted: threading.Event) -> None:
        seats = reviewer.seats_of(state)
        if judged := reviewer.judge(state, seats, show, interrupted)[0]:
            account.add(line, state, judged, seats)

    tour = asker.visit(add)
    if asker.as_json:
        problems = [{"line": line, "error": problem} for line, problem in tour.problems.items()]
        fields = {"finished": not tour.was_interrupted, "games": account.games, "players": account.players()}
        print_json(fields | {"problems": problems})
    elif asker.as_csv:
        print_csv_row(_ACCOUNT_COLUMNS)
        for row in rows_of(account.players()):
            print_csv_row([row[name] for name in _ACCOUNT_COLUMNS])
    else:
        if account.games:
            print_account(account)
        if tour.was_interrupted:
            click.echo(f"\nStopped at line {tour.lines}.")
    return tour.status()


def _quiz(asker: Asker, reviewer: _Reviewer, display: Display) -> int:
    mistakes: list[Mistake] = []

    def add(line: int, state: State, show: _Show, interrupted: threading.Event) -> None:
        judged, _ = reviewer.judge(state, reviewer.seats_of(state, people_in(state)), show, interrupted)
        mistakes.extend(
            Mistake(state, move, line if asker.every_line else None) for move in mistakes_of(judged)
        )

    tour = asker.visit(add)
    if not tour.was_interrupted and len(tour.problems) < tour.lines:
        mistakes.sort(key=lambda mistake: -(mistake.move.lost or 0))
        Quiz(mistakes, reviewer.new_searcher, reviewer.limits, display).run()
    return tour.status()
