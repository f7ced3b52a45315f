from typing import Any

import click

import search
from cli.commands._numbers import Seconds, Whole
from cli.commands._options import (
    clairvoyant_option,
    json_option,
    memory_option,
    position_argument,
    seed_option,
    threads_option,
)
from cli.commands._picture_options import display_options, svg_option, write_svg
from cli.commands._search_options import evaluator_option, settings_option
from cli.status import INTERRUPTED
from cli.terminal import Display, catching_interrupt, print_columns, print_json, status_line
from hexcore import State
from hexcore.common import printable
from search.runtime import default_threads
from search.searcher import SEARCHERS

_SHOWN_LINE = 6


@click.command()
@position_argument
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
@json_option
@svg_option
@display_options
def analyze(
    state: State,
    time: float | None,
    nodes: int | None,
    depth: int | None,
    searcher: str,
    evaluator: str | None,
    settings: dict[str, Any],
    threads: int | None,
    seed: int | None,
    top: int,
    memory: float,
    clairvoyant: bool,
    no_infer: bool,
    as_json: bool,
    svg_file: str | None,
    display: Display,
) -> int:
    """Rank the best moves and draw the first, seeing only what the mover sees.

    Ctrl-C prints the best so far. --seed with --nodes repeats the answer, and so defaults to one thread.
    """
    if as_json and svg_file == "-":
        raise click.UsageError("--json and --svg - both want standard output; give --svg a file's name")
    threads = threads or default_threads(nodes, seed)
    engine = search.Searcher(
        searcher, threads=threads, seed=seed, memory=memory, evaluator=evaluator, settings=settings
    )
    with catching_interrupt() as interrupted:
        with status_line() as show:
            found = engine.analyze(
                state,
                time,
                nodes,
                depth,
                top=top,
                clairvoyant=clairvoyant,
                progress=lambda found: show(f"{found.best_move} so far, after {_effort(found)}"),
                until=interrupted,
                infer=not no_infer,
            )
        seen = state if clairvoyant or state.is_over() else state.view(state.to_move)
        if as_json:
            print_json(found.as_json())
        elif svg_file != "-":
            display.draw(seen, found.best_move)
            click.echo()
            if found.moves:
                _print_moves(state, found)
            else:
                click.echo("The game is over.")
        if svg_file is not None:  # last, so that a file that cannot be written does not lose the search
            write_svg(svg_file, seen, found.best_move)
    return INTERRUPTED if interrupted.is_set() else 0


def _effort(found: search.Analysis) -> str:
    unit = "simulation" if found.searcher == "mcts" else "node"
    return f"{found.nodes:,} {unit}{'s' * (found.nodes != 1)} in {found.seconds:.2f} s"


def _print_moves(state: State, found: search.Analysis) -> None:
    click.echo(f"Best move for seat {state.to_move}: {found.best_move}{' (proven)' * found.exact}\n")
    rows = [
        {
            "Move": str(move.move),
            "Points": str(move.points),
            "Win": {0.0: "loss", 1.0: "win"}.get(move.win, "tie") if move.exact else f"{move.win:.0%}",
            "Margin": f"{move.margin or 0:+.{0 if move.exact else 1}f}",
            "Expected line": " ".join(move.line[1:_SHOWN_LINE]),
        }
        for move in found.moves
    ]
    numeric = ["Win"] if found.moves[0].margin is None else ["Points", "Win", "Margin"]
    headers = ["Move", *numeric, "Expected line"]
    print_columns(headers, [[row[header] for header in headers] for row in rows], numeric)
    click.echo()
    for seat, chances in enumerate(found.hands):
        if ruled_out := [tile for tile, chance in (chances or {}).items() if not chance]:
            click.echo(f"Seat {seat} holds none of {', '.join(ruled_out)}.")
    click.echo(f"{found.searcher}: {_effort(found)}, judged by {printable(found.evaluator)}")
