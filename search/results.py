"""What a search answers."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import Any

from hexcore import Move

Chances = dict[str, float]


@dataclass(frozen=True)
class Candidate:
    """A move, and what the mover may expect of it."""

    __module__ = "search"

    move: Move
    points: int  # scored at once
    win: float  # the expected share of first place
    margin: float | None  # the final score less the best other; None in a game without points
    line: list[Move]  # the expected play, from this move on
    exact: bool  # whether `win` and `margin` are proven
    # An answer that the first release pickled has none of the rest.
    outcomes: Chances | None = None  # of a win, a tie and a loss
    error: float | None = None  # the standard error of `win`; 0 if that is proven
    visits: int | None = None  # the simulations or nodes spent on it
    prior: float | None = None  # the evaluator's chance that it is best, before any search
    asked: bool = False
    why: list[str] | None = None  # once explained
    line_points: list[int] | None = None  # likewise: what each move of `line` scores

    def as_json(self) -> dict[str, Any]:
        left_out = () if self.why is not None else ("why", "line_points")
        return {each.name: getattr(self, each.name) for each in fields(self) if each.name not in left_out}


@dataclass(frozen=True)
class Analysis:
    __module__ = "search"

    moves: list[Candidate]  # best first, and empty once the game is over
    exact: bool  # whether the first is proven best
    nodes: int
    seconds: float
    searcher: str  # which gave the answer: mcts, alphabeta or solver
    evaluator: str = "linear"  # network, linear or the name of a file
    hands: Sequence[Chances | None] = ()  # by seat: None if it is seen, else each unseen tile's chance
    warnings: Sequence[str] = ()  # the moves that contradict the rest of the record
    fitted: bool = True  # whether the evaluator and its chances were fitted to rules like these
    notes: Sequence[str] | None = None  # once explained: what the moves show of the unseen hands

    @property
    def best_move(self) -> Move | None:
        return self.moves[0].move if self.moves else None

    def as_json(self) -> dict[str, Any]:
        return {
            "best_move": self.best_move,
            "exact": self.exact,
            "searcher": self.searcher,
            "evaluator": self.evaluator,
            "nodes": self.nodes,
            "seconds": round(self.seconds, 4),
            "moves": [candidate.as_json() for candidate in self.moves],
            "hands": list(self.hands),
            "warnings": list(self.warnings),
            "fitted": self.fitted,
        } | ({} if self.notes is None else {"notes": list(self.notes)})


@dataclass(frozen=True)
class Proof:
    """The result of best play, for the mover. Whatever is not yet proven is None."""

    __module__ = "search"

    outcome: str | None  # win, tie or loss
    margin: int | None  # always None in a game without points
    best_move: Move | None  # if unfinished, a move that secures the lower bound
    line: list[Move]
    finished: bool
    outcome_bounds: tuple[str, str]  # the worst and best outcomes that are still possible
    margin_bounds: tuple[int | None, int | None]
    needs_shuffle: bool  # more time would not help: the result turns on the order of the bag after a swap
    nodes: int
    seconds: float

    def as_json(self) -> dict[str, Any]:
        return {**vars(self), "seconds": round(self.seconds, 4)}
