import click

import search
from cli.commands._help import GroupsOptions
from cli.commands._numbers import Seconds
from cli.commands._options import (
    clairvoyant_option,
    json_option,
    memory_option,
    position_argument,
    threads_option,
)
from cli.status import INTERRUPTED, NOT_FINISHED
from cli.terminal import catching_interrupt, print_json, status_line
from hexcore import State
from search.runtime import usable_cores

_VERBS = {"win": "wins", "tie": "ties", "loss": "loses"}


@click.command(cls=GroupsOptions, short_help="Prove the result of best play.")
@position_argument
@click.option("--time", type=Seconds(), help="Give the bounds proved after this long.  [default: no limit]")
@threads_option
@memory_option
@clairvoyant_option
@json_option
def solve(
    state: State, time: float | None, threads: int | None, memory: float, clairvoyant: bool, as_json: bool
) -> int:
    """Prove the result of best play, where nothing is hidden from the mover.

    With three or four seats, all the others play together against the mover.
    """
    solver = search.Searcher(threads=threads or usable_cores(), memory=memory)
    with catching_interrupt() as interrupted:
        with status_line() as show:
            proof = solver.solve(
                state,
                time,
                clairvoyant=clairvoyant,
                progress=lambda proof: show(f"{_verdict(state, proof)} {_effort(proof)}"),
                until=interrupted,
            )
        if as_json:
            print_json(proof.as_json())
        else:
            _print_proof(state, proof)
    return INTERRUPTED if interrupted.is_set() else 0 if proof.finished else NOT_FINISHED


def _print_proof(state: State, proof: search.Proof) -> None:
    if proof.needs_shuffle:
        click.echo("Not solved: the result depends on how the bag is shuffled after a swap.")
    elif not proof.finished:
        click.echo("Not finished. Proved so far:")
    click.echo(_verdict(state, proof))
    if proof.best_move:
        click.echo(f"Best move{'' if proof.finished else ' so far'}: {proof.best_move}")
    if len(proof.line) > 1:
        click.echo(f"Line: {' '.join(proof.line)}")
    click.echo(_effort(proof))


def _verdict(state: State, proof: search.Proof) -> str:
    seat, (low, high) = f"Seat {state.to_move}", proof.margin_bounds
    against = " against all the others" if state.players > 2 else ""
    if proof.outcome:
        by = f" by {abs(proof.margin)}" if proof.margin else ""
        verdict = f"{seat} {_VERBS[proof.outcome]}{by}{against}."
    elif proof.outcome_bounds == ("loss", "win"):
        verdict = "The outcome is open."
    else:
        verdict = f"{seat} {' or '.join(_VERBS[outcome] for outcome in proof.outcome_bounds)}{against}."
    limits = [
        f"{words} {bound:+}" for words, bound in (("at least", low), ("at most", high)) if bound is not None
    ]
    return f"{verdict} The margin is {' and '.join(limits)}." if limits and not proof.finished else verdict


def _effort(proof: search.Proof) -> str:
    return f"{proof.nodes:,} nodes in {proof.seconds:.2f} s"
