"""The rules of nine domino-like games, behind one `State`."""

from hexcore._released import register_old_names
from hexcore.common import MoveError, PositionError, UnknownTilesError
from hexcore.formats import dumps, loads
from hexcore.games import GAMES
from hexcore.model import Move
from hexcore.play import Result
from hexcore.state import Playouts, State, new_game, playouts

__all__ = [
    "GAMES",
    "Move",
    "MoveError",
    "Playouts",
    "PositionError",
    "Result",
    "State",
    "UnknownTilesError",
    "dumps",
    "loads",
    "new_game",
    "playouts",
]

register_old_names()
