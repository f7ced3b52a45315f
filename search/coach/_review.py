"""Judges each move of a game on what its player could see, and each draw by what else might have come."""

import contextlib
import math
import threading
from collections.abc import Callable, Container, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import fmean, variance
from typing import NamedTuple

from hexcore import Move, PositionError, State
from hexcore.model import parse_move
from hexcore.state import check_state
from search.coach._endings import Ending, Known, is_open, proven_endings
from search.coach._explain import explained, why_not
from search.coach._judgement import FAULTS, Judgement, verdict_for
from search.coach._limits import Effort
from search.coach._outlook import Lookout
from search.coach._turns import Turn, turns_of
from search.results import Analysis, Candidate, Chances
from search.runtime import LEAST_ERROR
from search.searcher import Searcher, checked_limits, position_to_search

DEFAULT_SECONDS = 0.5

_LUCK_SHARE = 0.25  # of the limits for a move that ends in a draw
_FEWEST_FOR_LUCK = 300  # simulations, so that each tile has a few
_GUESSED_HANDS = 4
_MOST_DEALS = 2000


class _Worth(NamedTuple):
    move: Move
    win: float
    margin: float | None
    error: float
    exact: bool = False


class _Weighed(NamedTuple):
    best: _Worth
    played: _Worth  # the same move, if no other is better
    hands: Sequence[Chances | None] = ()


def review(
    state: State,
    searcher: Searcher,
    time: float | None = None,
    nodes: int | None = None,
    progress: Callable[[Judgement], object] | None = None,
    until: threading.Event | None = None,
    *,
    seat: int | None = None,
    plies: Container[int] | None = None,
    explain: bool = False,
) -> list[Judgement]:
    """Judges the moves of a state's history, or one seat's, or those at some plies, in order.

    The limits are for each move. `progress` gets each judgement as it is made. Once `until` is set, those
    finished so far are returned. With `explain`, each move that is not best gets `why`.
    """
    limits = _checked(Effort(time, nodes, until))
    turns = [turn for turn in turns_of(state, seat) if plies is None or turn.ply in plies]
    judge = _Judge(searcher, limits, turns)
    judgements = []
    for turn in judge.turns:
        judgement = judge.judge(turn, ("good", *FAULTS) if explain else ())
        if limits.are_cut_short:
            break
        judgements.append(judgement)
        if progress:
            progress(judgement)
    return judgements


def weigh(state: State, move: str, searcher: Searcher, limits: Effort) -> Judgement:
    """Judges one move in a position, on what the mover can see, as a review would, and says why.

    Raises MoveError if it is illegal, and UnknownTilesError if the mover's hand is a count.
    """
    check_state(state)
    position_to_search(state, clairvoyant=False)
    state.view(state.to_move).points(move)  # a refusal tells of no hidden tile
    action = parse_move(move, state.position.rules.symbols)[0]
    turn = Turn(len(state.history), state, Move(action), drawn="")
    return _Judge(searcher, _checked(limits), [turn]).judge(turn, ("best", "forced", "good", *FAULTS))


def _checked(limits: Effort) -> Effort:
    time, nodes = checked_limits(time=limits.time, nodes=limits.nodes)
    return Effort(time if time or nodes else DEFAULT_SECONDS, nodes, limits.until)


