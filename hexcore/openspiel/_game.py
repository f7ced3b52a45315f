"""The games and their states, as OpenSpiel's classes."""

import random
from collections.abc import Callable, Mapping
from typing import Any

import pyspiel

from hexcore.common import UnknownTilesError
from hexcore.encoding import returns_of
from hexcore.games import GAMES, rules_class, rules_for
from hexcore.model import Rules
from hexcore.openspiel._nodes import CHANCE, TERMINAL, Node, Turn, before_the_deal, turn_at
from hexcore.openspiel._observing import Observer, story
from hexcore.openspiel._resampling import resample
from hexcore.state import State, check_state

_PREFIX = "hexsolve_"
_USUAL = "planes"


class SpielState(pyspiel.State):  # type: ignore[misc]
    def __init__(self, game: "SpielGame", node: Node) -> None:
        super().__init__(game)
        self._node = node

    def current_player(self) -> int:
        return self._node.player

    def is_terminal(self) -> bool:
        return self._node.player == TERMINAL

    def is_chance_node(self) -> bool:
        return self._node.player == CHANCE

    def _legal_actions(self, player: int) -> list[int]:
        return self._node.actions

    def chance_outcomes(self) -> list[tuple[int, float]]:
        if self._node.player != CHANCE:
            raise ValueError("this is not a chance node")
        probability = 1 / len(self._node.actions)
        return [(action, probability) for action in self._node.actions]

    def _apply_action(self, action: int) -> None:
        self._node = self._node.child(action)

    def _action_to_string(self, player: int, action: int) -> str:
        rules, position = self._node.rules, self._node.position
        if player != CHANCE:
            return self._node.encoding.text(action, position)
        if not 0 <= action < len(rules.tiles) + rules.seats:
            raise ValueError(f"there is no chance outcome {action}")
        return rules.names[action] if action < len(rules.tiles) else f"seat {action - len(rules.tiles)} opens"

    def returns(self) -> list[float]:
        """Shares of first place, scaled so that a sole win is 1 and they add up to 0."""
        seats = self._node.rules.seats
        result = to_state(self).result() if self.is_terminal() else None
        return returns_of(result.winners, seats) if result else [0.0] * seats

    def resample_from_infostate(
        self, player_id: int, probability_sampler: Callable[[], float]
    ) -> "SpielState":
        """A state, with a legal history, that the player cannot tell from this one."""
        if not 0 <= player_id < self._node.rules.seats:
            raise ValueError(f"there is no seat {player_id}; use 0 to {self._node.rules.seats - 1}")
        root, actions = resample(self._node, player_id, random.Random(probability_sampler()))
        state = SpielState(self.get_game(), root)
        for action in actions:
            state.apply_action(action)
        return state

    def __str__(self) -> str:
        return story(self._node, None)

    def __reduce__(self) -> tuple[object, ...]:
        return _load_state, (self.get_game(), self.serialize())


class SpielGame(pyspiel.Game):  # type: ignore[misc]
    def __init__(self, rules: Rules, perfect_information: bool, encoding: str) -> None:
        seats = rules.seats
        self._rules, self._root = rules, before_the_deal(rules, encoding)
        info = pyspiel.GameInfo(
            num_distinct_actions=self._root.encoding.count,
            max_chance_outcomes=len(rules.tiles) + seats,
            num_players=seats,
            min_utility=-1 / (seats - 1),
            max_utility=1.0,
            utility_sum=0.0,
            max_game_length=rules.longest_game,
        )
        chosen = {"encoding": encoding} if encoding != _USUAL else {}  # so the usual game keeps its name
        parameters = _parameters(rules.stated_options(), seats) | chosen
        super().__init__(_game_type(rules.game, perfect_information), info, parameters)

    def new_initial_state(self) -> SpielState:
        return SpielState(self, self._root)

    def max_chance_nodes_in_history(self) -> int:
        return len(self._rules.tiles) * self._rules.set_count + self._rules.longest_game

    def make_py_observer(
        self, iig_obs_type: Any = None, params: Mapping[str, object] | None = None
    ) -> Observer:
        if isinstance(iig_obs_type, dict):  # the C++ side leaves out the type that it does not have
            iig_obs_type, params = None, iig_obs_type
        kind = iig_obs_type or pyspiel.IIGObservationType(perfect_recall=False)
        if params or not kind.public_info or kind.private_info == pyspiel.PrivateInfoType.ALL_PLAYERS:
            raise ValueError("an observer takes no parameters, and sees what is public and at most one hand")
        is_private = kind.private_info != pyspiel.PrivateInfoType.NONE
        return Observer(self._rules, self._root.encoding, kind.perfect_recall, is_private)

    def __reduce__(self) -> tuple[object, ...]:
        return _load_game, (str(self),)


