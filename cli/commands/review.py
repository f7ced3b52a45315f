import threading
from collections.abc import Callable
from functools import partial
from typing import Any

import click

from cli.commands._numbers import Seconds, Whole
from cli.commands._options import memory_option, seed_option, threads_option
from cli.commands._questions import Answer, Asker, asker_arguments
from cli.commands._search_options import evaluator_option, settings_option
from cli.commands._seats import checked_seat
from cli.terminal.review import print_review, review_with_progress
from hexcore import PositionError, State
from search import Searcher
from search.coach import DEFAULT_SECONDS, Effort, Judgement, summary_of, turns_of, worst_of
from search.runtime import default_threads


@click.command(short_help="Judge the moves of a game, and its luck.")
@asker_arguments
@click.option("--time", type=Seconds(), help=f"For each move.  [default: {DEFAULT_SECONDS}, without --nodes]")
@click.option("--nodes", type=Whole(min=1), help="Nodes, or MCTS simulations, for each move.")
@click.option("--seat", type=Whole(min=0), help="Judge this seat's moves only.")
@evaluator_option
@settings_option
@threads_option
@seed_option
@memory_option
def review(
    asker: Asker, time: float | None, nodes: int | None, seat: int | None, threads: int | None, **options: Any
) -> int:
    """Judge each move of a record on what its player could see, and each draw's luck.

    Ctrl-C prints the moves judged so far.
    """
    new_searcher = partial(Searcher, threads=threads or default_threads(nodes, options["seed"]), **options)
    new_searcher()  # a bad evaluator is no line's fault

    def question(state: State, show: Callable[[str], None], interrupted: threading.Event) -> Answer:
        seats = range(state.players) if seat is None else [checked_seat(seat, state)]
        if not turns_of(state, seat):
            whose = "" if seat is None else f" by seat {seat}"
            raise PositionError(f"moves: there are none{whose} to review; give a record, as `play` saves one")
        judged, total = review_with_progress(
            state, new_searcher(), Effort(time, nodes, interrupted), seat, show
        )
        moves = [move.as_json() for move in judged]
        fields = {
            "finished": len(judged) == total,
            "moves": moves,
            "worst": [move.ply for move in worst_of(judged)],
            "seats": [summary_of(judged, each) for each in seats],
        }
        return Answer(fields, moves, partial(print_review, judged, total, seats))

    return asker.ask(question, [name for name in Judgement.__dataclass_fields__ if name != "why"])
