"""The tree for a user's Python evaluator, which is given its leaves in batches.

As in tree.pyx, each simulation has a fresh deal and all deals share one tree, so no seat can plan on a hand
that it cannot see. But such an evaluator sees one hand at a time, so a node learns its moves a hand at a
time: it is a leaf whenever its mover has a move that it has no prior for. A simulation that awaits its value
counts as a loss, which sends the next one elsewhere.
"""

import heapq
import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from hexcore.encoding import share_of
from hexcore.encoding.walker import Walker
from hexcore.native import bridge
from search.evaluation.own import OwnEvaluator
from search.mcts._root import Glance
from search.mcts._rows import UNTRIED, Tried
from search.runtime import Job
from search.runtime.budget import Budget

_BATCH_SHARE = 8  # a batch is at most one part in so many of the search so far
_BYTES_A_NODE, _BYTES_A_MOVE = 900, 130
_PRIOR, _AVAILABLE, _VISITS, _WINS = range(4)


class _Node:
    def __init__(self, mover: int) -> None:
        self.mover, self.value = mover, 0.0
        self.places: dict[int, int] = {}  # of each move, in `edges`
        self.edges = np.zeros((4, 0))
        self.children: dict[tuple[int, int], _Node] = {}  # by move, and the seat that moves next

    def learn(self, codes: list[int], priors: np.ndarray) -> int:
        """Adds the moves that it lacks, and counts them. A prior of 1 is that of a hand's average move."""
        new = [place for place, code in enumerate(codes) if code not in self.places]
        self.places |= {codes[place]: number for number, place in enumerate(new, len(self.places))}
        edges = np.zeros((4, len(new)))
        edges[_PRIOR] = priors[new] * len(codes) + 1e-12
        self.edges = np.hstack([self.edges, edges])
        return len(new)


class _Step(NamedTuple):
    node: _Node
    code: int
    offered: list[int]  # the places of the moves that its mover had


class _Leaf(NamedTuple):
    node: _Node
    codes: list[int]
    actions: list[int]


@dataclass
class _Results:
    """Of a root move's simulations."""

    tried: Tried = UNTRIED
    means: list[float] = field(default_factory=list)  # whenever its visits reached a power of two

    def add(self, win: float, is_tie: bool) -> None:
        tried = self.tried.pooled(Tried(1, win, 0, is_tie, win * win, 0))
        self.means += [tried.win] * (tried.visits.bit_count() == 1)
        self.tried = tried._replace(drift=tried.wins - tried.visits * self.means[-2:][0])


