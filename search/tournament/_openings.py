"""A file of positions, one a line, for the rounds to start from."""

import itertools
import os

import hexcore
from hexcore.common import prefixing, quoted
from hexcore.formats import lines_of
from hexcore.model import Rules


def read_openings(path: str | os.PathLike[str], rules: Rules, rounds: int) -> tuple[str, ...]:
    """As many as the rounds need, each the position where its line ends. Raises ValueError."""
    try:
        with open(path, "rb") as stream:
            lines = itertools.islice(lines_of(stream), rounds)
            openings = tuple(_opening(line, number, rules) for number, line in enumerate(lines, 1))
    except OSError as error:
        raise ValueError(f"cannot read {quoted(os.fspath(path))}: {error.strerror}") from None
    if not openings:
        raise ValueError("the file is empty; `hexsolve new --count N` writes one")
    return openings


def _opening(line: str | bytes, number: int, rules: Rules) -> str:
    with prefixing(f"line {number}"):
        if line.strip() in ("{", b"{"):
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
    return hexcore.dumps(hexcore.State(state.position), one_line=True)
