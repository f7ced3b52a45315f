"""Self-play games as arrays, for a user's own model. docs/models.md lists them."""

import random
import time
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from hexcore import Move, State
from hexcore.encoding import encoding_for, return_of, returns_of
from hexcore.play import deal
from search.dispatch import Games
from search.evaluation import EvaluatorChoice
from search.searcher import Searcher

Arrays = dict[str, NDArray[Any]]

_MEMORY = 64  # MiB


class Examples(NamedTuple):
    seconds: float
    games: list[Arrays]


@dataclass(frozen=True, eq=False)
class ExampleGames(Games):
    nodes: int
    evaluator: EvaluatorChoice
    settings: Mapping[str, object]

    def play(self, numbers: range) -> Examples:
        started = time.perf_counter()
        games = list(map(self._played, numbers))
        return Examples(time.perf_counter() - started, games)

    def _played(self, number: int) -> Arrays:
        rng, seats = random.Random(f"{self.seed} {number}"), self.rules.seats
        state = State(deal(self.rules, rng.getrandbits(64)))
        searcher = Searcher(
            "mcts", seed=rng.getrandbits(64), memory=_MEMORY, evaluator=self.evaluator, settings=self.settings
        )
        encoding = encoding_for(self.rules, "compact")
        shape, observations, legal = state.observe(0, "compact").shape, [], []
        turns: list[tuple[int, int, float]] = []
        while (result := state.result()) is None:
            counts, win = searcher.visit_counts(state, self.nodes)
            actions = encoding.numbers(state.position)
            legal += [(len(turns), actions[move], counts.get(Move(move), 0)) for move in actions]
            best = next(iter(counts))
            observations.append(state.observe(state.to_move, "compact"))
            turns.append((state.to_move, actions[best], return_of(win, seats)))
            state.play(best)
        to_move, played, values = np.array(turns).reshape(-1, 3).T
        positions, legal_actions, visits = np.array(legal, np.int64).reshape(-1, 3).T
        returns = np.array(returns_of(result.winners, seats), np.float32)
        return {
            "observations": np.array(observations, np.float32).reshape(-1, *shape),
            "game": np.full(len(turns), number, np.int64),
            "to_move": to_move.astype(np.int64),
            "actions": played.astype(np.int64),
            "values": values.astype(np.float32),
            "results": returns[(to_move.astype(np.int64)[:, None] + np.arange(seats)) % seats],
            "legal_positions": positions,
            "legal_actions": legal_actions,
            "visits": visits,
        }


def joined(games: list[Arrays]) -> Arrays:
    starts = np.cumsum([0, *(len(game["game"]) for game in games[:-1])])
    renumbered = [
        game | {"legal_positions": game["legal_positions"] + start}
        for game, start in zip(games, starts, strict=True)
    ]
    return {name: np.concatenate([game[name] for game in renumbered]) for name in games[0]}
