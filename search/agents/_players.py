"""One kind of player for each kind of agent."""

import itertools
import os
import shutil
from collections.abc import Callable
from importlib import import_module
from typing import Protocol

from hexcore import State
from hexcore.common import quoted
from hexcore.model import Rules
from search import Searcher
from search.agents import _baselines
from search.agents._conversation import Forfeit
from search.agents._host import UNLOADABLE
from search.agents._outside import OutsidePlayer, check_move
from search.agents._spec import LIMITS, Spec
from search.evaluation import EvaluatorChoice
from search.searcher import SEARCHERS
from search.settings import SETTING_NAMES

_Policy = Callable[[State, int], str]


class Player(Protocol):
    """An agent in one seat."""

    def begin(self, seed: int) -> None:
        """Forgets the last game."""

    def move(self, view: State) -> str:
        """A legal move, or else raises an exception."""


class _PolicyPlayer:
    def __init__(self, policy: _Policy) -> None:
        self._policy = policy

    def begin(self, seed: int) -> None:
        self._seeds = itertools.count(seed)

    def move(self, view: State) -> str:
        return self._policy(view, next(self._seeds))


class _SearchPlayer:
    def __init__(self, spec: Spec) -> None:
        self._spec = spec

    def begin(self, seed: int) -> None:
        own = self._spec.picked("threads", "memory", "evaluator")
        self._searcher = Searcher(
            self._spec.kind, seed=seed, settings=self._spec.picked(*SETTING_NAMES), **own
        )

    def move(self, view: State) -> str:
        return str(self._searcher.analyze(view, top=1, **self._spec.picked(*LIMITS, "infer")).best_move)


def inside_player(spec: Spec) -> Player:
    if spec.kind in SEARCHERS:
        return _SearchPlayer(spec)
    if spec.kind != "openspiel":
        return _PolicyPlayer(getattr(_baselines, f"{spec.kind}_move"))
    bot: _Policy = import_module("search.agents._openspiel_bot").make_bot(dict(spec.options))

    def checked(view: State, seed: int) -> str:
        move = bot(view.copy(), seed)
        check_move(view, move)
        return move

    return _PolicyPlayer(checked)


def check_agent(spec: Spec, rules: Rules, move_timeout: float, runs_here: bool) -> None:
    """Raises ValueError for an agent that could not play a single game."""
    if spec.kind == "ugi" and rules.seats != 2:
        raise ValueError(f"UGI is for two seats, not {rules.seats}; use a python: agent")
    if spec.kind == "ugi" and spec.options.get("time", 0) >= move_timeout:
        raise ValueError(f"its time leaves no room within the move timeout of {move_timeout:g} s; raise that")
    if spec.kind in SEARCHERS:
        EvaluatorChoice(spec.options.get("evaluator")).model_for(rules)
    if not spec.is_outside:
        inside_player(spec).begin(0)
    elif runs_here:
        _check_program(spec, move_timeout)


def _check_program(spec: Spec, move_timeout: float) -> None:
    if log := spec.options.get("log"):
        try:
            open(log, "ab").close()
        except OSError as error:
            raise ValueError(f"log: cannot write {quoted(log)}: {error.strerror}") from None
    if spec.kind == "ugi":
        if not shutil.which(program := spec.options["cmd"][0]):
            raise ValueError(f"there is no program {quoted(program)} to run; check its path and permissions")
        return
    if not os.path.isfile(os.path.expanduser(path := spec.options["path"])):
        raise ValueError(f"there is no file {quoted(path)}; check the path")
    player = OutsidePlayer(spec, move_timeout, os.getcwd())
    try:
        player.begin(0)
    except Forfeit as forfeit:
        if (reason := str(forfeit).removeprefix("crashed: ")).startswith(UNLOADABLE):
            raise ValueError(reason) from None
    finally:
        player.close()
