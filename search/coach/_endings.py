"""Proves the end of a game, from its last move back.

What a move is worth is what the next position is, so each proof spares the one before it half its work. The
searcher's transposition table spares it more.
"""

import math
from typing import NamedTuple

from hexcore import Move, State
from search.coach._limits import Effort
from search.coach._turns import Turn
from search.searcher import Searcher

_PATIENCE = 6  # times the limits for a move, for each proof
_MOST_FAILURES = 3  # in a row. Some proofs are far cheaper than their neighbours
_MARGINS = {"loss": -1, "tie": 0, "win": 1}


class Known(NamedTuple):
    """Bounds on a seat's final margin. Without points, that is 1, 0 or -1."""

    low: float = -math.inf
    high: float = math.inf
    move: Move | None = None  # that gets `low`

    @property
    def win(self) -> float | None:
        return 1.0 if self.low > 0 else 0.0 if self.high < 0 else 0.5 if self.low == self.high else None

    @property
    def is_exact(self) -> bool:
        return self.low == self.high

    def within(self, low: float = -math.inf, high: float = math.inf) -> "Known":
        return self._replace(low=max(self.low, low), high=min(self.high, high))


class Ending(NamedTuple):
    best: Known = Known()
    played: Known = Known()


def is_open(turn: Turn) -> bool:
    """Whether the mover could see every tile."""
    return not turn.before.view(turn.before.to_move).unknowns()


def proven_endings(turns: list[Turn], searcher: Searcher, limits: Effort) -> dict[int, Ending]:
    """By ply, for as many of the turns as are within reach."""
    prover, endings = _Prover(searcher, limits), dict[int, Ending]()
    later: Turn | None = None
    for turn in filter(is_open, reversed(turns)):
        if prover.failures >= _MOST_FAILURES or limits.are_cut_short:
            break
        played = Known(move=turn.move)
        if later and later.ply == turn.ply + 1 and turn.before.players == 2:
            low, high, _ = endings[later.ply].best
            is_same_seat = later.before.to_move == turn.before.to_move
            played = played.within(low, high) if is_same_seat else played.within(-high, -low)
        endings[turn.ply], later = prover.ending(turn.before, played), turn
    return endings


class _Prover:
    def __init__(self, searcher: Searcher, limits: Effort) -> None:
        self._searcher, self._limits = searcher, limits
        self.failures = 0

    def ending(self, state: State, played: Known) -> Ending:
        """Given what is known of the move that was played."""
        has_won = played.win == 1 and not state.position.rules.has_points
        if has_won or (played.is_exact and len(state.legal_moves()) == 1):
            return Ending(played, played)
        best = self._solve(state)
        self.failures = 0 if best.is_exact else self.failures + 1
        if best.move == played.move or (best.move is None and best.win == 0):
            played = played.within(low=best.low)
        played = played.within(high=best.high)
        is_worth_more = not played.is_exact if best.is_exact else best.win is not None and played.win is None
        if is_worth_more:
            played = played.within(*self._solve(state, played.move)[:2])
        if played.low >= best.low:
            best = played._replace(high=best.high)
        if state.players > 2:  # the others need not all play against the mover, so only its wins hold
            return Ending(*(each if each.win == 1 else Known() for each in (best, played)))
        return Ending(best, played)

    def _solve(self, state: State, move: Move | None = None) -> Known:
        proof = self._searcher.solve(state, only=move, **self._limits.times(_PATIENCE))
        if not state.position.rules.has_points:
            worst, best = proof.outcome_bounds
            return Known(_MARGINS[worst], _MARGINS[best], proof.best_move)
        low, high = proof.margin_bounds
        return Known(-math.inf if low is None else low, math.inf if high is None else high, proof.best_move)
