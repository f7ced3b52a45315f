"""A file of positions, one a line, for the rounds to start from."""

import itertools
import os
from typing import NamedTuple

import hexcore
from hexcore.common import prefixing, quoted
from hexcore.formats import lines_of
from hexcore.model import Position, Rules


class Opening(NamedTuple):
    position: str  # where its line ends
    record: str | None  # that with its moves, where they may say something of unknown tiles

    def dealt(self, seed: int) -> Position:
        state = hexcore.loads(self.record or self.position)
        return (state.sample(seed) if state.unknowns() else state).position


def read_openings(path: str | os.PathLike[str], rules: Rules, rounds: int) -> tuple[Opening, ...]:
    """As many as the rounds need. Raises ValueError."""
    try:
        with open(path, "rb") as stream:
            lines = itertools.islice(lines_of(stream), rounds)
            openings = tuple(_opening(line, number, rules) for number, line in enumerate(lines, 1))
    except OSError as error:
        raise ValueError(f"cannot read {quoted(os.fspath(path))}: {error.strerror}") from None
    if not openings:
        raise ValueError("the file is empty; `hexsolve new --count N` writes one")
    return openings


def _opening(line: str | bytes, number: int, rules: Rules) -> Opening:
    with prefixing(f"line {number}"):
        if line.strip() in ("{", "[", b"{", b"["):
            raise ValueError("a position must be whole on one line; `hexsolve new --count N` writes them so")
        state = hexcore.loads(line)
        if state.game != rules.game:
            raise ValueError(f"it is a game of {state.game}, not {rules.game}")
        if state.players != rules.seats:
            raise ValueError(f"it has {state.players} seats, not {rules.seats}; give --players")
        if differing := [name for name, value in state.options.items() if value != rules.options[name]]:
            raise ValueError(f"its {differing[0]} is not the tournament's; give the same with -o")
        if state.is_over():
            raise ValueError("its game is over")
    state.comment = state.meta = None
    record = hexcore.dumps(state, record=True, one_line=True) if state.history and state.unknowns() else None
    return Opening(hexcore.dumps(hexcore.State(state.position), one_line=True), record)
