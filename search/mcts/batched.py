"""MCTS for a user's Python evaluator, which is given its leaves in batches.

Such an evaluator sees one seat's view, hand and all, so a node cannot serve every deal as ours do. Instead
each root move has a tree for each of a few deals: about 2 sqrt(n) after n visits, and the same for every
move. A simulation that awaits its value counts as a loss, which sends the next one elsewhere.
"""

import math
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from hexcore.encoding import share_of
from hexcore.encoding.walker import Walker
from hexcore.native import bridge
from search.evaluation.own import OwnEvaluator
from search.mcts._driver import simulations_for
from search.mcts._rows import UNTRIED, Tried, best_first, shares_for
from search.runtime import LEAST_ERROR, Job, Ranking, Rated

_LINE = 12
_BATCH_SHARE = 8  # a batch is at most one part in so many of the search so far
_BYTES_A_NODE, _BYTES_A_MOVE = 900, 36


class _Node:
    """It has no priors until it is judged."""

    def __init__(self, mover: int, codes: list[int], actions: list[int]) -> None:
        self.mover, self.codes, self.actions = mover, np.array(codes), np.array(actions)
        self.priors, self.value = np.zeros(0), 0.0
        self.visits, self.wins = np.zeros(len(codes), np.int32), np.zeros(len(codes))
        self.children: dict[tuple[int, int], _Node] = {}  # by move and deal


class _Path(NamedTuple):
    deal: int
    steps: list[tuple[_Node, int]]


@dataclass
class _Results:
    """Of a root move's simulations."""

    tried: Tried = UNTRIED
    means: list[float] = field(default_factory=list)  # whenever its visits reached a power of two

    def add(self, win: float, is_tie: bool) -> None:
        tried = self.tried.pooled(Tried(1, win, 0, is_tie, win * win, 0))
        self.means += [tried.win] * (tried.visits.bit_count() == 1)
        self.tried = tried._replace(drift=tried.wins - tried.visits * self.means[-2:][0])


