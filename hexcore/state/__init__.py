"""A position with its history, as users hold it."""

from hexcore.state._following import follow
from hexcore.state._simulate import Playouts, playouts
from hexcore.state._state import State, check_state, new_game, replay, steps_of

__all__ = ["Playouts", "State", "check_state", "follow", "new_game", "playouts", "replay", "steps_of"]
