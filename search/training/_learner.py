"""Fits a network to the latest self-play."""

import math
import sys
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import numpy as np
import torch

from hexcore.model import Rules
from search.evaluation.network_arrays import Arrays, Widths, features_for
from search.training._batches import Minibatch, batches_of
from search.training._network import Network
from search.training._work import Records

_FIRST_RATE, _LAST_RATE = 3e-3, 1e-4
_OWN_RATE = 0.4  # of the rate, for the parts of rows that share nothing and so have least to go by
_OWN_DECAY = 0.05
_USES = 4  # of each position, on average
_REMEMBERED = 0.3  # of all the batches so far, since the first were played worst
_MOST_BATCHES = 400


@contextmanager
def _on_one_core() -> Iterator[None]:
    """The layers are too small to share out, and denormal numbers are slow. The caller's choices return."""
    threads, flushes = torch.get_num_threads(), sys.float_info.min / 2 == 0
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    try:
        yield
    finally:
        torch.set_flush_denormal(flushes)
        torch.set_num_threads(threads)


class Learner:
    @_on_one_core()
    def __init__(self, rules: Rules, seed: int, arrays: Arrays | None) -> None:
        self._features = features_for(rules)
        with torch.random.fork_rng(devices=[]):  # with no list, it would wake every graphics card
            torch.default_generator.manual_seed(seed)
            self.network = Network(self._features, rules.has_points, arrays.widths if arrays else Widths())
        if arrays:
            self.network.take_arrays(arrays)
        named = list(self.network.named_parameters())
        own = [part for name, part in named if name.endswith(".own")]
        others = [part for name, part in named if not name.endswith(".own")]
        groups = [{"params": own, "weight_decay": _OWN_DECAY}, {"params": others, "weight_decay": 0}]
        self._optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.995), eps=1e-7, fused=True)
        self._rng = np.random.default_rng(seed)
        self._batches: deque[Minibatch] = deque()
        self._batches_seen = self._steps = 0

    def learn(self, records: Sequence[Records], progress: float) -> Iterator[tuple[float, float]]:
        """Yields the value loss and the policy loss of each step. `progress` runs from 0 to 1."""
        with _on_one_core():
            fresh = batches_of(records, self._features, self._rng)
        self._batches += fresh
        self._batches_seen += len(fresh)
        while len(self._batches) > max(len(fresh), min(_MOST_BATCHES, self._batches_seen * _REMEMBERED)):
            self._batches.popleft()
        rate = _LAST_RATE + (_FIRST_RATE - _LAST_RATE) * (1 + math.cos(math.pi * min(1, progress))) / 2
        for number in self._rng.integers(len(self._batches), size=(_USES - 1) * len(fresh)):
            yield self._step(self._batches[number], rate)
        for batch in fresh:
            yield self._step(batch, rate)

    @_on_one_core()
    def _step(self, batch: Minibatch, rate: float) -> tuple[float, float]:
        self._steps += 1
        rate *= min(1, self._steps / 30)  # Adam's first steps are wild, and would spoil a trained network
        own, others = self._optimiser.param_groups
        own["lr"], others["lr"] = rate * _OWN_RATE, rate
        value_loss, policy_loss = self.network.value_loss(batch), self.network.policy_loss(batch)
        self._optimiser.zero_grad()
        torch.autograd.backward(value_loss + policy_loss)
        self._optimiser.step()
        self.network.keep_in_range()
        return value_loss.item(), policy_loss.item()
