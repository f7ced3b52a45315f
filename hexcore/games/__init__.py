"""The list of games. Each is imported only when it is played."""

from importlib import import_module

from hexcore.native.game import Game
from hexcore.native.measures import Measures

_CLASSES = {
    "hextol": ("hextol", "Hextol"),
    "hextad": ("hextad", "Hextad"),
    "hextend": ("hextend", "Hextend"),
    "hextvi": ("hextend", "HextVI"),
    "hextup": ("hextup", "Hextup"),
    "hextwar1": ("hextwar", "Hextwar1"),
    "hextwar2": ("hextwar", "Hextwar2"),
    "hexomino": ("hexomino", "Hexomino"),
    "heptalion": ("heptalion", "Heptalion"),
}

GAMES = tuple(_CLASSES)
ALIASES = {"hextwari": "hextwar1", "hextwarii": "hextwar2", "hext6": "hextvi"}


def game_class(name: str) -> type[Game]:
    folder, attribute = _CLASSES[name]
    found: type[Game] = getattr(import_module(f"{__name__}.{folder}.rules"), attribute)
    return found


def measures_class(name: str) -> type[Measures]:
    folder, _ = _CLASSES[name]
    module = import_module(f"{__name__}.{folder}.measures")
    found: type[Measures] = getattr(module, f"{folder.title()}Measures")
    return found