class BatchedTree:
    """Between calls, the job's first game is at the root."""

    knows_margins = False

    def __init__(self, evaluator: OwnEvaluator, memory: int) -> None:
        self._evaluator, self._memory = evaluator, memory

    def plant(self, job: Job, thread: int, glances: Mapping[int, Glance]) -> None:
        self._request, self._game, self._seed = job.request, job.games[thread], job.seed()
        self._walker, self._room = Walker(self._game, job.request.position), self._memory
        self._proofs = {code: (each.result, each.plies) for code, each in glances.items() if each.plies}
        self._draws: dict[int, tuple[int, float]] = {}
        self._followers: Mapping[int, float] = {}
        self._root, self._done = _Node(self._walker.mover), 0
        priors = job.interim.priors = self._root_priors()
        codes = job.rng.sample(list(glances), len(glances))  # equals are not tried in listed order
        weights = {code: priors[code] * math.exp(-glances[code].handicap) for code in codes}
        codes = sorted((code for code in codes if code not in self._proofs), key=lambda code: -weights[code])
        self._root.learn(codes, np.array([weights[code] for code in codes]))
        self._results = {code: _Results() for code in codes}

    def grow(self, budget: Budget, simulations: int, leader: bool) -> None:
        """One batch, whatever its size."""
        most = min(self._request.settings.batch_size, 1 + self._done // _BATCH_SHARE)
        budget.charge(self._run_batch(min(most, budget.node_limit - budget.nodes)))
        budget.heartbeat()

    def follow(self, shares: Mapping[int, float]) -> None:
        self._followers = {code: share for code, share in shares.items() if code in self._results}

    def simulate_once(self) -> None:
        self._run_batch(1)

    def try_an_unproven_move(self) -> None:
        """No other is ever tried."""

    def root_moves(self, fewest: int) -> dict[int, Tried]:
        return {code: results.tried for code, results in self._results.items()}

    def draws(self) -> dict[int, tuple[int, float]]:
        return self._draws

    def proofs(self) -> dict[int, tuple[int, int]]:
        return self._proofs

    def contest(self) -> tuple[int, int, bool]:
        most, second = heapq.nlargest(2, [0, 0, *self._root.edges[_VISITS].tolist()])
        return int(most), int(second), True

    def line(self, move: int, longest: int) -> list[str]:
        """While tiles are hidden, it ends before the mover could lay one that it drew."""
        node, texts = self._root, []
        while True:
            texts.append(bridge.text_of(self._game, move))
            self._walker.play(move)
            child = node.children.get((move, self._walker.mover))
            if (
                not child
                or len(texts) == longest
                or (self._request.hidden and child.mover == self._root.mover)
            ):
                break
            node, visits = child, child.edges[_VISITS]
            tried = [code for code in bridge.legal_codes(self._game) if code in node.places]
            move = max(tried, key=lambda code: visits[node.places[code]], default=-1)
            if not tried or not visits[node.places[move]]:
                break
        self._walker.restart()
        return texts

    def _root_priors(self) -> dict[int, float]:
        observations, masks = self._arrays(1)
        self._deal(0)
        leaf = _Leaf(_Node(self._walker.mover), *self._walker.describe(observations[0], masks[0]))
        self._walker.restart()
        self._judge([leaf], observations, masks)
        self._root.value = leaf.node.value
        return dict(zip(leaf.codes, (leaf.node.edges[_PRIOR] / len(leaf.codes)).tolist(), strict=True))

    def _run_batch(self, most: int) -> int:
        """Returns the number of simulations, which is less if two meet at one leaf."""
        observations, masks = self._arrays(most)
        leaves: list[_Leaf] = []
        waiting: list[tuple[list[_Step], int | None]] = []
        done = 0
        while done < most and self._results:
            first = self._root_step()
            drawn = self._deal(int(self._root.edges[_VISITS, self._root.places[first.code]]))
            steps, node, codes = self._descend(first)
            if any(leaf.node is node and leaf.codes == codes for leaf in leaves):
                break
            done += 1
            for step in steps:
                step.node.edges[_AVAILABLE, step.offered] += 1
                step.node.edges[_VISITS, step.node.places[step.code]] += 1
            if codes:
                leaves.append(
                    _Leaf(node, *self._walker.describe(observations[len(leaves)], masks[len(leaves)]))
                )
                waiting.append((steps, drawn))
            else:
                self._back_up(steps, drawn, self._walker.final_shares(), is_over=True)
        self._walker.restart()
        for (steps, drawn), shares in zip(waiting, self._judge(leaves, observations, masks), strict=True):
            self._back_up(steps, drawn, shares, is_over=False)
        self._done += done
        return done

    def _arrays(self, size: int) -> tuple[np.ndarray, np.ndarray]:
        shape, actions = self._walker.encoder.shape, self._walker.encoder.numbering.count
        return np.empty((size, *shape), np.float32), np.zeros((size, actions), np.bool_)

    def _deal(self, number: int) -> int | None:
        """Goes back to the root, in the deal that every move has for that visit. Returns the next draw."""
        self._walker.restart()
        bridge.redeal(self._game, self._seed ^ number)
        yard = bridge.tiles_held(self._game)[1][self._request.position.rules.set_of(self._root.mover)]
        return yard[0] if yard else None

    def _root_step(self) -> _Step:
        root, visits = self._root, self._root.edges[_VISITS]
        for code, share in self._followers.items():
            if visits[root.places[code]] + 1 <= max(share * visits.max(), share >= 1):
                return _Step(root, code, [])
        return self._step(root, list(root.places))

    def _step(self, node: _Node, codes: list[int]) -> _Step:
        """By the formula at the head of tree.pyx."""
        settings, offered = self._request.settings, [node.places[code] for code in codes]
        priors, available, visits, wins = node.edges[:, offered]
        untried = (node.value + node.edges[_WINS].sum()) / (1 + node.edges[_VISITS].sum())
        bonus = settings.exploration * priors / priors.sum() * np.sqrt(1 + available)
        scores = (untried - settings.first_play_loss + wins + bonus) / (1 + visits)
        return _Step(node, codes[scores.argmax()], offered)

    def _descend(self, first: _Step) -> tuple[list[_Step], _Node, list[int]]:
        """Plays on to a leaf or the end. Returns the way there, and that node with its mover's moves."""
        steps = [first]
        while True:
            parent, code, _ = steps[-1]
            self._walker.play(code)
            mover, codes = self._walker.mover, bridge.legal_codes(self._game)
            node = parent.children.get((code, mover)) or _Node(mover)
            if codes and not node.places and self._room > 0:
                parent.children[code, mover] = node
                self._room -= _BYTES_A_NODE
            if not (codes and all(map(node.places.__contains__, codes))):
                return steps, node, codes
            steps.append(self._step(node, codes))

    def _judge(self, leaves: list[_Leaf], observations: np.ndarray, masks: np.ndarray) -> list[list[float]]:
        """Teaches each node its leaf's moves, and returns each leaf's shares of first place by seat."""
        if not leaves:
            return []
        size, seats = len(leaves), self._game.seats
        actions = [np.array(leaf.actions) for leaf in leaves]
        verdicts = self._evaluator.judge(observations[:size], masks[:size], actions, seats)
        found = []
        for (node, codes, _), (priors, returns) in zip(leaves, verdicts, strict=True):
            shares = share_of(returns, seats).clip(0, 1).tolist()
            if self._room > 0 or not self._done:
                self._room -= _BYTES_A_MOVE * node.learn(codes, priors)
            node.value = shares[0]
            found.append(shares[seats - node.mover :] + shares[: seats - node.mover])
        return found

    def _back_up(self, steps: list[_Step], drawn: int | None, shares: list[float], is_over: bool) -> None:
        for node, code, _ in steps:
            node.edges[_WINS, node.places[code]] += shares[node.mover]
        win = shares[self._root.mover]
        self._results[steps[0].code].add(win, is_over and 0 < win < 1)
        if drawn is not None:
            visits, wins = self._draws.get(drawn, (0, 0))
            self._draws[drawn] = visits + 1, wins + win