def from_state(state: State, encoding: str = _USUAL) -> SpielState:
    """The OpenSpiel state for a position that lists every hand. Each draw to come is left to chance."""
    check_state(state)
    return spiel_state(state, state.options["open_hands"], encoding)


def spiel_state(state: State, perfect_information: bool, encoding: str = _USUAL) -> SpielState:
    """The same, in a game that declares what the caller says of its information."""
    position = state.position
    if None in position.holdings.hands:
        raise UnknownTilesError("OpenSpiel needs every hand: reveal them, or deal them with state.sample()")
    game = SpielGame(position.rules, perfect_information, encoding)
    return SpielState(game, turn_at(position, encoding))


def to_state(state: SpielState) -> State:
    """The position of an OpenSpiel state, with every hand listed and the boneyard in no order."""
    if not isinstance(state, SpielState):
        raise TypeError("that is not a state of one of the hexsolve_ games")
    if not isinstance(state._node, Turn):
        raise UnknownTilesError("a tile is still to be drawn: apply one of chance_outcomes() first")
    return State(state._node.position._replace(excused=0, shuffled=False))


def register_games() -> None:
    for name in GAMES:
        _register(name)


def _register(name: str) -> None:
    definition = rules_class(name)

    # OpenSpiel releases its factories after Python has shut down, which a class survives and a function not.
    class Registered(SpielGame):
        def __init__(self, parameters: Mapping[str, Any]) -> None:
            options = dict(parameters)
            seats, encoding = options.pop("players"), options.pop("encoding", _USUAL)
            for option, default in definition.option_defaults.items():
                if isinstance(default, tuple):
                    options[option] = options[option].split("/")
            for option in _set_by_seats(definition):
                options[option] = options[option] or None
            rules = rules_for(name, options, seats)
            super().__init__(rules, rules.options["open_hands"], encoding)

    pyspiel.register_game(_game_type(name, definition.option_defaults["open_hands"]), Registered)


def _game_type(name: str, perfect_information: bool) -> Any:
    definition, kinds = rules_class(name), pyspiel.GameType
    information = kinds.Information
    return kinds(
        short_name=_PREFIX + name,
        long_name=f"{definition.title} (hexsolve)",
        dynamics=kinds.Dynamics.SEQUENTIAL,
        chance_mode=kinds.ChanceMode.EXPLICIT_STOCHASTIC,
        information=information.PERFECT_INFORMATION
        if perfect_information
        else information.IMPERFECT_INFORMATION,
        utility=kinds.Utility.ZERO_SUM,
        reward_model=kinds.RewardModel.TERMINAL,
        min_num_players=definition.seat_range[0],
        max_num_players=definition.seat_range[1],
        provides_information_state_string=True,
        provides_information_state_tensor=False,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification=_parameters(definition.option_defaults, definition.seat_range[0])
        | dict.fromkeys(_set_by_seats(definition), 0)
        | {"encoding": _USUAL},
    )


def _set_by_seats(definition: type[Rules]) -> list[str]:
    """OpenSpiel has one default for a parameter. For these it is 0, which stands for that of the seats."""
    with_most = definition.defaults_for(definition.seat_range[1])
    return [name for name, default in definition.option_defaults.items() if default != with_most[name]]


def _parameters(options: Mapping[str, Any], seats: int) -> dict[str, Any]:
    """Rows of text each end in a slash, which keeps OpenSpiel from reading a single row as a number."""
    plain = {
        name: "".join(row + "/" for row in value) if isinstance(value, tuple) else value
        for name, value in options.items()
    }
    return plain | {"players": seats}


def _load_game(text: str) -> Any:
    """Unpickling this function imports the package, and so registers the games."""
    return pyspiel.load_game(text)


def _load_state(game: SpielGame, text: str) -> Any:
    return game.deserialize_state(text)
