"""Judges each move of a game on what its player could see.

One search finds the best move. If another was played, each of the two then gets an equal search of its own,
since a search spends too little on a move that it dislikes to say how bad that move is.
"""

import contextlib
import threading
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from statistics import fmean
from typing import Any, NamedTuple

from hexcore import Move, PositionError, State
from hexcore.model import parse_move
from hexcore.play import parse_reveal
from search.results import Candidate
from search.searcher import Searcher, check_limits

FAULTS = {"blunder": 0.2, "mistake": 0.1, "inaccuracy": 0.05}  # the least win chance that each one loses
DEFAULT_SECONDS = 0.5

_GUESSED_HANDS = 4
_MOST_DEALS = 2000


@dataclass(frozen=True)
class Judgement:
    """Chances and margins are the mover's, and None where the verdict is `unknown`."""

    ply: int  # the entries of the record before this move, as --ply counts them
    seat: int
    move: Move
    verdict: str  # best, good, inaccuracy, mistake, blunder, forced or unknown
    best_move: Move | None = None
    win: float | None = None
    best_win: float | None = None
    lost: float | None = None
    margin: float | None = None
    best_margin: float | None = None
    exact: bool = False
    partial: bool = False  # the hand was a count, so only other places for the same tile were weighed

    def as_json(self) -> dict[str, Any]:
        return dict(vars(self))


class Turn(NamedTuple):
    ply: int
    before: State
    move: Move


def review(
    state: State,
    searcher: Searcher,
    time: float | None = None,
    nodes: int | None = None,
    progress: Callable[[Judgement], object] | None = None,
    until: threading.Event | None = None,
    *,
    seat: int | None = None,
) -> list[Judgement]:
    """Judges the moves of a state's history, or one seat's, in order. The limits are for each move.

    `progress` gets each judgement as it is made. Once `until` is set, those finished so far are returned.
    """
    check_limits(time=time, nodes=nodes)
    judge = _Judge(searcher, DEFAULT_SECONDS if time is None and nodes is None else time, nodes, until)
    judgements = []
    for turn in turns_of(state, seat):
        judgement = judge.judge(turn)
        if until is not None and until.is_set():  # its searches were cut short
            break
        judgements.append(judgement)
        if progress:
            progress(judgement)
    return judgements


def turns_of(state: State, seat: int | None = None) -> list[Turn]:
    """The history without the entries that are no move: reveals, and passes that were ignored."""
    steps = ((ply, state.up_to(ply), entry) for ply, entry in enumerate(state.history))
    return [
        Turn(ply, before, Move(parse_move(entry)[0]))
        for ply, before, entry in steps
        if seat in (None, before.to_move)
        and not parse_reveal(entry)
        and not (entry == "pass" and before.position.excused)
    ]


@dataclass
class _Judge:
    searcher: Searcher
    time: float | None
    nodes: int | None
    until: threading.Event | None

    def judge(self, turn: Turn) -> Judgement:
        seat, move = turn.before.to_move, turn.move
        partial = isinstance(turn.before.hands[seat], int)
        states = list(_guesses(turn)) if partial else [turn.before]
        if not states:
            return Judgement(turn.ply, seat, move, "unknown")
        choices = states[0].legal_moves()
        if partial:
            choices = [other for other in choices if sorted(other.values) == sorted(move.values)]
        best, played = self._compare(states, choices, move, partial)
        lost = round(best.win - played.win, 4)
        verdict = next((name for name, least in FAULTS.items() if lost >= least), "good")
        if best is played:
            verdict = "forced" if len(choices) == 1 and not partial else "best"
        return Judgement(
            turn.ply,
            seat,
            move,
            verdict,
            best_move=best.move,
            win=played.win,
            best_win=best.win,
            lost=lost,
            margin=played.margin,
            best_margin=best.margin,
            exact=played.exact and best.exact and not partial,
            partial=partial,
        )

    def _compare(
        self, states: list[State], choices: list[Move], move: Move, partial: bool
    ) -> tuple[Candidate, Candidate]:
        """The best move and the one played, which are one object if no other is better."""
        best = self._search(states[0], choices, 1 / 2)
        if best.move == move:
            best = self._value(states, move) if partial else best
            return best, best
        played = self._value(states, move)
        if partial or not best.exact:
            best = self._value(states, best.move)
        elif not played.exact:  # a guess cannot beat a proof
            return best, replace(played, win=min(played.win, best.win))
        return (best if (best.win, best.margin or 0) > (played.win, played.margin or 0) else played), played

    def _value(self, states: list[State], move: Move) -> Candidate:
        found = [self._search(state, [move], 1 / 4 / len(states)) for state in states]
        margins = [each.margin for each in found if each.margin is not None]
        win = round(fmean(each.win for each in found), 4)
        return replace(found[0], win=win, margin=round(fmean(margins), 2) if margins else None)

    def _search(self, state: State, choices: list[Move], share: float) -> Candidate:
        time, nodes = self.time and self.time * share, self.nodes and max(1, int(self.nodes * share))
        return self.searcher.analyze(state, time, nodes, top=1, only=choices, until=self.until).moves[0]


def _guesses(turn: Turn) -> Iterator[State]:
    """The position with some hands that a count may stand for, each holding the tile that was laid."""
    if turn.move.kind != "place":
        return
    seat, tile, found = turn.before.to_move, "".join(map(str, sorted(turn.move.values))), 0
    for seed in range(_MOST_DEALS):
        hand = turn.before.sample(seed).hands[seat]
        if isinstance(hand, list) and tile in hand:
            with contextlib.suppress(PositionError):  # the table may rule this hand out
                yield turn.before.copy().reveal(seat, hand)
                found += 1
        if found == _GUESSED_HANDS:
            return
