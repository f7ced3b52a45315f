"""The rules of ten domino-like games, behind one `State`."""

from typing import TYPE_CHECKING

from hexcore import _built  # noqa: F401
from hexcore._released import register_old_names
from hexcore.common import MoveError, PositionError, UnknownTilesError
from hexcore.formats import dumps, loads
from hexcore.games import GAMES
from hexcore.model import Move
from hexcore.play import Result
from hexcore.state import Playouts, State, new_game, playouts

if TYPE_CHECKING:
    from hexcore.batch import Batch

__all__ = [
    "GAMES",
    "Batch",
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


def __getattr__(name: str) -> "type[Batch]":
    """`Batch` brings NumPy, which is slow to import."""
    if name != "Batch":
        raise AttributeError(f"module 'hexcore' has no attribute {name!r}")
    from hexcore.batch import Batch

    return Batch
