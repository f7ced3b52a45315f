"""One kind of player for each kind of agent."""

import itertools
import os
import shutil
from collections.abc import Callable, Sequence
from contextlib import closing
from importlib import import_module
from typing import Protocol

from hexcore import State
from hexcore.common import quoted
from hexcore.model import Rules
from hexcore.play import deal
from search.agents import _baselines
from search.agents._clock import allowance
from search.agents._outside import OutsidePlayer, check_move
from search.agents._spec import LIMITS, Spec
from search.agents._turn import Choice, Clock
from search.levels import Opponent
from search.searcher import SEARCHERS, Searcher
from search.settings import SETTING_NAMES

_OVERHEAD = 0.005  # seconds a move, for an agent in the referee's own process

_Policy = Callable[[State, int], str]


class Player(Protocol):
    """An agent in one seat."""

    def begin(self, seed: int) -> None:
        """Forgets the last game."""

    def move(self, view: State, clocks: Sequence[Clock | None]) -> Choice:
        """A legal move, or else raises Forfeit. Any other exception is not the agent's fault."""


class _PolicyPlayer:
    def __init__(self, policy: _Policy) -> None:
        self._policy = policy

    def begin(self, seed: int) -> None:
        self._seeds = itertools.count(seed)

    def move(self, view: State, clocks: Sequence[Clock | None]) -> Choice:
        return Choice(self._policy(view, next(self._seeds)))


class _OpenSpielPlayer(_PolicyPlayer):
    def __init__(self, spec: Spec) -> None:
        self._options = {key: value for key, value in spec.options.items() if key != "tc"}
        self._make_bot = import_module("search.agents._openspiel_bot").make_bot
        super().__init__(self._make_bot(self._options))

    def move(self, view: State, clocks: Sequence[Clock | None]) -> Choice:
        if (clock := clocks[view.to_move]) and not self._options.keys() & {"time", "nodes"}:
            self._policy = self._make_bot(self._options | {"time": allowance(*clock, None, _OVERHEAD).time})
        choice = super().move(view.copy(), clocks)
        check_move(view, choice.move)
        return choice


class _LevelPlayer:
    def __init__(self, spec: Spec) -> None:
        self._spec = spec

    def begin(self, seed: int) -> None:
        self._opponent = Opponent(self._spec.options["level"], seed, self._spec.evaluator)

    def move(self, view: State, clocks: Sequence[Clock | None]) -> Choice:
        return Choice(self._opponent.move(view))


class _SearchPlayer:
    def __init__(self, spec: Spec) -> None:
        self._spec = spec

    def begin(self, seed: int) -> None:
        spec = self._spec
        settings, sizes = spec.picked(*SETTING_NAMES), spec.picked("threads", "memory")
        self._searcher = Searcher(spec.kind, seed=seed, evaluator=spec.evaluator, settings=settings, **sizes)

    def move(self, view: State, clocks: Sequence[Clock | None]) -> Choice:
        limits = self._spec.picked(*LIMITS, "infer")
        if clock := clocks[view.to_move]:
            allowed = allowance(*clock, None, _OVERHEAD)._asdict()
            limits |= {name: min(seconds, self._spec.time or seconds) for name, seconds in allowed.items()}
        best = self._searcher.analyze(view, top=1, **limits).moves[0]
        return Choice(best.move, {"win": best.win} | ({} if best.margin is None else {"margin": best.margin}))


def inside_player(spec: Spec) -> Player:
    if spec.is_held_back:
        return _LevelPlayer(spec)
    if spec.kind in SEARCHERS:
        return _SearchPlayer(spec)
    if spec.kind == "openspiel":
        return _OpenSpielPlayer(spec)
    return _PolicyPlayer(getattr(_baselines, f"{spec.kind}_move"))


def warm_up(spec: Spec, rules: Rules) -> None:
    """Loads what an inside agent needs, off the clock. Raises ValueError if it could not play."""
    player = inside_player(spec)
    player.begin(0)
    if spec.kind in SEARCHERS:
        start = State(deal(rules, 0))
        player.move(start.view(start.to_move), [Clock(0, 0)] * rules.seats)


def check_agent(spec: Spec, rules: Rules, move_timeout: float, runs_here: bool) -> None:
    """Raises ValueError for an agent that could not play a single game."""
    if spec.kind == "ugi" and rules.seats != 2:
        raise ValueError(f"UGI is for two seats, not {rules.seats}; use a python: agent")
    if spec.is_outside and not spec.clock and (spec.time or 0) >= move_timeout:
        raise ValueError(f"its time leaves no room within the move timeout of {move_timeout:g} s; raise that")
    if not spec.is_outside:
        warm_up(spec, rules)
    elif runs_here:
        _check_program(spec, move_timeout)


def _check_program(spec: Spec, move_timeout: float) -> None:
    if spec.kind == "ugi" and not shutil.which(program := spec.options["cmd"][0]):
        raise ValueError(f"there is no program {quoted(program)} to run; check its path and permissions")
    if spec.kind == "ugi":  # it is started only to play, so its options are checked then
        return
    if not os.path.isfile(os.path.expanduser(path := spec.options["path"])):
        raise ValueError(f"there is no file {quoted(path)}; check the path")
    with closing(OutsidePlayer(spec, move_timeout, os.getcwd())) as player:
        player.start()
