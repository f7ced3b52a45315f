"""The chances that the engine claims in self-play, beside what was then won and what longer searches say."""

import random
import sys
from collections.abc import Mapping
from typing import NamedTuple

import click
import numpy as np

import hexcore
import search
from benchmarks.profiles import deal

PLAYED, TENFOLD, TENTH, SECOND = range(4)  # the search that chose the move, and the others of its position
CLAIM = np.dtype(
    [
        *((name, int) for name in ("game", "ply", "level", "nodes")),
        *((name, float) for name in ("win", "tie", "error", "share")),
        ("source", "U9"),
        ("hidden", bool),
    ]
)


class Limit(NamedTuple):
    time: float | None = None
    nodes: int | None = None

    def tenfold(self) -> "Limit":
        return Limit(self.time and 10 * self.time, self.nodes and 10 * self.nodes)


class Sample(NamedTuple):
    limit: Limit
    games: int
    tenfold: int  # of those, the games that have a position searched ten times as long
    long: int  # and those that have one searched for a tenth of a second, and for a second
    seed: int
    searcher: str
    settings: Mapping[str, object]


def claims_in(rule_set: str, sample: Sample) -> np.ndarray:
    engine = search.Searcher(sample.searcher, seed=sample.seed, settings=sample.settings)
    with click.progressbar(range(sample.games), label=rule_set, file=sys.stderr) as games:
        return np.array(
            [claim for game in games for claim in _of_game(rule_set, game, engine, sample)], CLAIM
        )


def _of_game(rule_set: str, game: int, engine: search.Searcher, sample: Sample) -> list[tuple[object, ...]]:
    seed = sample.seed * 1_000_000 + game
    state, positions, answers = deal(rule_set, seed), [], []
    while (result := state.result()) is None:
        answers.append((len(positions), PLAYED, engine.analyze(state, *sample.limit, top=1)))
        positions.append(state.copy())
        state.play(answers[-1][2].moves[0].move)

    again = {TENFOLD: sample.limit.tenfold()} if game < sample.tenfold else {}
    again |= {TENTH: Limit(0.1), SECOND: Limit(1.0)} if game < sample.long else {}
    ply = random.Random(seed).randrange(len(positions))
    answers += [(ply, level, engine.analyze(positions[ply], *limit)) for level, limit in again.items()]
    shares = [(seat in result.winners) / len(result.winners) for seat in range(state.players)]
    return [(game, ply, level, *_figures(found, positions[ply], shares)) for ply, level, found in answers]


def _figures(found: search.Analysis, state: hexcore.State, shares: list[float]) -> tuple[object, ...]:
    best, hidden = found.moves[0], bool(state.position.seen_by(state.to_move).unknowns())
    source = "solver" if best.exact else found.searcher
    return found.nodes, best.win, best.outcomes["tie"], best.error, shares[state.to_move], source, hidden


def pairs_of(claims: np.ndarray, shorter: int, longer: int) -> tuple[np.ndarray, np.ndarray]:
    """The claims at two levels, for the positions that have both."""
    one, other = (claims[claims["level"] == level] for level in (shorter, longer))
    _, ones, others = np.intersect1d(
        *(each["game"] << 16 | each["ply"] for each in (one, other)), return_indices=True
    )
    return one[ones], other[others]


def unsteady(shorter: np.ndarray, longer: np.ndarray) -> np.ndarray:
    """Which figures more thought moved by over two errors and two points."""
    return abs(longer["win"] - shorter["win"]) > np.maximum(2 * shorter["error"], 0.02)
