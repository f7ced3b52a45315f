"""The rules of nine domino-like games, behind one `State`."""

from hexcore._errors import MoveError, PositionError, UnknownTilesError
from hexcore._notation import Move
from hexcore._reader import loads
from hexcore._simulate import Playouts, playouts
from hexcore._state import Result, State, new_game
from hexcore._writer import dumps
from hexcore.games import GAMES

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
