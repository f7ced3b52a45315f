"""The figures of a match between revisions, from our side."""

import math
from collections.abc import Sequence
from statistics import fmean, stdev

from benchmarks.referee import OURS, THEIRS, Game

_Z = 1.959964
_TAIL = 0.025


def score_of(game: Game) -> float:
    """Our mean share of first place a seat, scaled as in a tournament so that the sides' add up to 1."""
    ours, theirs = _by_side(game, [seat in game.result.winners for seat in range(len(game.lineup))])
    return ours / (ours + theirs)


def share_alone(games: list[Game]) -> float:
    """Our share of first place, in the games that have the other side in all the other seats."""
    return fmean(
        (game.lineup.index(OURS) in game.result.winners) / len(game.result.winners)
        for game in games
        if game.lineup.count(OURS) == 1
    )


def margin_of(game: Game) -> float:
    """Our seats' mean points less theirs, so that equal sides expect 0 with any number of seats."""
    ours, theirs = _by_side(game, game.result.scores)
    return ours - theirs


def summary(rounds: Sequence[list[Game]], has_points: bool) -> str:
    if not rounds:
        return "no round is finished"
    games = [game for each in rounds for game in each]
    scores = list(map(score_of, games))
    by_round = [fmean(map(score_of, each)) for each in rounds]
    low, high = _score_interval(by_round)
    wins, losses = sum(score > 0.5 for score in scores), sum(score < 0.5 for score in scores)
    parts = [
        f"{len(rounds):4} rounds",
        f"{fmean(by_round):6.1%} ({low:.1%} to {high:.1%})",
        f"+{wins} ={len(games) - wins - losses} -{losses}",
    ]
    if len(games[0].lineup) > 2:
        shares = list(map(share_alone, rounds))
        parts.append(f"alone {fmean(shares):.1%} ± {_reach(shares):.1%}")
    if has_points:
        margins = [fmean(map(margin_of, each)) for each in rounds]
        mean, reach = fmean(margins), _reach(margins)
        parts.append(f"margin {mean:+.2f} ({mean - reach:+.2f} to {mean + reach:+.2f})")
    ours, theirs = (
        1000 * fmean([move for game in games for move in game.seconds[side]] or [0])
        for side in (OURS, THEIRS)
    )
    return "  ".join([*parts, f"ms a move: ours {ours:.1f}, theirs {theirs:.1f}"])


def _by_side(game: Game, by_seat: Sequence[float]) -> list[float]:
    seats = list(zip(game.lineup, by_seat, strict=True))
    return [fmean(value for owner, value in seats if owner == side) for side in (OURS, THEIRS)]


def _reach(values: list[float]) -> float:
    """Half the width of a 95% interval for the mean."""
    return _Z * stdev(values) / math.sqrt(len(values)) if len(values) > 1 else math.inf


def _score_interval(scores: list[float]) -> tuple[float, float]:
    mean = fmean(scores)
    if math.isclose(min(scores), max(scores)):
        unseen = 1 - _TAIL ** (1 / len(scores))  # other results may be this common, and not have come up
        return mean * (1 - unseen), mean + (1 - mean) * unseen
    return max(0, mean - _reach(scores)), min(1, mean + _reach(scores))