@dataclass
class _Judge:
    searcher: Searcher
    limits: Effort
    turns: list[Turn]

    @cached_property
    def _endings(self) -> dict[int, Ending]:
        return proven_endings(self.turns, self.searcher, self.limits)

    def judge(self, turn: Turn, explained_verdicts: Container[str]) -> Judgement:
        seat, move = turn.before.to_move, turn.move
        partial = isinstance(turn.before.hands[seat], int)
        weighed = self._over_guesses(turn) if partial else self._compared(turn)
        if not weighed:
            return Judgement(turn.ply, seat, move, "unknown")
        best, played, _ = weighed
        lost = round(best.win - played.win, 4)
        verdict, error = verdict_for(lost), round(math.hypot(best.error, played.error), 4)
        if best.move == move:
            verdict = "forced" if not partial and len(turn.before.legal_moves()) == 1 else "best"
            error = round(best.error, 4)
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
            exact=played.exact and best.exact,
            partial=partial,
            error=error,
            unsure=verdict != "forced" and verdict_for(lost - error) != verdict_for(lost + error),
            luck=self._luck(turn) if turn.drawn and not partial else None,
            why=self._why(turn.before, weighed) if verdict in explained_verdicts else None,
        )

    def _compared(self, turn: Turn) -> _Weighed:
        ending = self._endings.get(turn.ply, Ending()) if is_open(turn) else Ending()
        proven = ending.best.move if ending.best.win is not None else None
        if proven and ending.best.is_exact and ending.played.is_exact:
            has_points = turn.before.position.rules.has_points
            return _Weighed(_exactly(ending.best, has_points), _exactly(ending.played, has_points))
        limits = self.limits.times(1 - _LUCK_SHARE * bool(turn.drawn))
        top = 1 if ending.played.win is None else 2  # the search may favour a move that is known to lose
        found = self.searcher.analyze(turn.before, **limits, top=top, moves=[turn.move, proven or turn.move])
        rows = {row.move: _worth(row) for row in found.moves}
        played = rows[turn.move] = _given(rows[turn.move], ending.played)
        first = found.moves[0].move
        if proven or found.exact:
            best = _given(rows[proven], ending.best) if proven else rows[first]
            if best.move == played.move or (not played.error and _merit(played) >= _merit(best)):
                return _Weighed(played._replace(exact=best.exact), played, found.hands)
            played = played._replace(win=min(played.win, best.win))  # that much is proven
            return _Weighed(best, played, found.hands)
        best = max([played, *rows.values()] if top > 1 else [played, rows[first]], key=_merit)
        if len(turn.before.legal_moves()) == 1:
            return _Weighed(best, played, found.hands)
        # Even a proven move may not be the best, unless it wins.
        error = best.error if best.win == 1 else max(best.error, LEAST_ERROR)
        best = best._replace(error=error, exact=not (error or turn.before.position.rules.has_points))
        return _Weighed(best, played, found.hands)

    def _over_guesses(self, turn: Turn) -> _Weighed | None:
        """The same for a hand that is a count, among the places for the tile that was laid."""
        states = list(_guesses(turn))
        if not states:
            return None
        places = [move for move in states[0].legal_moves() if sorted(move.values) == sorted(turn.move.values)]
        rival = self.searcher.analyze(states[0], **self.limits.times(1 / 2), top=1, only=places).moves[0].move
        pair, limits = [rival, turn.move], self.limits.times(1 / 2 / len(states))
        rows = [
            self.searcher.analyze(state, **limits, top=1, only=pair, moves=pair).moves for state in states
        ]
        best, played = ([row for found in rows for row in found if row.move == move] for move in pair)
        gaps = [one.win - other.win for one, other in zip(best, played, strict=True)]
        spread = variance(gaps) / 2 if len(gaps) > 1 else 0  # the two moves share it
        worths = _averaged(played, spread), _averaged(best, spread)
        return _Weighed(max(worths, key=_merit), worths[0])

    def _why(self, state: State, weighed: _Weighed) -> list[str]:
        best, played = (
            Candidate(move, state.points(move), win, margin, [], exact, error=error)
            for move, win, margin, error, exact in (weighed.best, weighed.played)
        )
        if best.move != played.move:
            return why_not(played, best, Lookout(state.position.seen_by(state.to_move), weighed.hands))
        alone = Analysis([played], False, 0, 0, "", hands=weighed.hands)
        return explained(alone, state, self.searcher, self.limits).moves[0].why or []

    def _luck(self, turn: Turn) -> float:
        limits = self.limits.times(_LUCK_SHARE, _FEWEST_FOR_LUCK)
        draws = self.searcher.weigh_draws(turn.before, turn.move, **limits)
        if turn.drawn not in draws:  # the move ended the game, or the search was too short to tell
            return 0.0
        # Players keep their better tiles, so the boneyard is poorer than the unseen tiles as a whole.
        set_of, mover = turn.before.position.rules.set_of, turn.before.to_move
        hands = [hand for seat, hand in enumerate(turn.before.hands) if set_of(seat) == set_of(mover)]
        held = {tile for hand in hands if isinstance(hand, list) for tile in hand}
        left = [pair for tile, pair in draws.items() if tile not in held]
        is_known = all(isinstance(hand, list) for hand in turn.before.hands)
        mean = fmean([win for _, win in left], [1 if is_known else chance for chance, _ in left])
        return round(draws[turn.drawn][1] - mean, 4) + 0.0


def _merit(worth: _Worth) -> tuple[float, float]:
    return worth.win, worth.margin or 0


def _worth(row: Candidate) -> _Worth:
    return _Worth(row.move, row.win, row.margin, row.error or 0, row.exact)


def _exactly(known: Known, has_points: bool) -> _Worth:
    assert known.move and known.win is not None
    return _Worth(known.move, known.win, float(known.low) + 0.0 if has_points else None, 0.0, exact=True)


def _given(estimate: _Worth, known: Known) -> _Worth:
    """With as much of it replaced as is proven."""
    if known.win is None:
        return estimate
    margin = (
        estimate.margin
        if estimate.margin is None
        else float(min(max(estimate.margin, known.low), known.high))
    )
    return _Worth(estimate.move, known.win, margin, 0.0, known.is_exact)


def _averaged(rows: list[Candidate], spread: float) -> _Worth:
    margins = [row.margin for row in rows if row.margin is not None]
    error = math.sqrt((spread + fmean((row.error or 0) ** 2 for row in rows)) / len(rows))
    win, margin = round(fmean(row.win for row in rows), 4), round(fmean(margins), 2) if margins else None
    return _Worth(rows[0].move, win, margin, max(error, LEAST_ERROR))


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
