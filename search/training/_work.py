"""The games that training hands out to its workers."""

import time
from dataclasses import dataclass
from typing import NamedTuple

from search.dispatch import Games
from search.evaluation import Model
from search.evaluation.network_model import NetworkModel
from search.training.lessons import Contest, Recorder


class Records(NamedTuple):
    """Self-play games, as `Recorder` keeps them."""

    seconds: float
    positions: int
    lessons: bytes
    position_rows: bytes
    move_rows: bytes


class Shares(NamedTuple):
    seconds: float
    shares: list[float]  # the challenger's, for each deal


@dataclass(frozen=True, eq=False)
class SelfPlay(Games):
    network: NetworkModel

    def play(self, numbers: range) -> Records:
        started = time.perf_counter()
        recorder = Recorder(self.network.evaluator_for(self.rules.native(self.rules)))
        for number in numbers:
            recorder.play(self.seed, number)
        kept = map(bytes, (recorder.lessons, recorder.position_rows, recorder.move_rows))
        return Records(time.perf_counter() - started, recorder.positions, *kept)


@dataclass(frozen=True, eq=False)
class Challenge(Games):
    """Here a game is a deal, played from every seat."""

    challenger: Model
    holder: Model

    def play(self, numbers: range) -> Shares:
        started, game = time.perf_counter(), self.rules.native(self.rules)
        contest = Contest(self.challenger.evaluator_for(game), self.holder.evaluator_for(game))
        shares = [contest.play(self.seed, number) for number in numbers]
        return Shares(time.perf_counter() - started, shares)
