"""What the records of self-play say of a game's rules."""

import itertools
import json
import math
import threading
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

import hexcore
from hexcore.native import bridge, game_at
from search.study._dying import is_short
from search.study._luck import Deals
from search.tournament.elo import Sample

_MOST_REPLAYED = 300  # games, each of another deal
_SAMPLES = 3


class _Game(NamedTuple):
    """They sort by how well the first mover did."""

    share: float
    margin: int
    moves: int
    record: bytes


@dataclass
class Statistics:
    ties: Sample = field(default_factory=Sample)
    moves: Sample = field(default_factory=Sample)
    choices: Sample = field(default_factory=Sample)
    lead_changes: Sample = field(default_factory=Sample)
    margins: Counter[int] = field(default_factory=Counter)  # the first mover's, over the best other seat
    early_ends: Sample = field(default_factory=Sample)  # in the games that are replayed
    deals: Deals = field(default_factory=Deals)
    _candidates: list[_Game] = field(default_factory=list)

    def typical_games(self) -> list[bytes]:
        """The middle one of each equal part of the results, so each outcome shows as often as it came up."""
        games, count = sorted(self._candidates), min(_SAMPLES, len(self._candidates))
        return [games[len(games) * (2 * part + 1) // (2 * count)].record for part in range(count)]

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
    statistics = Statistics()
    with file.open("rb") as stream:
        lines = filter(bytes.strip, stream)
        for number in range(rounds):
            games = list(itertools.islice(lines, games_a_round))
            records = list(map(json.loads, games))
            shares = [_count_game(statistics, record) for record in records]
            statistics.deals.add(shares)
            if not number or (number < _MOST_REPLAYED and not until.is_set()):
                game = hexcore.loads(games[0])
                _replay(statistics, game)
                statistics._candidates.append(
                    _Game(shares[0][0], _margin(records[0]), len(game.history), games[0])
                )
    return statistics


def _count_game(statistics: Statistics, record: dict[str, Any]) -> list[float]:
    """Returns the shares of first place, in order of play."""
    first, result = record["to_move"], record["meta"]["result"]
    seats, winners = len(result["scores"]), result["winners"]
    statistics.ties.add(len(winners) > 1)
    statistics.moves.add(len(record["moves"]))
    statistics.margins[_margin(record)] += 1
    return [((first + turn) % seats in winners) / len(winners) for turn in range(seats)]


def _margin(record: dict[str, Any]) -> int:
    first, scores = record["to_move"], record["meta"]["result"]["scores"]
    return int(scores[first] - max(scores[:first] + scores[first + 1 :]))


def _replay(statistics: Statistics, game: hexcore.State) -> None:
    statistics.early_ends.add(is_short(game.history, game.players))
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
