"""The two questions that packing puts to OR-Tools' CP-SAT solver.

A placement *uses* three things: its tile and its two squares.
"""

from collections import defaultdict
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from typing import Any

from hexcore.common import require
from hexcore.model import Action, Cell, tile_text

Thing = str | Cell

_BLOCKER_EFFORT = 1.0  # in the solver's repeatable measure of work, roughly seconds


def most_placements(placements: Sequence[Action], bound: int) -> list[Action]:
    """A largest set of placements that share nothing. `bound` is a known limit to its size."""
    model = _cp_model().CpModel()
    laid = {placement: model.new_bool_var("") for placement in placements}
    users = defaultdict(list)
    for placement, variable in laid.items():
        for thing in _uses(placement):
            users[thing].append(variable)
    for variables in users.values():
        model.add_at_most_one(variables)
    model.add(sum(laid.values()) <= bound)
    model.maximize(sum(laid.values()))
    solver, status = _solve(model)
    if status != _cp_model().OPTIMAL:
        raise RuntimeError(f"CP-SAT ended with {solver.status_name(status)}, not with a proof")
    return [placement for placement, variable in laid.items() if solver.value(variable)]


def blockers(placements: Sequence[Action], size: int) -> list[Thing] | None:
    """So many tiles and squares that every placement uses one of them, if a short search finds such."""
    model = _cp_model().CpModel()
    things = dict.fromkeys(thing for placement in placements for thing in _uses(placement))
    chosen = {thing: model.new_bool_var("") for thing in things}
    for placement in placements:
        model.add_bool_or([chosen[thing] for thing in _uses(placement)])
    model.add(sum(chosen.values()) <= size)
    solver, status = _solve(model, _BLOCKER_EFFORT)
    if status != _cp_model().OPTIMAL:
        return None
    return [thing for thing, variable in chosen.items() if solver.value(variable)]


def _uses(placement: Action) -> list[Thing]:
    return [tile_text(placement.values), *placement.cells]


def _cp_model() -> Any:
    # Imported aside, since Ctrl-C in the middle of a native module's set-up becomes an ImportError.
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(require, "ortools.sat.python.cp_model", "puzzles").result()


def _solve(model: Any, effort: float = float("inf")) -> tuple[Any, Any]:
    solver = _cp_model().CpSolver()
    solver.parameters.num_workers = 1  # the same layout on every run
    solver.parameters.linearization_level = 2  # the linear relaxation proves most bounds at once
    solver.parameters.max_deterministic_time = effort
    # The solver would swallow Ctrl-C, so it runs aside while this thread waits where Python can raise that.
    solver.parameters.catch_sigint_signal = False
    with ThreadPoolExecutor(1) as pool:
        solving = pool.submit(solver.solve, model)
        try:
            return solver, solving.result()
        finally:
            while not solving.done():  # a stop is lost if it comes before the search has begun
                solver.stop_search()
                wait([solving], timeout=0.05)