class BatchedMcts:
    def __init__(self, evaluator: OwnEvaluator, memory: int) -> None:
        self._evaluator, self._memory = evaluator, memory

    def rank(self, job: Job) -> Ranking:
        return self._grown(job, shares_deals=True).ranking()

    def by_draw(self, job: Job) -> dict[int, tuple[float, float]]:
        """As `Mcts.by_draw`."""
        draws = self._grown(job, shares_deals=False).by_draw
        total = sum(map(len, draws.values()))
        return {tile: (len(wins) / total, sum(wins) / len(wins)) for tile, wins in draws.items()}

    def _grown(self, job: Job, shares_deals: bool) -> "_Tree":
        tree, most = _Tree(job, self._evaluator, self._memory, shares_deals), simulations_for(job.depth)
        done = tree.grow(len(job.asked) or 1)  # whatever the limits, there is an answer
        job.so_far = tree.ranking
        while done < most and not job.is_spent():
            left = min(most - done, job.budget.node_limit - job.budget.nodes)
            done += tree.grow(min(job.settings.batch_size, 1 + done // _BATCH_SHARE, left))
        return tree


class _Tree:
    """Between calls, the job's first game is at the root."""

    def __init__(self, job: Job, evaluator: OwnEvaluator, room: int, shares_deals: bool) -> None:
        self._job, self._evaluator, self._room, self._shares_deals = job, evaluator, room, shares_deals
        self._game = job.games[0]
        self._walker = Walker(self._game, job.position)
        self._deals: list[tuple[tuple[int, ...], tuple[tuple[int, ...], ...]]] = []
        self._followers: dict[int, float] = dict.fromkeys(job.asked, 1)
        self._threats = job.threats()
        self._results = {code: _Results() for code in job.moves}
        self.by_draw: dict[int, list[float]] = {}
        self._root = self._judged_root()

    def grow(self, most: int) -> int:
        """Runs one batch of simulations, and returns their number."""
        observations, masks = self._arrays(most)
        waiting: list[tuple[_Path, _Node]] = []
        done = 0
        while done < most and (path := self._descend()):
            done += 1
            codes, actions = self._walker.describe(observations[len(waiting)], masks[len(waiting)])
            if codes:
                waiting.append((path, self._added(path, _Node(self._walker.mover, codes, actions))))
            else:
                self._back_up(path, self._walker.final_shares(), is_over=True)
        self._walker.restart()
        leaves = [leaf for _, leaf in waiting]
        for (path, _), shares in zip(waiting, self._judge(leaves, observations, masks), strict=True):
            self._back_up(path, shares, is_over=False)
        self._job.budget.charge(done)
        if self._job.compares:
            self._followers = shares_for(self._job, self._tried())
        return done

    def ranking(self) -> Ranking:
        order = best_first(self._job, self._tried(), self._threats)
        return Ranking(list(map(self._rated, self._job.wanted(order))), "mcts")

    def _rated(self, code: int) -> Rated:
        """The evaluator says nothing of margins."""
        tried = self._results[code].tried
        error, tie = max(LEAST_ERROR, tried.error(self._job)), tried.ties / tried.visits
        return Rated(code, tried.win, math.nan, self._line(code), tie=tie, error=error, visits=tried.visits)

    def _tried(self) -> dict[int, Tried]:
        return {code: self._results[code].tried for code in self._root.codes.tolist()}

    def _arrays(self, size: int) -> tuple[np.ndarray, np.ndarray]:
        encoder = self._walker.encoder
        return np.empty((size, *encoder.shape), np.float32), np.zeros(
            (size, encoder.numbering.count), np.bool_
        )

    def _judged_root(self) -> _Node:
        """With the job's moves alone, likeliest first."""
        observations, masks = self._arrays(1)
        self._restart_in(self._deal_for(0))
        whole = _Node(self._walker.mover, *self._walker.describe(observations[0], masks[0]))
        self._walker.restart()
        self._judge([whole], observations, masks)
        self._job.priors = dict(zip(whole.codes.tolist(), whole.priors.tolist(), strict=True))
        codes = self._job.rng.sample(self._job.moves, len(self._job.moves))  # equals are not tried in order
        codes.sort(key=self._job.priors.__getitem__, reverse=True)
        root = _Node(whole.mover, codes, [])
        weights = np.array([self._job.priors[code] for code in codes]) + 1e-12
        root.priors, root.value = weights / weights.sum(), whole.value
        return root

    def _judge(self, nodes: list[_Node], observations: np.ndarray, masks: np.ndarray) -> list[list[float]]:
        """Gives each its priors, and returns each one's shares of first place by seat."""
        if not nodes:
            return []
        size, seats = len(nodes), self._game.seats
        actions = [node.actions for node in nodes]
        verdicts = self._evaluator.judge(observations[:size], masks[:size], actions, seats)
        found = []
        for node, (priors, returns) in zip(nodes, verdicts, strict=True):
            shares = share_of(returns, seats).clip(0, 1).tolist()
            node.priors, node.value = priors, shares[0]
            found.append(shares[seats - node.mover :] + shares[: seats - node.mover])
        return found

    def _descend(self) -> _Path | None:
        """Plays on to a position that has no node, unless it meets one that is still to be judged."""
        choice = self._root_choice()
        path = _Path(self._deal_for(int(self._root.visits[choice])), [(self._root, choice)])
        while child := path.steps[-1][0].children.get((path.steps[-1][1], path.deal)):
            if not child.priors.size:
                return None
            path.steps.append((child, self._choice(child)))
        self._restart_in(path.deal)
        for node, choice in path.steps:
            node.visits[choice] += 1
            self._walker.play(node.codes[choice])
        return path

    def _root_choice(self) -> int:
        root = self._root
        for code, share in self._followers.items():
            choice = int((root.codes == code).argmax())
            if root.visits[choice] + 1 <= max(share * root.visits.max(), share >= 1):
                return choice
        return self._choice(root)

    def _choice(self, node: _Node) -> int:
        """By the formula at the head of tree.pyx."""
        settings, visits = self._job.settings, int(node.visits.sum())
        untried = (node.value + node.wins.sum()) / (1 + visits) - settings.first_play_loss
        bonus = settings.exploration * math.sqrt(1 + visits) * node.priors
        return int(((untried + node.wins + bonus) / (1 + node.visits)).argmax())

    def _deal_for(self, visits: int) -> int:
        """Sweeps of 1, 3, 5 and more deals."""
        number = visits - math.isqrt(visits) ** 2 * self._shares_deals if self._job.hidden else 0
        if number == len(self._deals):
            self._walker.restart()
            bridge.redeal(self._game, self._job.seed())
            self._deals.append(bridge.tiles_held(self._game))
        return number

    def _restart_in(self, deal: int) -> None:
        self._walker.restart()
        bridge.hold(self._game, *self._deals[deal])

    def _added(self, path: _Path, leaf: _Node) -> _Node:
        self._room -= _BYTES_A_NODE + _BYTES_A_MOVE * len(leaf.codes)
        if self._room > 0:
            parent, choice = path.steps[-1]
            parent.children[choice, path.deal] = leaf
        return leaf

    def _back_up(self, path: _Path, shares: list[float], is_over: bool) -> None:
        for node, choice in path.steps:
            node.wins[choice] += shares[node.mover]
        win = shares[self._root.mover]
        self._results[int(self._root.codes[path.steps[0][1]])].add(win, is_over and 0 < win < 1)
        if not self._shares_deals:
            yard = self._deals[path.deal][1][self._job.position.rules.set_of(self._root.mover)]
            self.by_draw.setdefault(yard[0], []).append(win)

    def _line(self, code: int) -> list[str]:
        """In the first deal. While tiles are hidden, it ends before the mover could lay one that it drew."""
        self._restart_in(0)
        node, choice, texts = self._root, int((self._root.codes == code).argmax()), []
        while True:
            texts.append(bridge.text_of(self._game, node.codes[choice]))
            self._walker.play(node.codes[choice])
            child = node.children.get((choice, 0))
            if not (child and child.visits.any() and len(texts) < _LINE):
                break
            if self._job.hidden and child.mover == self._root.mover:
                break
            node, choice = child, int(child.visits.argmax())
        self._walker.restart()
        return texts
