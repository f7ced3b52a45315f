"""What the records of self-play say of a game's rules."""

import itertools
import json
import math
import threading
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from statistics import fmean, variance

import hexcore
from hexcore.native import bridge, game_at
from search.tournament.elo import Sample

_MOST_REPLAYED = 300  # games, each of another deal


@dataclass
class Statistics:
    ties: Sample = field(default_factory=Sample)
    moves: Sample = field(default_factory=Sample)
    choices: Sample = field(default_factory=Sample)
    lead_changes: Sample = field(default_factory=Sample)
    margins: Counter[int] = field(default_factory=Counter)  # the first mover's, over the best other seat
    _by_deal: list[Sample] = field(default_factory=list)  # by order of play: each deal's mean share
    _within_deals: Sample = field(default_factory=Sample)  # the variances of the shares in each
    _games_a_deal: int = 1

    @property
    def luck(self) -> float | None:
        """The share of the results' variance that lies between deals: the intraclass correlation."""
        deals = self._by_deal[0].count if self._by_deal else 0
        if deals < 2 or not self._within_deals.count:
            return None
        within = self._within_deals.mean
        of_means = fmean(each.variance for each in self._by_deal) * deals / (deals - 1)
        between = max(0, of_means - within / self._games_a_deal)
        return between / (between + within) if between + within > 1e-12 else None

    def evening_points(self) -> int:
        """The fewest points that, given to the second seat, would have left these games the most even."""

        def imbalance(points: int) -> tuple[int, int]:
            leads = (
                ((margin > points) - (margin < points)) * games for margin, games in self.margins.items()
            )
            return abs(sum(leads)), abs(points)

        return min(range(min(0, *self.margins), max(0, *self.margins) + 1), key=imbalance)


def statistics_of(file: Path, rounds: int, games_a_round: int, until: threading.Event) -> Statistics:
    """Of a tournament's first rounds. Once `until` is set, it replays no more games."""
    statistics = Statistics(_games_a_deal=games_a_round)
    with file.open("rb") as stream:
        lines = filter(bytes.strip, stream)
        for number in range(rounds):
            games = list(itertools.islice(lines, games_a_round))
            shares = [_count_game(statistics, line) for line in games]
            statistics._by_deal = statistics._by_deal or [Sample() for _ in shares[0]]
            for means, own in zip(statistics._by_deal, zip(*shares, strict=True), strict=True):
                means.add(fmean(own))
                if games_a_round > 1:
                    statistics._within_deals.add(variance(own))
            if not number or (number < _MOST_REPLAYED and not until.is_set()):
                _replay(statistics, hexcore.loads(games[0]))
    return statistics


def _count_game(statistics: Statistics, line: bytes) -> list[float]:
    """Returns the shares of first place, in order of play."""
    record = json.loads(line)
    first, result = record["to_move"], record["meta"]["result"]
    scores, winners = result["scores"], result["winners"]
    statistics.ties.add(len(winners) > 1)
    statistics.moves.add(len(record["moves"]))
    statistics.margins[scores[first] - max(scores[:first] + scores[first + 1 :])] += 1
    return [((first + turn) % len(scores) in winners) / len(winners) for turn in range(len(scores))]


def _replay(statistics: Statistics, game: hexcore.State) -> None:
    positions = [game.at(ply).position for ply in range(len(game.history))]
    for position in positions:
        statistics.choices.add(len(bridge.legal_codes(game_at(position))))
    result = game.result()
    standings = [
        *(position.layout.scores for position in positions),
        result.scores if result else game.scores,
    ]
    statistics.lead_changes.add(max(0, sum(1 for _ in itertools.groupby(_leaders(standings))) - 1))


def _leaders(standings: Sequence[Sequence[int]]) -> Iterator[int]:
    for scores in standings:
        if scores.count(max(scores)) == 1:
            yield scores.index(max(scores))


def spread_of(margins: Counter[int]) -> tuple[float, float]:
    """The mean and the standard deviation."""
    mean = fmean(list(margins), list(margins.values()))
    return mean, math.sqrt(fmean([(margin - mean) ** 2 for margin in margins], list(margins.values())))
