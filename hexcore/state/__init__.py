"""A position with its history, as users hold it."""

from hexcore.state._following import dealt_afresh, follow
from hexcore.state._simulate import Playouts, playouts
from hexcore.state._state import State, check_state, new_game, record_of, replay, steps_of

__all__ = [
    "Playouts",
    "State",
    "check_state",
    "dealt_afresh",
    "follow",
    "new_game",
    "playouts",
    "record_of",
    "replay",
    "steps_of",
]
