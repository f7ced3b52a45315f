"""A training run: rounds of self-play and fitting, each followed by a match against the best so far."""

import math
import random
import threading
import time
from collections.abc import Callable, Mapping
from contextlib import closing, suppress
from pathlib import Path
from statistics import fmean, stdev
from typing import NamedTuple

from hexcore.common import require
from hexcore.games import rules_for
from hexcore.model import Rules
from search.dispatch import Played, Work, Workers, batches, workers_for
from search.evaluation import EvaluatorChoice, Model
from search.evaluation.network_model import NetworkModel, features_for
from search.runs import TRAINING, RunError, RunFolder
from search.training._folder import BEST, LATEST, Folder, Origin
from search.training._history import History, Round
from search.training._work import Challenge, SelfPlay

_FEWEST_ROUNDS = 6
_ROUND_SECONDS = 2.0, 90.0  # the least and the most
_MATCH_SHARE = 0.03  # of a round's games
_LONGEST_MATCH = 8  # times that, while the network is ahead but not surely
_EVIDENCE = 2.5  # standard errors. With so many looks, a network that is no better passes one time in forty
_FEWEST_DEALS = 60
_POSITIONS_A_FIT = 2048, 16384  # at first, when the network changes fastest, and at most


class Progress(NamedTuple):
    history: History
    seconds: float  # these two in all, this round's included
    games: int
    doing: str  # self-play, fitting or match


class _StoppedError(Exception):
    pass


def train(
    game: str,
    out: str | Path,
    minutes: float,
    *,
    players: int = 2,
    options: Mapping[str, object] | None = None,
    origin: str | None = None,
    seed: int | None = None,
    jobs: int = 1,
    scheduler: str | None = None,
    progress: Callable[[Progress], object] = lambda _: None,
    warn: Callable[[str], object] = lambda _: None,
    until: threading.Event | None = None,
    any_rules: bool = False,
) -> History:
    """Trains until the folder's run has had so many minutes in all. `origin` is a network to start from.

    With `any_rules`, the network is for every number of seats and size of set, pool or board.
    """
    rules = rules_for(game, options or {}, players)
    require("torch", "train")
    start = _origin(origin, rules) if origin else None
    with RunFolder(TRAINING, out) as run_folder:
        folder = Folder(run_folder, rules, any_rules, seed, start)
        history, latest, best = folder.history, folder.latest(), folder.best()
        for warning in run_folder.warnings:
            warn(warning)
        if history.last.seconds < 60 * minutes:
            with closing(workers_for(jobs, scheduler)) as workers:
                run = _Run(
                    history, folder, latest, best, 60 * minutes, workers, progress, until or threading.Event()
                )
                with suppress(_StoppedError):
                    run.finish()
    history.record = run_folder.record
    return history


def _origin(asked: str, rules: Rules) -> Origin:
    """A network for any rules of the game will do."""
    choice = EvaluatorChoice(asked)
    model = choice.unchecked_model_for(rules)
    if choice.own or not isinstance(model, NetworkModel):
        raise RunError(f"{asked} is not a network, so training cannot start from it")
    if type(features_for(rules)) is not type(features_for(model.rules)):
        model.check_fits(rules)
    return Origin(Path(asked).name, choice.digest, model)


