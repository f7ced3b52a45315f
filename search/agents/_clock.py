"""Shares out a clock among the moves of a game."""

from typing import NamedTuple

_MOVES_TO_GO = 20
_SHORTEST = 0.001
_USUAL_SHARE = 0.8  # of a move's even share, which leaves the rest for the close choices
_LONGEST_SHARES = 3.0
_MOST_OF_THE_CLOCK = 0.3
_RESERVED_OVERHEADS = 3


class Allowance(NamedTuple):
    time: float
    longest: float  # if the choice is close


def allowance(left: float, increment: float, moves_to_go: int | None, overhead: float) -> Allowance:
    """All in seconds. `overhead` is what each move costs beyond its search, and a few are kept in reserve."""
    moves = max(1, moves_to_go or _MOVES_TO_GO)
    spare = left - _RESERVED_OVERHEADS * overhead
    share = (spare + (moves - 1) * increment - moves * overhead) / moves
    longest = max(_SHORTEST, min(_LONGEST_SHARES * share, max(_MOST_OF_THE_CLOCK, 0.8 / moves) * spare))
    return Allowance(max(_SHORTEST, min(_USUAL_SHARE * share, longest)), longest)
