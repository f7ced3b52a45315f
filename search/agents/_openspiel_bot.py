"""OpenSpiel's own MCTS and information-set MCTS bots, as agents."""

import math
import random
from collections.abc import Callable, Sequence
from contextlib import suppress
from importlib.metadata import version
from time import perf_counter
from typing import Any, NamedTuple

from hexcore import State, UnknownTilesError
from hexcore.common import prefixing, quoted, read_positive, require, suggestion

_BOTS = ("auto", "mcts", "ismcts")
_OPTIONS = ("time", "nodes", "bot")
_MODULES = ("open_spiel.python.algorithms.ismcts", "open_spiel.python.algorithms.mcts", "hexcore.openspiel")
_UCT_C = 2.0  # as in OpenSpiel's own example, for returns from -1 to 1
_MEMORY_MIB = 512
_MOST_SIMULATIONS = 2**31 - 1


class _Budget(NamedTuple):
    simulations: int
    deadline: float  # by time.perf_counter


class _OutOfTime(Exception):
    pass


class _Dice(random.Random):
    """What OpenSpiel's Python rollouts ask of a NumPy RandomState, without its cost for each call."""

    def choice(self, options: Sequence[int], p: Sequence[float] | None = None) -> int:  # type: ignore[override]
        return self.choices(options, p)[0]


def make_bot(options: dict[str, str]) -> Callable[[State, int], str]:
    """An agent, from the mover's view and a seed to a move. With no limit it takes 1 s a move."""
    seconds, simulations, kind = _read_options(options)
    for module in _MODULES:  # imported now, and not on the clock
        require(module, "openspiel")
    _check_version()

    def choose(view: State, seed: int) -> str:
        budget = _Budget(simulations, perf_counter() + seconds)
        view = view.view(view.to_move)
        moves = view.legal_moves()
        if not moves:
            raise ValueError("the game is over, so there is no move to choose")
        if isinstance(view.hands[view.to_move], int):
            raise UnknownTilesError(f"choosing a move needs seat {view.to_move}'s hand: reveal it")
        if len(moves) == 1:
            return moves[0]
        rng = random.Random(seed)
        hidden = any(isinstance(hand, int) for hand in view.hands)
        search = _ismcts if kind == "ismcts" or (kind == "auto" and hidden) else _mcts
        state = _dealt(view, rng)
        action = search(state, budget, rng)
        return rng.choice(moves) if action is None else str(state.action_to_string(view.to_move, action))

    return choose


def _check_version() -> None:
    if int((found := version("open_spiel")).partition(".")[0]) < 2:
        raise ValueError(
            f"it needs open_spiel 2.0 or later, not {found}; run pip install --upgrade open_spiel"
        )


def _read_options(options: dict[str, str]) -> tuple[float, int, str]:
    for name in options:
        if name not in _OPTIONS:
            cure = suggestion(name, (*_OPTIONS, "tc", "label"))
            raise ValueError(f"{quoted(name)} is not an option of openspiel; {cure}")
    kind = options.get("bot", "auto").strip().lower()
    if kind not in _BOTS:
        raise ValueError(f"bot: {quoted(kind)} is not a bot; {suggestion(kind, _BOTS)}")
    if "nodes" not in options:
        return _positive("time", options.get("time", "1")), _MOST_SIMULATIONS, kind
    if "time" in options:
        raise ValueError("OpenSpiel's bots take one limit; give time or nodes, not both")
    nodes = _positive("nodes", options["nodes"])
    if not nodes.is_integer() or nodes > _MOST_SIMULATIONS:
        raise ValueError(f"nodes must be a whole number from 1 to {_MOST_SIMULATIONS:,}")
    return math.inf, int(nodes), kind


def _positive(name: str, text: str) -> float:
    with prefixing(name):
        return read_positive(text)


def _dealt(view: State, rng: random.Random) -> Any:
    """An OpenSpiel state that fits the view."""
    from hexcore.openspiel import spiel_state

    # The information-set bot refuses a game that declares perfect information; the other does not look.
    return spiel_state(view.sample(rng.getrandbits(64)), perfect_information=False)


def _mcts(state: Any, budget: _Budget, rng: random.Random) -> int | None:
    """The C++ bot, with its solver. None if it had no time to try a move."""
    import pyspiel

    seconds = max(budget.deadline - perf_counter(), 1e-9)
    bot = pyspiel.MCTSBot(
        state.get_game(),
        pyspiel.RandomRolloutEvaluator(n_rollouts=1, seed=rng.getrandbits(31)),
        uct_c=_UCT_C,
        max_simulations=budget.simulations,
        max_memory_mb=_MEMORY_MIB,
        solve=True,
        seed=rng.getrandbits(31),
        verbose=False,
        max_wall_clock_time=seconds if seconds < math.inf else -1,
    )
    root = bot.mcts_search(state)  # `step` would crash on a root that has no children yet
    return int(root.best_child().action) if root.explore_count > 1 else None


def _ismcts(state: Any, budget: _Budget, rng: random.Random) -> int | None:
    """The Python bot, as the C++ one cannot resample a Python state. None if it had no time to try a move."""
    import numpy as np
    from open_spiel.python.algorithms import ismcts, mcts

    def resample(root: Any, player: int) -> Any:  # it starts each simulation, and the bot has no clock
        if perf_counter() >= budget.deadline:
            raise _OutOfTime
        return root.resample_from_infostate(player, rng.random)

    bot = ismcts.ISMCTSBot(
        state.get_game(),
        mcts.RandomRolloutEvaluator(n_rollouts=1, random_state=_Dice(rng.getrandbits(64))),
        uct_c=_UCT_C,
        max_simulations=max(budget.simulations, 2),  # the first only opens the root
        random_state=np.random.RandomState(rng.getrandbits(32)),
    )
    bot.set_resampler(resample)
    with suppress(_OutOfTime):
        bot.run_search(state)
    # The bot's choice is the most visited move. Short searches tie often: as in the C++ MCTS, value decides.
    tried = bot.lookup_node(state).child_info
    return max(tried, key=lambda action: (tried[action].visits, tried[action].return_sum), default=None)
