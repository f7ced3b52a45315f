"""The list of games. Each is imported only when it is played."""

from collections.abc import Mapping
from importlib import import_module
from typing import Any

from hexcore.common import PositionError, blaming, name_key, quoted, standard_keys, suggestion
from hexcore.model import Rules, shared_rules
from hexcore.native.features import Features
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
    "hextiles": ("custom", "Custom"),
}

GAMES = tuple(_CLASSES)
ALIASES = {"hextwari": "hextwar1", "hextwarii": "hextwar2", "hext6": "hextvi"}
FILE_OPTIONS = ("board",)  # on a command line, these take the name of a file


def game_name(name: object) -> str:
    key = name_key(name) if isinstance(name, str) else ""
    key = ALIASES.get(key, key)
    if key not in GAMES:
        raise PositionError.at("game", f"{quoted(name)} is not a game", suggestion(key, GAMES))
    return key


def rules_for(name: object, options: Mapping[str, object], seats: int, seats_field: str = "players") -> Rules:
    """Checks a game's name, options and seat count as typed."""
    definition = rules_class(game_name(name))
    fewest, most = definition.seat_range
    if not fewest <= seats <= most:
        allowed = f"{fewest} to {most}" if fewest < most else str(most)
        raise PositionError.at(
            seats_field, f"{definition.title} has {allowed} seats, not {quoted(seats)}", ""
        )
    chosen = dict(definition.defaults_for(seats))
    typed = standard_keys(
        options, chosen, "options", f"an option of {definition.title}", definition.option_hints
    )
    for option, value in typed.items():
        with blaming(f"options.{option}"):
            chosen[option] = definition.read_option(option, value)
    return rules_with(definition.game, tuple(chosen.items()), seats)


def rules_with(game: str, options: tuple[tuple[str, Any], ...], seats: int) -> Rules:
    """The rules that have this `identity`."""
    return shared_rules(rules_class(game), options, seats)


def rules_class(name: str) -> type[Rules]:
    folder, attribute = _CLASSES[name]
    found: type[Rules] = getattr(import_module(f"{__name__}.{folder}.definition"), f"{attribute}Rules")
    return found


def measures_class(name: str) -> type[Measures]:
    folder, _ = _CLASSES[name]
    module = import_module(f"{__name__}.{folder}.measures")
    found: type[Measures] = getattr(module, f"{folder.title()}Measures")
    return found


def features_class(name: str) -> type[Features]:
    folder, _ = _CLASSES[name]
    module = import_module(f"{__name__}.{folder}.features")
    found: type[Features] = getattr(module, f"{folder.title()}Features")
    return found
