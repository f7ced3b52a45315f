import threading
from collections.abc import Callable
from functools import partial
from typing import Any

import click

from cli.commands._help import GroupsOptions
from cli.commands._numbers import Seconds, Whole
from cli.commands._options import clairvoyant_option, memory_option, seed_option, threads_option
from cli.commands._picture_options import display_options, svg_option, write_svg
from cli.commands._questions import Answer, Asker, asker_arguments
from cli.commands._search_options import evaluator_option, settings_option
from cli.terminal import Display
from cli.terminal.analysis import caution_for, effort_of, print_rows
from hexcore import State
from hexcore.common import listed, printable
from search import Analysis, Candidate, Searcher
from search.coach import Effort, explained, hand_notes
from search.runtime import default_threads
from search.searcher import SEARCHERS

_COLUMNS = (
    *("rank", "move", "points", "win", "error", "outright_win", "tie", "loss", "margin"),
    *("exact", "asked", "visits", "prior", "expected_line", "why"),
)


@click.command(cls=GroupsOptions, short_help="Rank the best moves, and say why.")
@asker_arguments
@click.option("--time", type=Seconds(), help="Stop after this long.  [default: 1, with no other limit]")
@click.option("--nodes", type=Whole(min=1), help="Stop after this many nodes, or MCTS simulations.")
@click.option("--depth", type=Whole(min=1), help="Stop at this alpha-beta depth, in moves.")
@click.option(
    "--searcher",
    type=click.Choice(SEARCHERS, case_sensitive=False),
    default="auto",
    show_default=True,
    help="With 3 or 4 seats, alphabeta uses the paranoid reduction: all others play against the mover.",
)
@evaluator_option
@settings_option
@threads_option
@seed_option
@click.option("--top", type=Whole(min=1), default=5, show_default=True, help="How many moves to rank.")
@memory_option
@clairvoyant_option
@click.option("--no-infer", is_flag=True, help="Ignore what earlier moves show of the unseen hands.")
@click.option(
    "--move", "moves", multiple=True, metavar="MOVE", help="Judge this move too; it may be repeated."
)
@click.option("--explain", is_flag=True, help="Say why, for each move.")
@svg_option
@display_options
def analyze(
    asker: Asker,
    time: float | None,
    nodes: int | None,
    depth: int | None,
    threads: int | None,
    top: int,
    clairvoyant: bool,
    no_infer: bool,
    moves: tuple[str, ...],
    explain: bool,
    svg_file: str | None,
    display: Display,
    **options: Any,
) -> int:
    """Rank the best moves and draw the first, seeing only what the mover sees.

    Ctrl-C prints the best so far. --seed with --nodes repeats the answer, and so defaults to one thread.
    """
    if svg_file == "-" and not asker.as_text:
        flag = "--json" if asker.as_json else "--csv"
        raise click.UsageError(f"{flag} and --svg - both want standard output; give --svg a file's name")
    if svg_file is not None and asker.every_line:
        raise click.UsageError("--svg draws one position; pick it with --game in place of --all")
    new_searcher = partial(Searcher, threads=threads or default_threads(nodes, options["seed"]), **options)
    new_searcher()  # a bad evaluator is no line's fault
    sight: dict[str, Any] = {"depth": depth, "clairvoyant": clairvoyant, "infer": not no_infer}
    pictures = []

    def question(state: State, show: Callable[[str], None], interrupted: threading.Event) -> Answer:
        def report(found: Analysis) -> None:
            show(f"{found.best_move} so far, after {effort_of(found)}")

        searcher = new_searcher()
        found = searcher.analyze(
            state, time, nodes, top=top, moves=moves, progress=report, until=interrupted, **sight
        )
        seen = state if clairvoyant or state.is_over() else state.view(state.to_move)
        notes = []
        if found.moves and (explain or asker.as_text):
            notes = hand_notes(seen if no_infer else state, found.hands) + _ignored(state, seen)
        if explain:
            found = explained(found, state, searcher, Effort(time, nodes, interrupted), **sight)
        if svg_file is not None:
            pictures.append(partial(write_svg, svg_file, seen, found.best_move))
        return Answer(
            found.as_json() | ({"notes": notes} if explain else {}),
            [_cells(rank, row) for rank, row in enumerate(found.moves, 1)],
            lambda: None if svg_file == "-" else _print_text(seen, found, notes, display),
        )

    status = asker.ask(question, _COLUMNS)
    for write in pictures:  # last, so that a file that cannot be written does not lose the search
        write()
    return status


def _ignored(state: State, seen: State) -> list[str]:
    seats = [seat for seat, hand in enumerate(state.hands) if hand != seen.hands[seat]]
    if not seats:
        return []
    whose = f"the hand of seat {seats[0]}" if len(seats) == 1 else f"the hands of seats {listed(seats)}"
    return [
        f"The search ignored {whose}, which the file lists but seat {state.to_move} may not see. "
        "If hands lie face up, set the option open_hands."
    ]


def _cells(rank: int, row: Candidate) -> dict[str, Any]:
    outcomes = row.outcomes or {}
    words = {"expected_line": " ".join(row.line), "why": " ".join(row.why or ())}
    return {"rank": rank, "outright_win": outcomes["win"], **outcomes, **row.as_json(), **words}


def _print_text(seen: State, found: Analysis, notes: list[str], display: Display) -> None:
    display.draw(seen, found.best_move)
    if not found.moves:
        click.echo("\nThe game is over.")
        return
    click.echo(f"\nBest move for seat {seen.to_move}: {found.best_move}{' (proven)' * found.exact}\n")
    print_rows(found.moves, seen.position.rules)
    work = f"{found.searcher}: {effort_of(found)}, judged by {printable(found.evaluator)}"
    click.echo("\n".join(["", *notes, *caution_for(found), work]))