class _Run:
    def __init__(
        self,
        history: History,
        folder: Folder,
        latest: NetworkModel | None,
        best: NetworkModel | None,
        seconds: float,
        workers: Workers,
        progress: Callable[[Progress], object],
        until: threading.Event,
    ) -> None:
        from search.training._learner import Learner

        self._history, self._folder, self._rules = history, folder, history.rules
        self._allowed, self._workers, self._progress, self._until = seconds, workers, progress, until
        self._rng = random.Random(f"{history.seed} {len(history.rounds)}")
        self._learner = Learner(
            history.network_rules, self._rng.getrandbits(63), latest.arrays if latest else None
        )
        self._linear = EvaluatorChoice("linear").model_for(self._rules)
        self._best: Model = best or self._linear
        self._games, self._positions = history.last.games, history.last.positions
        self._started = time.monotonic() - history.last.seconds

    @property
    def _seconds(self) -> float:
        return time.monotonic() - self._started

    def finish(self) -> None:
        least, most = _ROUND_SECONDS
        length = min(max(self._allowed / _FEWEST_ROUNDS, least), most)
        while True:
            is_last = self._allowed - self._seconds < 1.5 * length
            self._play_round(self._allowed if is_last else self._seconds + length)
            if self._history.last.seconds >= self._allowed:
                return

    def _play_round(self, end: float) -> None:
        games_before, losses = self._games, self._learn()
        while self._seconds < end:
            losses = self._learn()
        network = self._network()
        deals = max(_FEWEST_DEALS, int((self._games - games_before) * _MATCH_SHARE / self._rules.seats))
        shares = self._match(network, self._best, deals)
        while len(shares) < _LONGEST_MATCH * deals and 0 < self._evidence(shares) < _EVIDENCE:
            shares += self._match(network, self._best, deals)
        against_best = against_linear = _mean_share(shares)
        if self._best is not self._linear:
            against_linear = _mean_share(self._match(network, self._linear, deals))
        kept = self._evidence(shares) >= _EVIDENCE
        value_loss, policy_loss = (round(fmean(each), 4) for each in zip(*losses, strict=True))
        totals = round(self._seconds + 0.005, 2), self._games, self._positions
        self._history.rounds.append(
            Round(*totals, value_loss, policy_loss, against_linear, against_best, len(shares), kept)
        )
        network = self._network()  # now with this round in its account of itself
        self._folder.save(dict.fromkeys([LATEST, BEST] if kept else [LATEST], network))
        self._best = network if kept else self._best
        self._report("self-play")

    def _learn(self) -> list[tuple[float, float]]:
        """Plays some games with the network as it now is, and fits it to them and to earlier ones."""
        fewest, most = _POSITIONS_A_FIT
        positions = min(max(self._positions // 20, fewest), most * self._workers.size() or most)
        games = 1 + positions * (self._games + 1) // (self._positions + 50)
        seed, any_rules = self._rng.getrandbits(64), self._history.any_rules
        records = self._played(SelfPlay(self._rules, seed, games, self._network(), any_rules=any_rules))
        self._games += games
        self._positions += sum(each.positions for each in records)
        if not self._positions:
            raise RunError("these rules end every game before a move is made, so there is nothing to learn")
        losses = []
        for loss in self._learner.learn(records, self._seconds / self._allowed):
            losses.append(loss)
            self._report("fitting")
        return losses

    def _match(self, network: NetworkModel, holder: Model, deals: int) -> list[float]:
        seed, any_rules = self._rng.getrandbits(64), self._history.any_rules
        played = self._played(Challenge(self._rules, seed, deals, network, holder, any_rules=any_rules))
        return [share for each in played for share in each.shares]

    def _evidence(self, shares: list[float]) -> float:
        """By how many standard errors the network is ahead."""
        error = max(stdev(shares) / math.sqrt(len(shares)), 1e-6)
        return (fmean(shares) - 1 / self._rules.seats) / error

    def _network(self) -> NetworkModel:
        return self._history.network(LATEST, self._learner.network.as_arrays(), self._history.summary())

    def _played(self, work: Work[Played]) -> list[Played]:
        played = []
        for batch in batches(work, 0, self._workers):
            played += [batch] if batch else []
            self._report("self-play" if isinstance(work, SelfPlay) else "match")
        return played

    def _report(self, doing: str) -> None:
        self._progress(Progress(self._history, self._seconds, self._games, doing))
        if self._until.is_set():
            raise _StoppedError


def _mean_share(shares: list[float]) -> float:
    return round(min(1, fmean(shares)), 4)  # one that was scaled from more seats may be over 1
