"""What a game counts after a move, so that the coach can say how two moves differ."""

from typing import NamedTuple


class Tally(NamedTuple):
    """A fact of the table. Two moves' tallies of one topic are set side by side."""

    topic: str
    figure: float
    words: str  # a clause about the move, which gives the figure: "leaves seat 1 with 3 steps"
    worth: float = 0  # to the mover, roughly in points. It orders the reasons, and says whom they favour
