"""The games as PettingZoo's environments, in the compact encoding. See docs/models.md."""

import random
from typing import Any

import numpy as np

from hexcore import drawing
from hexcore.common import PositionError, quoted, require, seed_word
from hexcore.encoding import encoding_for, returns_of
from hexcore.model import Rules
from hexcore.state import State, new_game

require("pettingzoo", "pettingzoo")

from gymnasium import spaces  # noqa: E402
from pettingzoo import AECEnv  # noqa: E402
from pettingzoo.utils.wrappers import OrderEnforcingWrapper  # noqa: E402

__all__ = ["env"]

_RENDER_MODES = ["human", "ansi"]
_MOST_DEALS = 10_000  # in a row that are over at once
_MOST_POINTS = 4096  # a Hexomino seat may be blocked any number of times, so scores are clipped


def env(
    game: str, players: int = 2, render_mode: str | None = None, *, seed: int | None = None, **options: object
) -> Any:
    """An AEC environment whose agents are `player_0`, `player_1` and so on, by seat.

    `seed` is for the first reset, if that names none.
    """
    return OrderEnforcingWrapper(_Environment(new_game(game, players, 0, **options), render_mode, seed))


def _bounds(rules: Rules, column: str) -> tuple[int, int]:
    """Never equal, since a normaliser divides by their difference."""
    tiles = len(rules.tiles) * rules.set_count
    if board := [cell for cells in rules.listed_placements() or () for cell in cells]:
        coordinates = 0, max(map(max, board))
    else:  # all the tiles in a row
        coordinates = -tiles * rules.cells_a_tile, tiles * rules.cells_a_tile
    bounds = {
        "value": (0, max(1, rules.values[-1])),
        "score": (-_MOST_POINTS, _MOST_POINTS),
        **dict.fromkeys(["q", "r"], coordinates),
        **dict.fromkeys(["height", "count", "boneyard"], (0, len(rules.tiles))),
    }
    return bounds.get(column.partition("_")[0], (0, 1))


class _Environment(AECEnv):  # type: ignore[misc]
    game_state: State

    def __init__(self, state: State, render_mode: str | None, seed: int | None) -> None:
        super().__init__()
        if render_mode not in (None, *_RENDER_MODES):
            raise ValueError(f"{quoted(render_mode)} is not a render mode; use {' or '.join(_RENDER_MODES)}")
        self.game_state, self.render_mode = state, render_mode
        self._first_seed, self._seeds = seed, random.Random(seed_word(seed))
        self.metadata = {
            "name": f"hexsolve_{state.game}_v0",
            "render_modes": _RENDER_MODES,
            "is_parallelizable": False,
        }
        self.possible_agents = [f"player_{seat}" for seat in range(state.players)]
        rules, shape = state.position.rules, state.observe(0, "compact").shape
        encoding = encoding_for(rules, "compact")
        bounds = np.array([_bounds(rules, column) for column in encoding.columns], np.float32)
        low, high = (np.tile(each, (shape[0], 1)) for each in bounds.T)
        self._actions = encoding.count
        self.action_spaces = {agent: spaces.Discrete(self._actions) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(low, high, shape, np.float32),
                action_mask=spaces.Box(0, 1, (self._actions,), np.int8),
            )
            for agent in self.possible_agents
        }

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def reset(self, seed: int | None = None, options: object = None) -> None:
        """A seed gives the deal of `new_game`, and fixes the deals of later resets that name none."""
        seed, self._first_seed = self._first_seed if seed is None else seed, None
        if seed is not None:
            self._seeds = random.Random(seed_word(seed))
        self.game_state = self._playable_deal(self._seeds.getrandbits(64) if seed is None else seed)
        self.agents = agents = self.possible_agents.copy()
        self.rewards, self._cumulative_rewards = dict.fromkeys(agents, 0.0), dict.fromkeys(agents, 0.0)
        self.terminations, self.truncations = dict.fromkeys(agents, False), dict.fromkeys(agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in agents}
        self.agent_selection = agents[self.game_state.to_move]

    def observe(self, agent: str) -> dict[str, Any]:
        state, seat = self.game_state, self.possible_agents.index(agent)
        mask = np.zeros(self._actions, np.int8)
        mask[state.legal_actions() if seat == state.to_move else []] = 1
        return {
            "observation": state.observe(seat, "compact").clip(-_MOST_POINTS, _MOST_POINTS),
            "action_mask": mask,
        }

    def step(self, action: int) -> None:
        """Raises MoveError, and changes nothing, for an illegal action."""
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        state = self.game_state
        state.play(state.move_of(action))
        if result := state.result():
            self.rewards = dict(zip(self.agents, returns_of(result.winners, state.players), strict=True))
            self.terminations = dict.fromkeys(self.agents, True)
            self._accumulate_rewards()
        self.agent_selection = self.possible_agents[state.to_move]
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        picture = drawing.text(self.game_state, colour=False) if self.render_mode else None
        if self.render_mode != "human":
            return picture
        print(picture)
        return None

    def close(self) -> None:
        """It holds nothing to let go of, but PettingZoo asks that whatever renders can be closed."""

    def _playable_deal(self, seed: int) -> State:
        last = self.game_state
        for _ in range(_MOST_DEALS):
            if not (state := new_game(last.game, last.players, seed, **last.options)).is_over():
                return state
            seed = self._seeds.getrandbits(64)
        raise PositionError("these rules end every game before a move is made")
