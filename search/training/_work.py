"""The games that training hands out to its workers."""

import random
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

import numpy as np

from hexcore.model import Rules
from search.dispatch import Games
from search.evaluation import Model
from search.evaluation.network_arrays import row_numbers
from search.evaluation.network_model import NetworkModel
from search.training.lessons import Contest, Recorder

_GAMES_A_VARIATION = 16  # so that setting one up costs little


class Records(NamedTuple):
    """Self-play games, as `Recorder` keeps them, but with the rows of the network."""

    seconds: float
    positions: int
    lessons: bytes
    position_rows: bytes
    move_rows: bytes


class Shares(NamedTuple):
    seconds: float
    shares: list[float]  # the challenger's, for each deal


@dataclass(frozen=True, eq=False)
class _VariedGames(Games):
    any_rules: bool = field(default=False, kw_only=True)

    def by_rules(self, numbers: range) -> Iterator[tuple[Rules, Iterator[int]]]:
        if not self.any_rules:
            yield self.rules, iter(numbers)
            return
        for stretch, its_numbers in groupby(numbers, lambda number: number // _GAMES_A_VARIATION):
            yield self.rules.variation(random.Random(f"{self.seed} {stretch}")), its_numbers


@dataclass(frozen=True, eq=False)
class SelfPlay(_VariedGames):
    network: NetworkModel

    def play(self, numbers: range) -> Records:
        started, positions, parts = time.perf_counter(), 0, []
        for rules, its_numbers in self.by_rules(numbers):
            recorder = Recorder(self.network.evaluator_for(rules.native(rules)))
            for number in its_numbers:
                recorder.play(self.seed, number)
            positions += recorder.positions
            noted = recorder.position_rows, recorder.move_rows
            rows = map(_renumbered, noted, row_numbers(self.network.rules, rules))
            parts.append((recorder.lessons, *rows))
        return Records(time.perf_counter() - started, positions, *map(b"".join, zip(*parts, strict=True)))


@dataclass(frozen=True, eq=False)
class Challenge(_VariedGames):
    """Here a game is a deal, played from every seat. Shares are scaled to the seats of `rules`."""

    challenger: Model
    holder: Model

    def play(self, numbers: range) -> Shares:
        started, shares = time.perf_counter(), []
        for rules, its_numbers in self.by_rules(numbers):
            game, scale = rules.native(rules), rules.seats / self.rules.seats
            contest = Contest(self.challenger.evaluator_for(game), self.holder.evaluator_for(game))
            shares += [scale * contest.play(self.seed, number) for number in its_numbers]
        return Shares(time.perf_counter() - started, shares)


def _renumbered(rows: bytearray, numbers: bytes) -> bytes:
    return np.frombuffer(numbers, np.uint16)[np.frombuffer(rows, np.uint16)].tobytes()
